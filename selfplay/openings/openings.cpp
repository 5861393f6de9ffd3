#include "ludolab/selfplay/openings/openings.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/core/line.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {
namespace {

/// The openings count as used up after this many draws that reach no new position.
constexpr int kMaxDraws = 2000;
/// The opening length counts as too long after this many draws in a row that end the game.
constexpr int kMaxEndedDraws = 50;
/// Positions may repeat after this many openings, so that memory doesn't grow with a run.
constexpr std::size_t kPositionsRemembered = 1 << 16;

void check_below_ply_cap(std::int64_t plies, int max_plies) {
  if (plies >= max_plies) {
    throw InputError(fmt::format("an opening of {} plies leaves no move before the cap of {}",
                                 plies, max_plies));
  }
}

}  // namespace

RandomOpenings::RandomOpenings(const AnyGame& game, int plies, std::uint64_t seed)
    : game_(game),
      play_(game),
      plies_(plies),
      seed_(seed),
      used_(kPositionsRemembered),
      empty_line_(game),
      line_(game) {
  if (!next()) {
    throw InputError(fmt::format("an opening of {} plies is too long: the game ends first", plies));
  }
  restart();
}

std::optional<std::vector<AnyMove>> RandomOpenings::next() {
  if (used_.is_full()) {
    used_.clear();
  }
  Random random(stream_seed(seed_, Stream::kOpening, given_));
  for (int draw = 0, ended = 0; draw < kMaxDraws && ended < kMaxEndedDraws; ++draw) {
    line_ = empty_line_;
    while (std::ssize(line_.moves()) < plies_ && line_.to_move() != kNobody) {
      line_.play(play_.draw(line_.state(), random));
    }
    ended = line_.to_move() == kNobody ? ended + 1 : 0;
    if (ended == 0 && used_.insert(game_.hash(line_.state()))) {
      ++given_;
      return line_.moves();
    }
  }
  return std::nullopt;
}

void RandomOpenings::restart() {
  used_.clear();
  given_ = 0;
}

Openings::Openings(const AnyGame& game, const BatchSettings& settings) {
  if (!settings.book.empty()) {
    book_ = parse_book(game, settings.book);
    for (const Opening& opening : book_) {
      check_below_ply_cap(std::ssize(opening.moves), settings.max_plies);
    }
    if (settings.shuffle_book) {
      Random(stream_seed(settings.seed, Stream::kOpening, 0)).shuffle(book_);
    }
  } else if (settings.opening_plies > 0) {
    check_below_ply_cap(settings.opening_plies, settings.max_plies);
    random_.emplace(game, settings.opening_plies, settings.seed);
  }
}

const Opening& Openings::of_round(std::int64_t round) {
  if (!book_.empty()) {
    return book_[round % std::ssize(book_)];
  }
  while (random_ && rounds_drawn_ <= round) {
    if (auto moves = random_->next()) {
      drawn_.moves = *std::move(moves);
      ++rounds_drawn_;
    } else {
      random_->restart();
    }
  }
  return drawn_;
}

}  // namespace ludolab
