#include "ludolab/workflows/fit/run_selection.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/selfplay/log/job_runs.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr std::int64_t kQuickNodes = 1000;
constexpr std::int64_t kGradingGames = 40;
/// An agent this many Elo below the best counts as weak, and its games may be left out.
constexpr double kPoorElo = 200;

bool is_from_files(std::string_view full_spec) {
  return is_rule_file_text(full_spec) || full_spec.find('{') != std::string_view::npos;
}

/// Compares the rules themselves: a rule file or a map may have changed under the same name, and
/// another release may write the same rules differently.
bool has_the_rules_of(const Registry& registry, const LoggedRun& run, const LoadedGame& game) {
  if (run.game != game.spec && !is_rule_file_text(run.game_spec)) {
    return false;
  }
  return (!is_from_files(run.game_spec) && !game.is_composed) ||
         registry.load_game(run.game_spec).full_spec == game.full_spec;
}

/// Returns a run's first agent with a low node limit, and without its clock, threads and name.
/// Returns nothing unless the agent is a registered search that has weights.
std::optional<PlayerRecord> quick_agent(const Registry& registry, const LoadedGame& game,
                                        const LoggedRun& run) {
  PlayerRecord agent = run.players.front();
  Spec spec = Spec::parse(agent.spec);
  const auto search = std::ranges::find(registry.searches(), spec.name, &SearchKind::name);
  if (!agent.weights_bytes || search == registry.searches().end()) {
    return std::nullopt;
  }
  std::int64_t nodes = kQuickNodes;
  std::erase_if(spec.settings, [&](const Spec::Setting& setting) {
    nodes = setting.name == "nodes" ? std::min(nodes, parse_integer(setting.value).value_or(nodes))
                                    : nodes;
    return setting.name == "time" || setting.name == "tc" || setting.name == "threads" ||
           setting.name == "name";
  });
  if (std::ranges::count(search->options, "nodes", &Option::name) > 0) {
    spec.set({"nodes", fmt::format("{}", nodes)});
  }
  agent.spec = spec.text();
  // An older log may have weights for an agent that never read them.
  return remake_player(registry, game, agent).weights_bytes ? std::optional(agent) : std::nullopt;
}

/// Plays each agent against the best so far. Returns the best of all, and fills `elos` with each
/// agent's rating relative to it.
const PlayerRecord& rate_agents(const Registry& registry, const LoadedGame& game,
                                const std::map<std::string, PlayerRecord>& agents,
                                const TestMatches& tests, std::map<std::string, double>& elos) {
  auto best = agents.begin();
  for (auto next = std::next(best); next != agents.end() && tests.most_games() > 0; ++next) {
    const TestResult result = tests.match(remake_player(registry, game, next->second),
                                          remake_player(registry, game, best->second),
                                          std::min(kGradingGames, tests.most_games()));
    elos[next->first] = elos[best->first] + result.rating.elo;
    best = result.is_lost() ? best : next;
  }
  const double top = elos[best->first];
  for (auto& [agent, elo] : elos) {
    elo -= top;
  }
  return best->second;
}

}  // namespace

std::vector<LoggedRun> runs_to_fit(const Registry& registry, LogReader& log, const LoadedGame& game,
                                   std::optional<std::int64_t> id) {
  const std::string variant =
      game.spec + (is_from_files(game.full_spec) ? " with its present rules" : "");
  if (id) {
    const LoggedRun run = log.run(id);
    if (!has_the_rules_of(registry, run, game)) {
      throw InputError(fmt::format("run {} is of {}, not {}", run.id, run.game, variant));
    }
    return {run};
  }
  std::vector<LoggedRun> runs = log.runs();
  std::erase_if(runs, [&](const LoggedRun& run) {
    return (run.kind != kSelfPlayRun && run.kind != kImportRun) ||
           !has_the_rules_of(registry, run, game);
  });
  if (std::ranges::count(runs, kSelfPlayRun, &LoggedRun::kind) > 0) {
    std::erase_if(runs, [](const LoggedRun& run) { return run.kind == kImportRun; });
  }
  if (runs.empty()) {
    throw InputError(fmt::format(
        "log {} has no self-play of {}; make some with 'selfplay', or name a run with --run",
        log.name(), variant));
  }
  return runs;
}

GradedRuns grade_runs(const Registry& registry, LogReader& log, const LoadedGame& game,
                      const std::vector<LoggedRun>& runs, const TestMatches& tests) {
  enum class Grade { kGood, kPoor, kRandom };
  std::map<std::string, PlayerRecord> agents;
  std::map<std::int64_t, std::string> agent_of_run;
  for (const LoggedRun& run : runs) {
    if (const auto agent = quick_agent(registry, game, run)) {
      agents.emplace(agent_of_run[run.id] = agent->spec + agent->weights_hash, *agent);
    }
  }

  GradedRuns graded;
  std::map<std::string, double> elos;
  if (!agents.empty()) {
    Spec best = Spec::parse(rate_agents(registry, game, agents, tests, elos).spec);
    std::erase_if(best.settings,
                  [](const Spec::Setting& setting) { return setting.name == "weights"; });
    graded.agent = best.text();
  }
  const auto grade_of = [&](const LoggedRun& run) {
    constexpr double kMostlyRandom = 0.5;
    const bool searched =
        run.kind == kImportRun || !run.players.front().engine_name.empty() || log.has_scores(run);
    if (!searched || run.settings.explore >= kMostlyRandom) {
      return Grade::kRandom;
    }
    return elos[agent_of_run[run.id]] < -kPoorElo ? Grade::kPoor : Grade::kGood;
  };
  std::vector<Grade> grades;
  std::ranges::transform(runs, std::back_inserter(grades), grade_of);
  for (const Grade worst : {Grade::kGood, Grade::kPoor, Grade::kRandom}) {
    if (std::ranges::count(grades, worst) > 0) {
      std::ranges::copy_if(
          runs, std::back_inserter(graded.choices.emplace_back()),
          [&](const LoggedRun& run) { return grades[&run - runs.data()] <= worst; });
    }
  }
  return graded;
}

std::vector<std::int64_t> ids_of(std::span<const LoggedRun> runs) {
  std::vector<std::int64_t> ids(runs.size());
  std::ranges::transform(runs, ids.begin(), &LoggedRun::id);
  return ids;
}

std::string runs_text(std::span<const LoggedRun> runs, const LogReader& log) {
  return fmt::format("{} of {}", run_numbers_text(runs), log.name());
}

}  // namespace ludolab
