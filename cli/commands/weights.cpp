#include <algorithm>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/command.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/cli/table_export.hpp"
#include "ludolab/cli/weight_table_view.hpp"
#include "ludolab/cli/weights_output.hpp"
#include "ludolab/eval/linear/phase_labels.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::cli {
namespace {

/// Plain weights have no tables.
std::span<const FeatureTable> tables_in(const WeightLayout& layout, const Weights& weights) {
  return layout.tables.first(layout.is_plain(weights.values) ? 0 : layout.tables.size());
}

std::string tables_overview(const WeightLayout& layout, const Weights& weights) {
  if (tables_in(layout, weights).empty()) {
    return "";
  }
  Table overview("<>>><", {"table", "entries", "lowest", "highest", "meaning"});
  for (const FeatureTable& table : layout.tables) {
    const auto [lowest, highest] = std::ranges::minmax(
        std::span(weights.values)
            .subspan(layout.first_row(table) * layout.phases, table.size * layout.phases));
    overview.add({std::string(table.name), std::to_string(table.size), decimal_text(lowest, 3),
                  decimal_text(highest, 3), std::string(table.help)});
  }
  return '\n' + overview.text() + "--table NAME prints a table.\n";
}

struct ShowWeights {
  std::string game;
  std::string source{kDefaultLinearWeights};
  std::vector<std::string> tables;
  std::optional<std::size_t> top;
  std::optional<std::string> export_path;

  Flags flags() {
    constexpr std::int64_t kMostEntries = 10'000'000;
    return {game_flag(game),
            text_flag("--weights", "W", source,
                      fmt::format("{} (default: default:linear)", kWeightsHelp)),
            list_flag("--table", "NAME", tables, "tables to print, entry by entry"),
            number_flag("--top", {1, kMostEntries}, top,
                        "list a table's N highest and N lowest entries"),
            export_flag(export_path)};
  }

  void check_flags() const {
    if (top && tables.empty()) {
      throw InputError("--top needs --table");
    }
    if (export_path && tables.size() > 1) {
      throw InputError("--export saves one table, and --table names several");
    }
  }

  [[nodiscard]] std::vector<WeightTableView> views(const LoadedGame& loaded,
                                                   const Weights& weights) const {
    const WeightLayout layout = loaded.features->weight_layout();
    const std::span<const FeatureTable> known = tables_in(layout, weights);
    std::vector<WeightTableView> all;
    for (const std::string& name : tables) {
      if (known.empty()) {
        throw InputError(fmt::format("--table needs weights with tables, and {} has none",
                                     quote(loaded.weights_name(source))));
      }
      const auto table = std::ranges::find(known, name, &FeatureTable::name);
      if (table == known.end()) {
        throw InputError(fmt::format("{} has no table {}; {}", loaded.spec, quote(name),
                                     suggest(name, names_of(known))));
      }
      all.emplace_back(*loaded.features, *table, weights.values, top);
    }
    return all;
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const WeightLayout layout = loaded.features->weight_layout();
    const std::string name = loaded.weights_name(source);
    const Weights weights = loaded.weights(name);
    if (weights.network && weights.values.empty()) {
      throw InputError(
          fmt::format("{} is a network without linear weights; --weights default:linear shows the "
                      "best built-in ones",
                      quote(name)));
    }
    const std::vector<WeightTableView> chosen = views(loaded, weights);
    if (export_path) {
      TableExport(*export_path, {})
          .write(chosen.empty() ? features_table(layout, weights) : chosen.front().data_table(),
                 {{"game", loaded.spec}, {"run", ""}, {"weights", name}});
    }
    if (context.json) {
      Json list = Json::array();
      for (const WeightTableView& view : chosen) {
        list.push_back(view.json());
      }
      for (const FeatureTable& table : tables_in(layout, weights)) {
        if (chosen.empty()) {
          list.push_back({{"name", table.name}, {"meaning", table.help}, {"size", table.size}});
        }
      }
      return print_json(context.out, {{"game", loaded.spec},
                                      {"weights", name},
                                      {"origin", weights.origin},
                                      {"network", weights.network != nullptr},
                                      {"phases", phases_json(layout, weights.values)},
                                      {"features", features_json(layout, weights)},
                                      {"tables", list}});
    }
    context.out << fmt::format("{} of {} for {}, in log-odds\n\n",
                               weights.network ? "The linear part" : "The weights", quote(name),
                               loaded.spec);
    for (const WeightTableView& view : chosen) {
      context.out << view.text();
    }
    context.out << (chosen.empty()
                        ? features_text(layout, weights.values) + tables_overview(layout, weights)
                        : paragraph(phases_sentence(layout)));
    if (weights.network) {
      context.out << paragraph(
          "The network's own weights are not shown. 'eval' gives what it adds in a position.");
    } else if (source == kDefaultLinearWeights && !loaded.presets.default_network.empty()) {
      context.out << paragraph(
          fmt::format("These are the best built-in linear weights. The default of agents and of "
                      "'eval' is the network {}.",
                      quote(loaded.weights_name(kDefaultWeights))));
    }
  }
};

}  // namespace

Command weights_command() {
  return make_command<ShowWeights>("weights", "Print linear weights by phase, and their tables",
                                   "weights xiangqi --table cells");
}

}  // namespace ludolab::cli
