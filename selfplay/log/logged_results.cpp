#include "ludolab/selfplay/log/logged_results.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/stats/aliases.hpp"
#include "ludolab/stats/standings.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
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
    throw InputError(fmt::format("runs {} and {} have different rules; ratings are for one game",
                                 first.id, run.id));
  }
}

/// The different players of several runs, each with a name of its own.
class PlayerPool {
 public:
  /// A player whose name an earlier, different one has.
  struct Namesake {
    int player;
    int earlier;
  };

  explicit PlayerPool(std::span<const LoggedRun> runs) {
    // Imports come last, since their names may stand for the agents of any other run.
    for (const bool imports : {false, true}) {
      for (const LoggedRun& run : runs) {
        if ((run.kind == kImportRun) == imports) {
          add(run);
        }
      }
    }
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const std::vector<Namesake>& namesakes() const { return namesakes_; }
  [[nodiscard]] int number(const LoggedRun& run, int entry) const {
    return numbers_by_run_.at(run.id)[entry];
  }

 private:
  void add(const LoggedRun& run) {
    for (const PlayerRecord& player : run.players) {
      const PlayerRecord& known = run.kind == kImportRun ? agent_behind(player) : player;
      const auto [number, is_new] = numbers_.try_emplace(identity_of(known), names_.size());
      numbers_by_run_[run.id].push_back(number->second);
      if (is_new) {
        add_name(normalised(player.name), run.id);
      }
      if (is_new && run.kind != kImportRun) {
        agents_.emplace(normalised(player.name), &player);
      }
    }
  }

  /// A record gives only a name and perhaps weights. If just one agent has those, it is that agent.
  [[nodiscard]] const PlayerRecord& agent_behind(const PlayerRecord& imported) const {
    const std::string weights = imported.weights_name();
    std::vector<const PlayerRecord*> found;
    for (auto [agent, end] = agents_.equal_range(normalised(imported.name)); agent != end;
         ++agent) {
      if (weights.empty() || weights == agent->second->weights_name()) {
        found.push_back(agent->second);
      }
    }
    return found.size() == 1 ? *found.front() : imported;
  }

  void add_name(std::string name, std::int64_t run) {
    if (names_.size() == kMostRatedPlayers) {
      throw InputError(
          fmt::format("there are more players than the limit of {}", kMostRatedPlayers));
    }
    if (const auto earlier = std::ranges::find(names_, name); earlier != names_.end()) {
      namesakes_.push_back(
          {static_cast<int>(names_.size()), static_cast<int>(earlier - names_.begin())});
    }
    while (std::ranges::count(names_, name) > 0) {
      name += fmt::format(" (run {})", run);
    }
    names_.push_back(std::move(name));
  }

  std::map<PlayerIdentity, int> numbers_;
  std::map<std::int64_t, std::vector<int>> numbers_by_run_;
  std::multimap<std::string, const PlayerRecord*> agents_;
  std::vector<std::string> names_;
  std::vector<Namesake> namesakes_;
};

}  // namespace

Results logged_results(LogReader& log, std::span<const LoggedRun> runs,
                       std::span<const std::string> aliases,
                       const std::function<void(const std::string&)>& warn) {
  for (const LoggedRun& run : runs) {
    check_comparable(run, runs.front());
  }
  const PlayerPool pool(runs);
  const AliasedPlayers players = apply_aliases(pool.names(), aliases);
  for (const auto& [player, earlier] : pool.namesakes()) {
    if (const std::string& name = pool.names()[player];
        players.names[players.numbers[player]] == name &&
        players.numbers[player] != players.numbers[earlier]) {
      warn(fmt::format("{} differs from {} in its spec, weights or engine; --alias can join them",
                       quote(name), quote(pool.names()[earlier])));
    }
  }

  // Aliases apply before the games are counted, so that a repeat under another name is recognised.
  Standings standings(players.names, runs.size() > 1);
  for (const LoggedRun& run : runs) {
    const int rotation_size = run.rotation_size();
    log.for_each_game(run, [&](const GameRecord& game) {
      std::vector<int> rows = game.slot.players;
      for (int& row : rows) {
        row = players.numbers[pool.number(run, row)];
      }
      if (std::ranges::count(rows, rows.front()) < std::ssize(rows)) {
        standings.add(game, rows, rotation_size);
      }
    });
    standings.close_rotation();
  }
  return {players.names, standings.samples()};
}

}  // namespace ludolab
