#include "ludolab/cli/fit_output.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/cli/weights_output.hpp"
#include "ludolab/eval/nnue/network.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

std::string fit_ending(FitResult::Output output, const std::string& path) {
  switch (output) {
    case FitResult::Output::kStrongerKept:
      return fmt::format("{} has stronger weights, and is left as it was", quote(path));
    case FitResult::Output::kKept:
      return fmt::format("The starting weights won, so {} is left as it was", quote(path));
    case FitResult::Output::kInitial:
      return fmt::format("The starting weights won, so {} has those", quote(path));
    case FitResult::Output::kFitted:
      break;
  }
  return "Wrote " + quote(path);
}

std::string errors_note(const FitConfig& config, const FitResult& result) {
  const Weights& weights = result.weights;
  std::string note = fmt::format(
      "± is one standard error: the spread over games, from {}, and the uncertainty that the "
      "regularisation hides.",
      config.bootstrap ? fmt::format("a bootstrap of {} refits", *config.bootstrap)
                       : "the sandwich estimator");
  if (std::ranges::count(weights.standard_errors, HUGE_VAL) > 0) {
    note +=
        " ±? marks a weight that these games do not determine, because its feature is rare or "
        "overlaps with others. It depends on the starting weights.";
  }
  if (!result.game.features->weight_layout().is_plain(weights.values)) {
    note += " Tables can stand in for named features, so --plain gives smaller errors.";
  }
  return note;
}

Json ablations_json(std::span<const Ablation> ablations) {
  Json list = Json::array();
  for (const Ablation& ablation : ablations) {
    const auto& [without, loss, test] = ablation;
    list.push_back({{"without", without},
                    {"loss_change", loss.mean},
                    {"loss_error", kZ95 * loss.standard_error},
                    {"elo", test ? Json(test->rating.elo) : Json()},
                    {"elo_error", test ? Json(test->rating.error) : Json()},
                    {"test_games", test ? Json(test->games) : Json()},
                    {"unexplained", test ? Json(ablation.is_unexplained()) : Json()}});
  }
  return list;
}

/// The name, the change in loss and its error, and any Elo and its error.
Table::Row ablation_cells(const Ablation& ablation) {
  const auto& [without, loss, test] = ablation;
  Table::Row row = {without, decimal_text(loss.mean, 5, true),
                    "±" + decimal_text(kZ95 * loss.standard_error, 5)};
  if (test) {
    row.push_back(decimal_text(test->rating.elo, 0, true));
    row.push_back(
        fmt::format("±{:.0f}{}", test->rating.error, ablation.is_unexplained() ? " (?)" : ""));
  }
  return row;
}

std::string ablations_note(const AblationResult& result) {
  std::string note =
      "Each row is a refit less the full fit, and ± is a 95% confidence interval. A useful feature "
      "raises the loss when it is left out";
  note += result.agent.empty() ? "." : ", and costs Elo.";
  if (std::ranges::any_of(result.ablations, &Ablation::is_unexplained)) {
    note +=
        " (?) marks Elo that the loss does not explain, and that may not be the feature's worth: a "
        "refit changes all weights a little, and tiny weights choose between moves that would "
        "otherwise tie.";
  }
  return note;
}

std::string ablations_text(const Registry& registry, const AblationResult& result) {
  Table table(result.agent.empty() ? "<><" : "<><><", {"without", "loss", "", "Elo"});
  for (const Ablation& ablation : result.ablations) {
    table.add(ablation_cells(ablation));
  }
  std::string note = ablations_note(result);
  if (const std::optional<TestResult>& test = result.ablations.front().test) {
    note += fmt::format(" Each match had {} of {}.", count_of(test->games, "game"),
                        played_as(registry, {.spec = result.agent}));
  }
  return table.text() + '\n' + paragraph(note);
}

lab::DataTable ablations_table(const AblationResult& result) {
  lab::DataTable table{{"without", "loss change", "Elo"}};
  for (const Ablation& ablation : result.ablations) {
    const auto& [without, loss, test] = ablation;
    const Table::Row cells = ablation_cells(ablation);
    table.rows.push_back(
        {{without},
         {cells[1] + ' ' + cells[2], {{"", loss.mean}, {"loss_error", kZ95 * loss.standard_error}}},
         {}});
    if (test) {
      table.rows.back().back() = {cells[3] + ' ' + cells[4],
                                  {{"", test->rating.elo},
                                   {"_error", test->rating.error},
                                   {"test_games", static_cast<double>(test->games)},
                                   {"unexplained", ablation.is_unexplained() ? 1.0 : 0.0}}};
    }
  }
  for (const std::string& name : result.unused) {
    table.rows.push_back({{name}, {"unused"}, {}});
  }
  return table;
}

}  // namespace

void print_with_test(const Context& context, Json result, const std::optional<TestResult>& test,
                     bool accepted) {
  result["elo"] = test ? Json(test->rating.elo) : Json();
  result["elo_error"] = test ? Json(test->rating.error) : Json();
  result["test_games"] = test ? Json(test->games) : Json();
  result["accepted"] = test ? Json(accepted) : Json();
  print_json(context.out, result);
}

std::string changes_text(const LoadedGame& game, const Weights& before, const Weights& after) {
  if (!after.network) {
    return before_and_after_text(game.features->weight_layout(), before.values, after);
  }
  const NetworkParameters& network = after.network->parameters();
  return fmt::format("The network has {} inputs, {} hidden units and {} linear part.\n",
                     network.inputs, network.units, after.values.empty() ? "no" : "a");
}

void print_result(const Context& context, const FitConfig& config, const FitResult& result) {
  const Regression& fit = result.regression;
  const std::size_t positions = fit.fitted_positions + fit.held_out_positions;
  if (context.json) {
    const WeightLayout layout = result.game.features->weight_layout();
    return print_with_test(context,
                           {{"game", result.game.spec},
                            {"runs", result.runs},
                            {"method", result.is_td ? "td" : "logistic"},
                            {"games", result.fitted_games + result.held_out_games},
                            {"held_out_games", result.held_out_games},
                            {"skipped_games", result.skipped_games},
                            {"positions", positions},
                            {"steps", fit.steps},
                            {"loss_before", fit.loss_before},
                            {"loss_after", fit.loss_after},
                            {"training_loss", or_null(fit.training_loss)},
                            {"quantisation_error", or_null(fit.quantisation_error)},
                            {"phases", phases_json(layout, result.weights.values)},
                            {"features", features_json(layout, result.weights)},
                            {"init", result.initial_name},
                            {"agent", result.test ? Json(result.opponent.spec) : Json()},
                            {"out", config.out}},
                           result.test, result.output == FitResult::Output::kFitted);
  }
  context.out << fmt::format(
      "{} positions from {}: {} games fitted, {} held out, {} repeated or unfinished\n\n{}\n"
      "Loss on the held-out games: {:.4f} before, {:.4f} after\n",
      positions, result.source, result.fitted_games, result.held_out_games, result.skipped_games,
      changes_text(result.game, result.initial, result.weights) +
          (result.weights.standard_errors.empty() ? "" : paragraph(errors_note(config, result))),
      fit.loss_before, fit.loss_after);
  if (fit.training_loss && fit.quantisation_error) {
    context.out << fmt::format(
        "Loss on the fitted games: {:.4f}. Quantisation changes an evaluation by {:.4f} in "
        "log-odds.\n",
        *fit.training_loss, *fit.quantisation_error);
  }
  if (result.test) {
    context.out << fmt::format("Against {}: {} (± is a 95% interval)\n",
                               played_as(context.registry, result.opponent), result.test->text());
  }
  context.out << fit_ending(result.output, config.out) << '\n';
  if (!config.fit.init && !result.game.presets.default_weights.empty()) {
    context.out
        << "To improve on the shipped weights rather than the untuned, give --init default\n";
  }
}

void print_result(const Context& context, const CalibrateConfig& config,
                  const CalibrateResult& result) {
  if (context.json) {
    return print_json(context.out, {{"game", result.game},
                                    {"runs", result.runs},
                                    {"games", result.games},
                                    {"gap_before", result.gap_before},
                                    {"gap_after", result.gap_after},
                                    {"out", config.out}});
  }
  context.out << fmt::format(
      "The mean gap between score and result in {} of {}: {:.3f} before, {:.3f} after\nWrote {}\n",
      count_of(result.games, "game"), result.source, result.gap_before, result.gap_after,
      quote(config.out));
}

void print_result(const Context& context, const AblationResult& result) {
  if (context.json) {
    print_json(context.out, {{"game", result.game},
                             {"runs", result.runs},
                             {"method", result.is_td ? "td" : "logistic"},
                             {"games", result.fitted_games + result.held_out_games},
                             {"held_out_games", result.held_out_games},
                             {"loss", result.loss},
                             {"agent", or_null(result.agent)},
                             {"ablations", ablations_json(result.ablations)},
                             {"unused", result.unused}});
  } else {
    context.out << fmt::format(
        "Ablation on {}: {} games fitted, {} held out\nThe full fit's held-out loss: {:.5f}\n\n{}",
        result.source, result.fitted_games, result.held_out_games, result.loss,
        result.ablations.empty() ? "" : ablations_text(context.registry, result));
    if (!result.unused.empty()) {
      context.out << paragraph(fmt::format(
          "Not refitted, as the full fit makes no use of them: {}.", list_of(result.unused)));
    }
  }
  if (result.stopped) {
    throw Interrupted("interrupted; --without can name the features that are missing");
  }
}

void export_result(const TableExport& file, const FitConfig& config, const FitResult& result) {
  file.write(features_table(result.game.features->weight_layout(), result.weights),
             {{"game", result.game.spec}, {"run", join(result.runs, " ")}},
             errors_note(config, result));
}

void export_result(const TableExport& file, const Registry& registry,
                   const AblationResult& result) {
  lab::KeyColumns keys = {{"game", result.game}, {"run", join(result.runs, " ")}};
  if (!result.agent.empty()) {
    keys.push_back({"agent", played_as(registry, {.spec = result.agent})});
  }
  file.write(ablations_table(result), keys, ablations_note(result));
}

}  // namespace ludolab::cli
