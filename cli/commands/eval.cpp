#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/command.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/cli/weights_output.hpp"
#include "ludolab/eval/linear/phase_labels.hpp"

namespace ludolab::cli {
namespace {

/// A named feature, or a whole table with the weight 1.
struct EvalRow {
  std::string_view name;
  std::string_view help;
  double weight;
  double value = 0;
};

/// Returns a seat's feature values minus the mean of the other seats'. A finished game has no rows.
std::vector<EvalRow> eval_rows(const LoadedGame& game, std::span<const double> weights,
                               const Line& line, Seat seat) {
  const WeightLayout layout = game.features->weight_layout();
  const double progress = game.features->progress(line.state());
  std::vector<double> leads(layout.rows());
  const int seats = game.rules->seats();
  for (Seat other = 0; other < seats && line.to_move() != kNobody; ++other) {
    const double factor = other == seat ? 1 : -1.0 / (seats - 1);
    game.features->accumulate(line.state(), other, factor, leads);
    std::vector<EntryCount> entries;
    game.features->append_entries(line.state(), other, entries);
    for (const EntryCount count : entries) {
      leads[layout.named.size() + count.entry] += factor * count.times;
    }
  }
  std::vector<EvalRow> rows;
  std::size_t row = 0;
  for (const Feature& feature : layout.named) {
    rows.push_back({feature.name, feature.help, layout.weight(weights, row, progress), leads[row]});
    ++row;
  }
  for (const FeatureTable& table :
       layout.tables.first(layout.is_plain(weights) ? 0 : layout.tables.size())) {
    rows.push_back({table.name, table.help, 1});
    for (const std::size_t end = row + table.size; row < end; ++row) {
      rows.back().value += leads[row] * layout.weight(weights, row, progress);
    }
  }
  return rows;
}

/// The network's share is what the linear rows leave of the seat's lead.
EvalRow network_row(const SeatValues& strengths, Seat seat, int seats,
                    std::span<const EvalRow> linear) {
  EvalRow row{"network", "what the network makes of the position", 1};
  for (Seat other = 0; other < seats; ++other) {
    row.value += (strengths[seat] - strengths[other]) / (seats - 1);
  }
  for (const EvalRow& term : linear) {
    row.value -= term.value * term.weight;
  }
  return row;
}

struct Eval : PositionArgs {
  std::string weights_source = "default";

  Flags flags() {
    return position_flags({text_flag("--weights", "W", weights_source, std::string(kWeightsHelp))});
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const Line line = line_in(context, loaded);
    const Weights weights = loaded.weights(weights_source);
    const Seat seat = std::max(line.to_move(), 0);
    const bool is_over = line.to_move() == kNobody;
    const int seats = loaded.rules->seats();
    const double progress = loaded.features->progress(line.state());
    std::vector<EvalRow> terms = eval_rows(loaded, weights.values, line, seat);
    double score = is_over ? line.outcome().share(seat, seats) : 0;
    if (!is_over) {
      const auto evaluator = loaded.features->evaluator(weights);
      evaluator->reset(line.state());
      const SeatValues strengths = evaluator->value(line.state());
      const double odds = log_odds(strengths, seat, seats);
      if (weights.network) {
        terms.push_back(network_row(strengths, seat, seats, terms));
      }
      score = weights.calibration.without_offsets().apply(logistic(odds), {progress, 0, seats});
      if (!weights.calibration.is_identity()) {
        terms.push_back({"calibration", "from the scale of the weights to the odds of a win", 1,
                         logit(score) - odds});
      }
    }

    const WeightLayout layout = loaded.features->weight_layout();
    const bool is_tapered = !layout.is_plain(weights.values);
    Json rows = Json::array();
    Table table("<>>><", {"feature", "value", "weight", "product", "meaning"});
    for (const auto& [name, help, weight, value] : terms) {
      // Only a named feature has a value and a weight apart from their product.
      const bool is_named = rows.size() < layout.named.size();
      rows.push_back({{"name", name}, {"value", value}, {"weight", weight}});
      table.add({std::string(name), is_named ? decimal_text(value, 3) : "",
                 is_named ? decimal_text(weight, 4) : "", decimal_text(value * weight, 3),
                 std::string(help)});
    }
    if (context.json) {
      print_json(context.out,
                 {{"game", loaded.spec},
                  {"weights", loaded.weights_name(weights_source)},
                  {"seat", seat},
                  {"score", score},
                  {"phase", or_null(is_tapered ? progress_label(layout, progress) : "")},
                  {"phases", phases_json(layout, weights.values)},
                  {"features", rows}});
    } else {
      context.out << fmt::format(
          "{0}\nA value is seat {1}'s less its opponents'. The weights are {3}.\n{4}Seat {1}'s "
          "expected result: {2}\n",
          table.text(), seat, score_text(score, is_over), loaded.weights_name(weights_source),
          is_tapered ? phase_blend_text(layout, progress) : "");
    }
  }
};

}  // namespace

Command eval_command() {
  return make_command<Eval>("eval", "Evaluate a position, feature by feature",
                            "eval othello --moves \"f5 d6 c3\" --weights untuned");
}

}  // namespace ludolab::cli
