#include "ludolab/workflows/analysis/replay_move.hpp"

#include <utility>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/core/playout.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/selfplay/log/job_runs.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/selfplay/referee.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/match/entrants.hpp"

namespace ludolab {
namespace {

GameRecord game_to_replay(LogReader& log, const LoggedRun& run, const ReplayConfig& config) {
  GameRecord record = log.game(run, config.game);
  if (record.forfeit) {
    // The move that was never made is the one to debug.
    record.plies.push_back({"", *record.forfeit});
  }
  if (config.ply < 0 || config.ply >= std::ssize(record.plies)) {
    throw InputError(fmt::format("game {} has {} plies, which count from 0, and no ply {}",
                                 config.game, record.plies.size(), config.ply));
  }
  if (record.plies[config.ply].mover == kChance) {
    throw InputError(fmt::format("ply {} of game {} is chance's", config.ply, config.game));
  }
  const int mover = record.slot.players[record.plies[config.ply].mover];
  if (const auto reason = why_not_replayable(run, run.players[mover]); reason && !config.agent) {
    throw InputError(*reason + ", so name an --agent to ask");
  }
  return record;
}

/// A time would give another search, so the limit becomes what the logged one reached.
Limits limits_as_logged(const Player& player, const PlyRecord& logged) {
  if (!player.limits.search_time()) {
    return player.limits;
  }
  if (player.is_engine) {
    return player.heeds_depth && logged.depth > 0 ? Limits{.depth = logged.depth} : player.limits;
  }
  // A search whose time ran out before its first node is repeated with none.
  const bool has_node_count = logged.nodes > 0 || (player.heeds_nodes && !logged.move.empty());
  return has_node_count ? Limits{player.limits.depth, logged.nodes, player.limits.playouts}
                        : player.limits;
}

/// Takes one seat through a logged game, with the random stream that the referee gave it.
class Replayer {
 public:
  Replayer(const AnyGame& game, const Player& player, const LoggedRun& run,
           const GameRecord& record, Seat seat)
      : player_(player),
        explore_(run.settings.explore),
        agent_(make_ready_agent(player)),
        random_(agent_stream(record, seat)),
        random_play_(game) {
    agent_->reset();
  }

  /// Whether the referee made this move at random, in the agent's place.
  bool explores(const Line& line) {
    return exploring_move(explore_, random_play_, line.state(), random_).has_value();
  }

  PlyRecord search(const Line& line, const Limits& limits, const std::stop_token& stop) try {
    Turn<AnyGame> turn{line.state(), line.start(), line.moves(), random_, limits, stop};
    turn.known_plies = std::exchange(known_plies_, line.moves().size());
    agent_->prepare(turn);
    const Choice<AnyMove> choice = agent_->choose(turn);
    PlyRecord ply{line.game().move_text(choice.move), line.to_move()};
    record_search(line.game(), choice, ply);
    return ply;
  } catch (const Forfeit& fault) {
    throw Forfeit(fault.reason(),
                  fmt::format("the engine gave no move at ply {}: {}{}", line.moves().size(),
                              fault.what(), agent_->abandon()));
  }

  void take_back() {
    if (player_.keeps_a_board) {
      agent_->reset();
    }
  }

 private:
  const Player& player_;
  double explore_;
  std::unique_ptr<Agent> agent_;
  Random random_;
  RandomPlay<AnyGame> random_play_;
  std::size_t known_plies_ = 0;
};

}  // namespace

std::optional<std::string> why_not_replayable(const LoggedRun& run, const PlayerRecord& player) {
  if (run.kind == kImportRun) {
    return fmt::format("run {} was imported", run.id);
  }
  if (run.kind == kSpsaRun) {
    return fmt::format("the agents of run {} changed from game to game, as SPSA's do", run.id);
  }
  if (Spec::parse(player.spec).name == kPythonAgent) {
    return fmt::format("{} is written in Python, and the log does not hold its code",
                       quote(player.name));
  }
  return std::nullopt;
}

ReplayResult replay_move(const ReplayConfig& config, const Runtime& runtime) try {
  LogReader log(config.log);
  const LoggedRun run =
      run_or_latest(log, config.run, [&](const std::string& note) { runtime.say(note); });
  const GameRecord record = game_to_replay(log, run, config);
  const Seat seat = record.plies[config.ply].mover;
  const PlayerRecord& logged = run.players[record.slot.players[seat]];
  const LoadedGame game = runtime.registry.load_game(run.game_spec);
  const std::string spec = config.agent.value_or(logged.spec);
  PlayerSetup setup =
      setup_with_dialogue(runtime.registry, {&spec, 1}, config.dialogue, config.log);
  if (!config.agent && is_engine_spec(runtime.registry, spec)) {
    setup.folder = run.folder;
  }
  const Player player = config.agent ? make_player(runtime.registry, game, spec, setup)
                                     : remake_player(runtime.registry, game, logged, setup);
  if (!config.agent && player.engine_files != logged.engine_files) {
    runtime.warn(fmt::format("the files of {} have changed since the run", quote(player.name)));
  }
  Line line = line_at(*game.rules, record.start_position);
  check_can_set_up(player, line, fmt::format("game {} starts from one", config.game));
  Replayer replayer(*game.rules, player, run, record, seat);
  const auto search = [&](const PlyRecord& played) {
    PlyRecord found = replayer.search(
        line, config.agent ? player.limits : limits_as_logged(player, played), runtime.stop);
    return runtime.stop.stop_requested() ? throw Interrupted("interrupted") : found;
  };
  ReplayResult result{run.id, player.name, "", record.plies[config.ply]};
  for (int ply = 0; ply < config.ply; ++ply) {
    const PlyRecord& played = record.plies[ply];
    if (run.kind != kImportRun && ply >= record.opening_plies && played.mover == seat &&
        !replayer.explores(line)) {
      ++result.earlier_searches;
      if (search(played).move != played.move) {
        ++result.earlier_differences;
        replayer.take_back();
      }
    }
    line.play_text_regardless(played.move);
  }
  if (line.to_move() != seat) {
    throw InputError(fmt::format("the rules end game {} before ply {}", config.game, config.ply));
  }
  if (config.ply < record.opening_plies || replayer.explores(line)) {
    runtime.warn("no agent chose that move: it is part of the opening, or was made at random");
  }
  result.position = game.rules->position_text(line.state());
  result.replayed = search(result.logged);
  return result;
} catch (const Forfeit&) {
  if (runtime.stop.stop_requested()) {
    throw Interrupted("interrupted");
  }
  throw;
}

}  // namespace ludolab
