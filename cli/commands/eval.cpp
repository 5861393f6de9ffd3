#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"

namespace ludolab::cli {
namespace {

/// A seat's features less the mean of the other seats'. A finished game has none.
std::vector<double> feature_leads(const LoadedGame& game, const Line& line, Seat seat) {
  std::vector<double> leads(game.features->declared().size());
  const int seats = game.rules->seats();
  for (Seat other = 0; other < seats && line.to_move() != kNobody; ++other) {
    game.features->accumulate(line.state(), other, other == seat ? 1 : -1.0 / (seats - 1), leads);
  }
  return leads;
}

struct Eval : PositionArgs {
  std::string weights_source = "default";

  Flags flags() {
    return position_flags(
        {text_flag("--weights", "W", weights_source, "a file, 'default' or 'untuned'")});
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const Line line = line_in(loaded);
    const std::vector<double> weights = loaded.weights(weights_source).values;
    const Seat seat = std::max(line.to_move(), 0);
    const double score = line.to_move() == kNobody
                             ? line.outcome().share(seat, loaded.rules->seats())
                             : expected_result(*loaded.rules, *loaded.features->evaluator(weights),
                                               line.state(), seat);
    const std::vector<double> values = feature_leads(loaded, line, seat);

    Json rows = Json::array();
    Table table("<>>><", {"feature", "value", "weight", "product", "meaning"});
    for (std::size_t index = 0; index < values.size(); ++index) {
      const Feature& feature = loaded.features->declared()[index];
      rows.push_back(
          {{"name", feature.name}, {"value", values[index]}, {"weight", weights[index]}});
      table.add({std::string(feature.name), fmt::format("{:.3f}", values[index]),
                 fmt::format("{:.4f}", weights[index]),
                 fmt::format("{:.3f}", values[index] * weights[index] + 0.0),
                 std::string(feature.help)});
    }
    if (context.json) {
      print_json(context.out,
                 {{"game", loaded.spec}, {"seat", seat}, {"score", score}, {"features", rows}});
    } else {
      context.out << fmt::format(
          "{0}\nA value is seat {1}'s less its opponents'. Seat {1}'s expected result: {2:.3f}\n",
          table.text(), seat, score);
    }
  }
};

}  // namespace

Command eval_command() {
  return make_command<Eval>("eval", "Evaluate a position, feature by feature",
                            "eval othello --moves \"f5 d6 c3\" --weights untuned");
}

}  // namespace ludolab::cli
