#include "ludolab/cli/fit_args.hpp"

#include <fmt/core.h>

#include "ludolab/cli/job.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::cli {

Flags FitArgs::flags() {
  return {
      text_flag("--init", "W", init,
                "where to start: a file, 'default', 'shipped:GAME' or 'untuned' (default)"),
      list_flag("--freeze", "FEATURE", frozen, "features or tables that keep their weights"),
      switch_flag("--plain", plain, "fit one weight for each named feature: no tables or phases"),
      real_flag("--ridge", {0.001, 1e6}, ridge,
                fmt::format("the pull of table entries to their start (default: {})",
                            FitSettings().ridge))};
}

void FitArgs::check_flags() const {
  if (plain && ridge) {
    throw InputError("--ridge is for tables, and --plain fits none");
  }
}

void FitArgs::check_shape(const LoadedGame& game, const Weights& weights,
                          std::string_view name) const {
  if (plain && !game.features->weight_layout().is_plain(weights.values)) {
    throw InputError(fmt::format("--plain would lose the tables and phases of {}", quote(name)));
  }
}

Weights FitArgs::initial_weights(const LoadedGame& game) const {
  const std::string source = init.value_or(std::string(kUntunedWeights));
  Weights weights = game.weights(source);
  check_shape(game, weights, source);
  return weights;
}

std::vector<double> FitArgs::shaped(const LoadedGame& game, const Weights& weights) const {
  return plain ? weights.values : game.features->weight_layout().full(weights.values);
}

FitSettings FitArgs::settings(const LoadedGame& game, int threads) const {
  FitSettings settings{.ridge = ridge.value_or(FitSettings().ridge), .threads = threads};
  for (const std::string& name : frozen) {
    std::ranges::copy(game.weights_format().rows_of(name), std::back_inserter(settings.frozen));
  }
  return settings;
}

void check_takes_weights(const Context& context, const LoadedGame& game, const std::string& agent) {
  if (sets_option(agent, "weights")) {
    throw InputError("this command sets the agent's weights; give the first ones with --init");
  }
  if (make_job_player(context, game, agent).weights_hash.empty()) {
    throw InputError(fmt::format("{} has no weights to train", quote(agent)));
  }
}

std::string weights_table(const WeightLayout& layout, std::span<const double> before,
                          std::span<const double> after) {
  const auto phases_of = [&](std::span<const double> weights) {
    return layout.is_plain(weights) ? 1 : layout.phases;
  };
  Table::Row header = {"feature", "before"};
  header.resize(1 + phases_of(before));
  header.emplace_back("after");
  Table table('<' + std::string(phases_of(before) + phases_of(after), '>'), header);
  for (std::size_t row = 0; row < layout.named.size(); ++row) {
    Table::Row cells = {std::string(layout.named[row].name)};
    for (const std::span<const double> weights : {before, after}) {
      for (const double weight : weights.subspan(row * phases_of(weights), phases_of(weights))) {
        cells.push_back(fmt::format("{:.4f}", weight));
      }
    }
    table.add(cells);
  }
  return table.text() + (phases_of(after) > 1 ? "A weight has a column for each phase.\n" : "");
}

}  // namespace ludolab::cli
