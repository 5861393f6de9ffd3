#include "ludolab/selfplay/openings.hpp"

#include <fmt/core.h>

#include "ludolab/core/error.hpp"
#include "ludolab/core/line.hpp"
#include "ludolab/selfplay/streams.hpp"

namespace ludolab {
namespace {

/// After this many draws that bring nothing new, the openings count as used up.
constexpr int kMaxDraws = 2000;
/// After this many in a row that end the game, the opening counts as too long.
constexpr int kMaxEndedDraws = 50;

}  // namespace

Openings::Openings(const AnyGame& game, int plies, std::uint64_t seed)
    : game_(game), play_(game), plies_(plies), seed_(seed) {
  if (!draw_new()) {
    throw InputError(fmt::format("an opening of {} plies is too long: the game ends first", plies));
  }
}

const std::vector<AnyMove>& Openings::of_round(std::int64_t round) {
  for (; round_ < round && plies_ > 0; ++round_) {
    if (!draw_new()) {
      // The same sequences again, not other ways to the same positions: then repeats show as such.
      used_.clear();
      draw_new();
    }
  }
  return opening_;
}

bool Openings::draw_new() {
  Random random(stream_seed(seed_, Stream::kOpening, std::ssize(used_)));
  for (int draw = 0, ended = 0; draw < kMaxDraws && ended < kMaxEndedDraws; ++draw) {
    Line line(game_);
    while (std::ssize(line.moves()) < plies_ && line.to_move() != kNobody) {
      line.play(play_.draw(line.state(), random));
    }
    ended = line.to_move() == kNobody ? ended + 1 : 0;
    if (ended == 0 && used_.insert(game_.hash(line.state())).second) {
      opening_ = line.moves();
      return true;
    }
  }
  return false;
}

}  // namespace ludolab
