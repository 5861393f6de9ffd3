#include "ludolab/selfplay/openings.hpp"

#include <fmt/core.h>

#include "ludolab/core/error.hpp"
#include "ludolab/core/line.hpp"
#include "ludolab/selfplay/streams.hpp"

namespace ludolab {
namespace {

/// After this many draws that bring nothing new, the openings count as used up.
constexpr int kMaxDraws = 2000;

}  // namespace

Openings::Openings(const AnyGame& game, int plies, std::uint64_t seed)
    : game_(game), play_(game), plies_(plies), seed_(seed) {
  draw_next();
  if (std::ssize(opening_) < plies) {
    throw InputError(fmt::format("an opening of {} plies is too long: the game ends first", plies));
  }
}

const std::vector<AnyMove>& Openings::of_round(std::int64_t round) {
  while (round_ < round) {
    draw_next();
  }
  return opening_;
}

void Openings::draw_next() {
  Random random(stream_seed(seed_, Stream::kOpening, ++round_));
  std::uint64_t position = 0;
  for (int draw = 0; draw < kMaxDraws && plies_ > 0; ++draw) {
    Line line(game_);
    while (std::ssize(line.moves()) < plies_ && line.to_move() != kNobody) {
      line.play(play_.draw(line.state(), random));
    }
    if (line.to_move() != kNobody) {
      opening_ = line.moves();
      position = game_.hash(line.state());
      if (used_.insert(position).second) {
        return;
      }
    }
  }
  used_ = {position};
}

}  // namespace ludolab
