#include "ludolab/workflows/fit/dataset.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <unordered_set>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/first_error.hpp"

namespace ludolab {
namespace {

constexpr std::int64_t kFewestGames = 10;
constexpr std::size_t kGamesInASet = 16;
constexpr std::size_t kSetsAtOnce = 64;

struct Pending {
  const LoggedRun* run;
  std::span<const Calibration> calibrations;  ///< by player
  GameRecord record;
};

/// Labels games and packs their positions into training sets, in parallel batches.
class TrainingSetBuilder {
 public:
  TrainingSetBuilder(const DatasetConfig& config, std::vector<TrainingSet>& sets,
                     FirstError& failure)
      : config_(config), sets_(sets), failure_(failure) {}

  void add(Pending game) {
    pending_.push_back(std::move(game));
    if (pending_.size() == kGamesInASet * kSetsAtOnce) {
      flush();
    }
  }

  void flush() {
    const std::size_t first = sets_.size();
    const std::size_t count = (pending_.size() + kGamesInASet - 1) / kGamesInASet;
    const bool plain = config_.features.weight_layout().is_plain(config_.weights);
    sets_.resize(first + count, TrainingSet(config_.features, config_.game.seats(), plain));
#pragma omp parallel for num_threads(config_.threads) schedule(dynamic)
    for (std::size_t index = 0; index < count; ++index) {
      const auto rest = std::span(pending_).subspan(index * kGamesInASet);
      failure_.guard(
          [&] { fill(sets_[first + index], rest.first(std::min(rest.size(), kGamesInASet))); });
    }
    pending_.clear();
  }

 private:
  void fill(TrainingSet& set, std::span<Pending> games) const {
    const auto evaluator = config_.features.evaluator(config_.weights);
    Labeller labeller(config_.game, config_.oracle, config_.labels, *evaluator);
    for (Pending& game : games) {
      const Replay replay = with_context(
          fmt::format("run {}, game {} is damaged", game.run->id, game.record.slot.index),
          [&] { return Replay(config_.game, game.record); });
      // Targets must be on the weights' own scale, so the logged scores lose their calibration.
      undo_calibration(game.record, replay.states, config_.features, game.calibrations);
      add_quiet_positions(set, replay,
                          labeller.targets(game.record, replay, game.run->settings.explore > 0));
    }
    set.shrink_to_fit();
  }

  /// Adds only quiet positions: not in check, and not just before or after a capture. The static
  /// evaluation cannot see a pending capture, which the quiescence search resolves for it.
  void add_quiet_positions(TrainingSet& set, const Replay& replay,
                           std::span<const std::optional<SeatValues>> targets) const {
    MoveStack stack(config_.game);
    bool just_captured = false;
    for (std::size_t ply = 0; ply < targets.size(); ++ply) {
      const AnyState& state = replay.states[ply];
      const bool captures = std::ranges::count(stack.captures(state), replay.moves[ply]) > 0;
      if (targets[ply] && !captures && !just_captured && !config_.game.in_check(state)) {
        set.add(state, *targets[ply]);
      }
      just_captured = captures;
    }
  }

  const DatasetConfig& config_;
  std::vector<TrainingSet>& sets_;
  FirstError& failure_;
  std::vector<Pending> pending_;
};

bool has_positions(const std::vector<TrainingSet>& sets) {
  return std::ranges::any_of(sets, &TrainingSet::positions);
}

}  // namespace

TrainingData load_training_data(LogReader& log, std::span<const LoggedRun> runs,
                                const DatasetConfig& config) {
  TrainingData data;
  FirstError failure({});
  TrainingSetBuilder fitted(config, data.fitted, failure);
  TrainingSetBuilder held_out(config, data.held_out, failure);
  std::unordered_set<std::uint64_t> seen;
  std::set<int> results;
  std::int64_t rounds = 0;
  std::deque<std::vector<Calibration>> calibrations;
  for (const LoggedRun& run : runs) {
    calibrations.push_back(run.calibrations());
    std::optional<std::int64_t> round;
    log.for_each_game(run, [&](const GameRecord& record) {
      // Repeated games, and the games of one rotation, must not leak across the held-out split.
      if (!record.has_result_by_play() || record.reason == kPlyCapReason ||
          !seen.insert(record.moves_hash()).second) {
        ++data.skipped_games;
        return;
      }
      rounds += std::exchange(round, record.slot.rotation) == record.slot.rotation ? 0 : 1;
      if (rounds % config.hold_out_one_in == 0) {
        held_out.add({&run, calibrations.back(), record});
        ++data.held_out_games;
      } else {
        fitted.add({&run, calibrations.back(), record});
        ++data.fitted_games;
        results.insert(record.winners);
      }
    });
  }
  fitted.flush();
  held_out.flush();
  failure.rethrow();
  if (std::ssize(seen) < kFewestGames) {
    throw TooFewGames(fmt::format(
        "tuning needs at least {} different games played to their end, and the runs have {}",
        kFewestGames, seen.size()));
  }
  if (!has_positions(data.held_out) || !has_positions(data.fitted)) {
    throw TooFewGames(
        "the games have too few positions to learn from; with --explore, td leaves out every move "
        "without a score");
  }
  if (results.size() < 2) {
    throw TooFewGames(fmt::format(
        "all {} games to fit to have the same result, which teaches nothing", data.fitted_games));
  }
  return data;
}

}  // namespace ludolab
