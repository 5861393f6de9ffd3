#include "ludolab/selfplay/log/logged_results.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/stats/standings.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab {
namespace {

/// Agents of different runs are one player if their name, spec, weights and engine files are equal.
using PlayerIdentity =
    std::tuple<std::string, std::string, std::string, std::map<std::string, std::string>>;

/// Built-in weights are identified by their origin rather than their hash. A new calibration, which
/// changes no move, thus makes no new player, and neither does the name `default` in logs of
/// release 0.1.0.
PlayerIdentity identity_of(const PlayerRecord& player) {
  if (!player.weights_bytes || !is_built_in(player.weights_name())) {
    return {normalised(player.name), player.spec, player.weights_hash, player.engine_files};
  }
  Spec spec = Spec::parse(player.spec);
  spec.set({"weights", player.weights_name()});
  return {normalised(player.name), spec.text(), parse_header(*player.weights_bytes).origin, {}};
}

void check_comparable(const LoggedRun& run, const LoggedRun& first) {
  if (run.players.size() < 2) {
    throw InputError(fmt::format(
        "run {} is self-play, which has one agent; choose a tournament with --run", run.id));
  }
  if (run.game_spec != first.game_spec) {
    throw InputError(fmt::format("run {} is of {} and run {} of {}; ratings are for one game",
                                 first.id, first.game, run.id, run.game));
  }
}

}  // namespace

Results logged_results(LogReader& log, std::span<const LoggedRun> runs) {
  std::map<PlayerIdentity, int> players;
  std::vector<std::string> names;
  std::map<std::int64_t, std::vector<int>> rows_by_run;
  for (const LoggedRun& run : runs) {
    check_comparable(run, runs.front());
    for (const PlayerRecord& player : run.players) {
      const std::string name = normalised(player.name);
      const auto [row, is_new] = players.try_emplace(identity_of(player), names.size());
      rows_by_run[run.id].push_back(row->second);
      if (is_new && names.size() == kMostRatedPlayers) {
        throw InputError(
            fmt::format("there are more players than the limit of {}", kMostRatedPlayers));
      }
      if (is_new) {
        const bool taken = std::ranges::count(names, name) > 0;
        names.push_back(taken ? fmt::format("{} (run {})", name, run.id) : name);
      }
    }
  }

  Standings standings(names, runs.size() > 1);
  for (const LoggedRun& run : runs) {
    const int rotation_size = run.rotation_size();
    log.for_each_game(run, [&](const GameRecord& game) {
      std::vector<int> rows = game.slot.players;
      for (int& row : rows) {
        row = rows_by_run[run.id][row];
      }
      standings.add(game, rows, rotation_size);
    });
    standings.close_rotation();
  }
  return {names, standings.samples()};
}

}  // namespace ludolab
