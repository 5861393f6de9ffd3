#include "ludolab/cli/rated_runs.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/selfplay/log/job_runs.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

struct RunRange {
  std::int64_t first = 0;
  std::int64_t last = 0;
  bool is_one_number = false;
};

RunRange parse_run_range(std::string_view text, LogReader& log) {
  if (equal_ignoring_case(text, "all")) {
    return {1, log.run({}).id};
  }
  const bool is_open = text.ends_with('-') && text.find('-') == text.size() - 1;
  const std::optional<NumberRange> range =
      parse_range(text.substr(0, text.size() - (is_open ? 1 : 0)));
  if (!range) {
    throw InputError(fmt::format(
        "--run {} is not a run's number, a rising range such as 2-5 or 2-, or 'all'", quote(text)));
  }
  return {log.run(range->first).id, log.run(is_open ? std::nullopt : std::optional(range->last)).id,
          text.find('-') == std::string_view::npos};
}

/// In the order of the ranges, and each only once.
std::vector<LoggedRun> runs_within(std::span<const RunRange> ranges,
                                   std::span<const LoggedRun> runs) {
  std::vector<LoggedRun> within;
  std::set<std::int64_t> seen;
  for (const RunRange& range : ranges) {
    std::ranges::copy_if(runs, std::back_inserter(within), [&](const LoggedRun& run) {
      return run.id >= range.first && run.id <= range.last && seen.insert(run.id).second;
    });
  }
  return within;
}

/// Self-play has no opponent, and the agents of a job, such as SPSA's two sides, are its own.
bool is_between_lasting_players(const LoggedRun& run) {
  return run.players.size() > 1 &&
         (run.kind == kImportRun || !run.job || run.is_of_varied_tournament());
}

/// A game may be named as the log has it, since its rule file may be gone.
std::string logged_game_name(const Registry& registry, std::span<const LoggedRun> runs,
                             const std::string& game) {
  return std::ranges::count(runs, game, &LoggedRun::game) > 0 ? game
                                                              : registry.load_game(game).spec;
}

void check_one_game(std::span<const LoggedRun> runs) {
  std::set<std::string> games;
  std::set<std::string> rules;
  for (const LoggedRun& run : runs) {
    games.insert(quote(run.game));
    rules.insert(run.game_spec);
  }
  if (games.size() > 1 && rules.size() > 1) {
    throw InputError(
        fmt::format("ratings are for one game, and these runs are of {}; choose one with --game",
                    list_of(std::vector(games.begin(), games.end()))));
  }
}

}  // namespace

RatedRuns choose_rated_runs(const Context& context, LogReader& log,
                            std::span<const std::string> lists,
                            const std::optional<std::string>& game) {
  if (lists.empty() && !game) {
    return {
        {run_or_latest(log, {}, [&](const std::string& note) { context.err << note << '\n'; })}};
  }
  std::vector<LoggedRun> runs = log.runs();
  const std::string wanted = game ? logged_game_name(context.registry, runs, *game) : "";
  std::erase_if(runs, [&](const LoggedRun& run) { return game && run.game != wanted; });
  const std::string list = lists.empty() ? "all" : join(lists, ",");
  std::vector<RunRange> ranges;
  std::set<std::int64_t> named;
  RatedRuns chosen;
  for (const std::string_view text : split(list, ',')) {
    if (ranges.emplace_back(parse_run_range(trim(text), log)).is_one_number) {
      named.insert(ranges.back().first);
    } else {
      chosen.has_range = true;
    }
  }
  std::vector<LoggedRun> left_out;
  for (const LoggedRun& run : runs_within(ranges, runs)) {
    (is_between_lasting_players(run) || named.contains(run.id) ? chosen.runs : left_out)
        .push_back(run);
  }
  if (chosen.runs.empty()) {
    throw InputError(fmt::format("--run {} has no tournament or import{}", printable(list),
                                 game ? " of " + quote(wanted) : ""));
  }
  check_one_game(chosen.runs);
  if (!left_out.empty()) {
    context.err << fmt::format("Left out as self-play, training, tuning or a study: {}\n",
                               run_numbers_text(left_out));
  }
  return chosen;
}

}  // namespace ludolab::cli
