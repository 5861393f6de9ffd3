#include "ludolab/workflows/fit/dataset.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <unordered_set>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/first_error.hpp"
#include "ludolab/workflows/runtime.hpp"

namespace ludolab {
namespace {

constexpr std::int64_t kFewestGames = 10;
constexpr std::size_t kGamesInAShard = 16;
constexpr std::size_t kShardsAtOnce = 64;

struct Pending {
  const LoggedRun* run;
  std::span<const Calibration> calibrations;  ///< by player
  GameRecord record;
  std::int64_t round;  ///< the same for the games of one rotation, which share an opening
};

/// Labels games and packs their positions into shards, in parallel batches.
class ShardBuilder {
 public:
  ShardBuilder(const DatasetConfig& config, Shards& shards, FirstError& failure)
      : config_(config), shards_(shards), failure_(failure) {}

  void add(Pending game) {
    pending_.push_back(std::move(game));
    if (pending_.size() == kGamesInAShard * kShardsAtOnce) {
      flush();
    }
  }

  void flush() {
    const int seats = config_.game.seats();
    if (config_.for_a_network) {
      append_to(shards_.games, GameShard(seats));
    } else {
      const bool plain = config_.features.weight_layout().is_plain(config_.weights->values);
      append_to(shards_.features, TrainingSet(config_.features, seats, plain));
    }
    pending_.clear();
  }

 private:
  using Targets = std::vector<std::optional<SeatValues>>;

  template <class Shard>
  void append_to(std::vector<Shard>& shards, const Shard& blank) {
    const std::size_t first = shards.size();
    const std::size_t count = (pending_.size() + kGamesInAShard - 1) / kGamesInAShard;
    shards.resize(first + count, blank);
#pragma omp parallel for num_threads(config_.threads) schedule(dynamic)
    for (std::size_t index = 0; index < count; ++index) {
      const auto rest = std::span(pending_).subspan(index * kGamesInAShard);
      failure_.guard(
          [&] { fill(shards[first + index], rest.first(std::min(rest.size(), kGamesInAShard))); });
    }
  }

  template <class Shard>
  void fill(Shard& shard, std::span<Pending> games) const {
    const auto evaluator = config_.features.evaluator(config_.weights);
    Labeller labeller(config_.game, config_.oracle, config_.labels, *evaluator);
    for (Pending& game : games) {
      const Replay replay = with_context(
          fmt::format("run {}, game {} is damaged", game.run->id, game.record.slot.index),
          [&] { return Replay(config_.game, game.record); });
      // Targets must be on the weights' own scale, so the logged scores lose their calibration.
      undo_calibration(game.record, replay.states, config_.features, game.calibrations);
      Targets targets = labeller.targets(game.record, replay, game.run->settings.explore > 0);
      keep_quiet_positions(replay, targets);
      add_game(shard, game, replay, targets);
    }
    shard.shrink_to_fit();
  }

  /// A quiet position is not in check, and not just before a capture. The static evaluation cannot
  /// see a pending capture, which the quiescence search resolves for it. A linear fit also does
  /// without the positions just after one.
  void keep_quiet_positions(const Replay& replay, Targets& targets) const {
    MoveStack stack(config_.game);
    bool just_captured = false;
    for (std::size_t ply = 0; ply < targets.size(); ++ply) {
      const AnyState& state = replay.states[ply];
      const bool captures = std::ranges::count(stack.captures(state), replay.moves[ply]) > 0;
      if (captures || just_captured || config_.game.in_check(state)) {
        targets[ply].reset();
      }
      just_captured = captures && !config_.for_a_network;
    }
  }

  static void add_game(TrainingSet& set, const Pending& game, const Replay& replay,
                       const Targets& targets) {
    for (std::size_t ply = 0; ply < targets.size(); ++ply) {
      if (targets[ply]) {
        set.add(replay.states[ply], *targets[ply]);
      }
    }
    set.end_cluster(game.round);
  }

  static void add_game(GameShard& shard, const Pending& game, const Replay& replay,
                       const Targets& targets) {
    shard.add(game.record.start_position, replay.moves, targets);
  }

  const DatasetConfig& config_;
  Shards& shards_;
  FirstError& failure_;
  std::vector<Pending> pending_;
};

}  // namespace

std::size_t Shards::positions() const {
  std::size_t count = 0;
  for (const TrainingSet& set : features) {
    count += set.positions();
  }
  for (const GameShard& shard : games) {
    count += shard.positions();
  }
  return count;
}

TrainingData load_training_data(LogReader& log, std::span<const LoggedRun> runs,
                                const DatasetConfig& config) {
  TrainingData data;
  FirstError failure({});
  ShardBuilder fitted(config, data.fitted, failure);
  ShardBuilder held_out(config, data.held_out, failure);
  std::unordered_set<std::uint64_t> seen;
  std::set<int> results;
  std::int64_t rounds = 0;
  std::deque<std::vector<Calibration>> calibrations;
  for (const LoggedRun& run : runs) {
    calibrations.push_back(run.calibrations());
    std::optional<std::int64_t> round;
    log.for_each_game(run, [&](const GameRecord& record) {
      if (config.stop.stop_requested()) {
        throw Interrupted("interrupted; no weights were written");
      }
      // Repeated games, and the games of one rotation, must not leak across the held-out split.
      if (!record.has_result_by_play() || record.reason == kPlyCapReason ||
          !seen.insert(record.moves_hash()).second) {
        ++data.skipped_games;
        return;
      }
      rounds += std::exchange(round, record.slot.rotation) == record.slot.rotation ? 0 : 1;
      if (rounds % config.hold_out_one_in == 0) {
        held_out.add({&run, calibrations.back(), record, rounds});
        ++data.held_out_games;
      } else {
        fitted.add({&run, calibrations.back(), record, rounds});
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
  if (data.held_out.positions() == 0 || data.fitted.positions() == 0) {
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
