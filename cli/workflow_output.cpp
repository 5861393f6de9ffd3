#include "ludolab/cli/workflow_output.hpp"

#include <cmath>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/fit_output.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/results.hpp"
#include "ludolab/cli/study_output.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

void throw_if_job_stopped(bool stopped) {
  if (stopped) {
    throw Interrupted("interrupted; the same command continues from there");
  }
}

std::string training_ending(const TrainResult& result) {
  const std::optional<TestResult>& test = result.final_match;
  const std::string& path = result.out;
  if (!test) {
    return "";
  }
  if (result.rounds.empty()) {
    return fmt::format(
        "The time ran out in the first round, so {} has the first incumbent; the same command "
        "continues\n",
        quote(path));
  }
  if (test->games == 0) {
    return fmt::format(
        "No candidate was promoted, so {} has the first incumbent; try more --games or "
        "--test-games\n",
        quote(path));
  }
  return fmt::format("Against the weights that it began with: {}\n{} {}\n", test->text(),
                     test->is_lost() ? "Those won, and stay in" : "The weights are in",
                     quote(path));
}

Json rounds_json(std::span<const TrainingRound> rounds) {
  Json list = Json::array();
  for (const TrainingRound& round : rounds) {
    list.push_back({{"round", list.size() + 1},
                    {"elo", round.test.rating.elo},
                    {"elo_error", round.test.rating.error},
                    {"accepted", round.accepted()},
                    {"verdict", name_of(round.verdict)},
                    {"llr", round.llr},
                    {"games", round.games},
                    {"loss_before", round.fit ? Json(round.fit->loss_before) : Json()},
                    {"loss_after", round.fit ? Json(round.fit->loss_after) : Json()},
                    {"test_games", round.test.games},
                    {"test_run", round.test_run}});
  }
  return list;
}

}  // namespace

void print_result(const Context& context, const MatchResult& result) {
  if (result.run.is_of_varied_tournament()) {
    print_variants(context, result);
  } else {
    print_results(context, result.id, result.run, result.board, result.seconds);
  }
  if (result.stopped) {
    throw Interrupted("interrupted; " +
                      how_to_resume(result.log, result.id, result.board.standings().games()));
  }
}

void print_result(const Context& context, const TrainResult& result) {
  const std::optional<TestResult>& test = result.final_match;
  if (context.json) {
    print_with_test(context,
                    {{"game", result.game.spec},
                     {"seed", result.seed},
                     {"agent", result.initial_player.spec},
                     {"rounds", rounds_json(result.rounds)},
                     {"initial_weights_hash", result.initial_player.weights_hash},
                     {"weights_hash", result.game.model_format().hash(result.weights)},
                     {"out", result.out}},
                    test, test && test->games > 0 && !test->is_lost());
  } else {
    if (!result.weights.plays_as(result.initial)) {
      context.out << '\n' << changes_text(result.game, result.initial, result.weights) << '\n';
    }
    context.out << training_ending(result);
  }
  throw_if_job_stopped(result.stopped);
}

void print_result(const Context& context, const SpsaResult& result) {
  const LoggedRun& run = result.run;
  Json list = Json::array();
  Table table("<>>", {"parameter", "start", "value"});
  for (const SpsaParameter& parameter : result.parameters) {
    const double value = result.values[list.size()];
    list.push_back({{"name", parameter.name},
                    {"value", parameter.is_integer ? Json(std::llround(value)) : Json(value)}});
    table.add({parameter.name, fmt::format("{}", parameter.start), fmt::format("{:.6g}", value)});
  }
  if (context.json) {
    print_with_test(context,
                    {{"game", run.game},
                     {"run", run.id},
                     {"seed", run.settings.seed},
                     {"games", run.games},
                     {"params", list},
                     {"agent", run.players.front().spec}},
                    result.test, result.accepted);
  } else {
    context.out << fmt::format("Run {}: SPSA over {} of {}, seed {}\n\n{}", run.id,
                               count_of(run.games, "game"), context.registry.heading(run.game),
                               run.settings.seed, table.text());
    if (result.test) {
      context.out << fmt::format("\nAgainst the starting values, as {}: {}\n",
                                 played_as(context.registry, run.players.front()),
                                 result.test->text());
      if (!result.accepted) {
        context.out << (result.test->is_lost()
                            ? "The starting values won, and are kept\n"
                            : "The file of --out has stronger weights, and is left as it was\n");
      }
    }
  }
  throw_if_job_stopped(result.stopped);
}

void print_result(const Context& context, const StudyResult& result) {
  if (context.json) {
    Json whole = {{"seed", result.seed}};
    whole.update(study_json(result.variants));
    print_json(context.out, whole);
  } else {
    context.out << study_text(result.variants);
  }
  throw_if_job_stopped(result.stopped);
}

void print_result(const Context& context, const ImportResult& result) {
  if (context.json) {
    print_json(context.out, {{"run", or_null(result.run)},
                             {"game", result.game},
                             {"games", result.games},
                             {"skipped", result.skipped},
                             {"unfinished", result.unfinished},
                             {"new", result.is_new},
                             {"format", result.format},
                             {"encoding", or_null(result.encoding)},
                             {"errors", result.errors},
                             {"notes", result.notes}});
  } else {
    context.out << fmt::format(
        "{}: {}, {} of them without a result; {} skipped ({}{}{})\n",
        result.run ? fmt::format("Run {}{}", *result.run, result.is_new ? "" : ", imported before")
                   : "No run",
        count_of(result.games, "game"), result.unfinished, result.skipped, result.format,
        result.encoding.empty() ? "" : " in ", result.encoding);
  }
  if (result.games == 0) {
    throw InputError("nothing was imported, since every game was skipped");
  }
}

}  // namespace ludolab::cli
