#include "ludolab/selfplay/training_data.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include <fmt/core.h>

#include "ludolab/core/error.hpp"
#include "ludolab/selfplay/book.hpp"

namespace ludolab {
namespace {

constexpr std::int64_t kHoldOutOneIn = 5;
constexpr std::int64_t kFewestGames = 10;

/// Leaves out positions in check, and just before or after a capture: the evaluation cannot see
/// what is about to be taken, and search never asks it to.
void add_positions(const GameRecord& record, const AnyGame& game, TrainingSet& set) {
  MoveStack stack(game);
  Line line = line_at(game, record.start_position);
  bool just_captured = false;
  for (const PlyRecord& ply : record.plies) {
    const AnyState state = line.state();
    line.play_text(ply.move);
    const bool captures = std::ranges::count(stack.captures(state), line.moves().back()) > 0;
    if (std::ssize(line.moves()) > record.opening_plies && !captures && !just_captured &&
        !game.in_check(state)) {
      set.add(state, record.outcome());
    }
    just_captured = captures;
  }
}

}  // namespace

TrainingData load_training_data(LogReader& log, std::span<const LoggedRun> runs,
                                const AnyGame& game, const AnyFeatures& features) {
  TrainingData data{{features, game.seats()}, {features, game.seats()}};
  std::unordered_set<std::uint64_t> seen;
  std::set<int> results;
  for (const LoggedRun& run : runs) {
    log.for_each_game(run, [&](const GameRecord& record) {
      // A repeat could land on both sides of the split.
      if (record.forfeit || record.reason == kPlyCapReason ||
          !seen.insert(record.moves_hash()).second) {
        ++data.skipped_games;
      } else if (std::ssize(seen) % kHoldOutOneIn == 0) {
        add_positions(record, game, data.held_out);
        ++data.held_out_games;
      } else {
        add_positions(record, game, data.fitted);
        ++data.fitted_games;
        results.insert(record.winners);
      }
    });
  }
  if (std::ssize(seen) < kFewestGames || data.held_out.positions() == 0 ||
      data.fitted.positions() == 0) {
    throw InputError(fmt::format(
        "tuning needs at least {} different games played to their end, and the runs have {}",
        kFewestGames, seen.size()));
  }
  if (results.size() < 2) {
    throw InputError(fmt::format(
        "all {} games to fit to have the same result, which teaches nothing", data.fitted_games));
  }
  return data;
}

}  // namespace ludolab
