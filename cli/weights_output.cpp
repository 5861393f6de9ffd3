#include "ludolab/cli/weights_output.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "ludolab/cli/table.hpp"
#include "ludolab/eval/linear/phase_labels.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

std::string weight_text(double weight) { return decimal_text(weight, 4); }

std::string weight_error_text(double error) {
  return "±" + (std::isfinite(error) ? weight_text(error) : "?");
}

/// Returns `cells`, followed by a feature's number for each phase.
Table::Row with_numbers(Table::Row cells, std::span<const double> numbers, std::size_t feature,
                        std::size_t phases, std::string (*text_of)(double) = weight_text) {
  for (const double number : numbers.subspan(feature * phases, phases)) {
    cells.push_back(text_of(number));
  }
  return cells;
}

Table::Row with_phase_labels(Table::Row cells, const WeightLayout& layout, int phases) {
  std::ranges::copy(phase_labels(layout, phases), std::back_inserter(cells));
  return cells;
}

bool has_errors(const Weights& weights, std::size_t feature, std::size_t phases) {
  return !weights.standard_errors.empty() && weights.standard_errors[feature * phases] > 0;
}

std::string plain_changes_table(const WeightLayout& layout, std::span<const double> before,
                                const Weights& after) {
  Table table("<>>>", {"feature", "before", "after"});
  for (std::size_t index = 0; index < layout.named.size(); ++index) {
    const Table::Row row = with_numbers(
        {std::string(layout.named[index].name), weight_text(layout.weight(before, index, 0))},
        after.values, index, 1);
    table.add(has_errors(after, index, 1)
                  ? with_numbers(row, after.standard_errors, index, 1, weight_error_text)
                  : row);
  }
  return table.text();
}

/// Plain weights from before take a column, and full ones a line above each feature's new ones.
std::string tapered_changes_table(const WeightLayout& layout, std::span<const double> before,
                                  const Weights& after) {
  const auto phases = static_cast<std::size_t>(layout.phases);
  const bool was_plain = layout.is_plain(before);
  Table table('<' + std::string(1 + phases, '>'),
              with_phase_labels({"feature", was_plain ? "before" : ""}, layout, layout.phases));
  for (std::size_t index = 0; index < layout.named.size(); ++index) {
    const std::string name(layout.named[index].name);
    if (was_plain) {
      table.add(with_numbers({name, weight_text(layout.weight(before, index, 0))}, after.values,
                             index, phases));
    } else {
      table.add(with_numbers({name, "before"}, before, index, phases));
      table.add(with_numbers({"", "after"}, after.values, index, phases));
    }
    if (has_errors(after, index, phases)) {
      table.add(with_numbers({"", ""}, after.standard_errors, index, phases, weight_error_text));
    }
  }
  return table.text() + paragraph(phases_sentence(layout));
}

}  // namespace

std::string paragraph(std::string_view text) { return wrap(text, kTextWidth) + '\n'; }

std::string decimal_text(double number, int decimals, bool has_plus) {
  std::string digits = fmt::format("{:.{}f}", std::abs(number), decimals);
  if (digits.find_first_not_of("0.") == std::string::npos) {
    return digits;
  }
  return number < 0 ? '-' + digits : (has_plus ? "+" : "") + digits;
}

Json phases_json(const WeightLayout& layout, std::span<const double> weights) {
  Json list = Json::array();
  for (int phase = 0; !layout.is_plain(weights) && phase < layout.phases; ++phase) {
    const double progress = progress_of_phase(layout, phase);
    list.push_back({{"label", progress_label(layout, progress)},
                    {"progress", progress},
                    {"at", phase_measure(layout, progress)}});
  }
  return list;
}

Json features_json(const WeightLayout& layout, const Weights& weights) {
  const auto phases = static_cast<std::size_t>(layout.phases_of(weights.values));
  Json list = Json::array();
  for (std::size_t index = 0; !weights.values.empty() && index < layout.named.size(); ++index) {
    const auto row_of = [&](std::span<const double> numbers) {
      return Json(numbers.subspan(index * phases, phases));
    };
    list.push_back({{"name", layout.named[index].name},
                    {"meaning", layout.named[index].help},
                    {"weights", row_of(weights.values)}});
    if (!weights.standard_errors.empty()) {
      list.back()["standard_errors"] =
          has_errors(weights, index, phases) ? row_of(weights.standard_errors) : Json();
    }
  }
  return list;
}

std::string features_text(const WeightLayout& layout, std::span<const double> weights) {
  const int phases = layout.phases_of(weights);
  Table::Row header = with_phase_labels({"feature"}, layout, phases);
  header.emplace_back("meaning");
  Table table('<' + std::string(phases, '>') + '<', header);
  for (std::size_t index = 0; index < layout.named.size(); ++index) {
    Table::Row row = with_numbers({std::string(layout.named[index].name)}, weights, index, phases);
    row.emplace_back(layout.named[index].help);
    table.add(row);
  }
  return table.text() + (phases > 1 ? paragraph(phases_sentence(layout)) : "");
}

lab::DataTable features_table(const WeightLayout& layout, const Weights& weights) {
  const auto phases = static_cast<std::size_t>(layout.phases_of(weights.values));
  lab::DataTable table{with_phase_labels({"feature"}, layout, layout.phases_of(weights.values))};
  for (std::size_t feature = 0; feature < layout.named.size(); ++feature) {
    auto& row = table.rows.emplace_back();
    row.push_back({std::string(layout.named[feature].name)});
    for (std::size_t index = feature * phases; index < (feature + 1) * phases; ++index) {
      lab::DataTable::Entry entry{weight_text(weights.values[index]),
                                  {{"", weights.values[index]}}};
      if (!weights.standard_errors.empty()) {
        const double error = weights.standard_errors[index];
        entry.text += error > 0 ? ' ' + weight_error_text(error) : "";
        entry.numbers.push_back({"_standard_error", error > 0 ? error : NAN});
        entry.numbers.push_back({"_undetermined", std::isinf(error) ? 1.0 : 0.0});
      }
      row.push_back(entry);
    }
  }
  return table;
}

std::string before_and_after_text(const WeightLayout& layout, std::span<const double> before,
                                  const Weights& after) {
  return layout.is_plain(after.values) ? plain_changes_table(layout, before, after)
                                       : tapered_changes_table(layout, before, after);
}

std::string phase_blend_text(const WeightLayout& layout, double progress) {
  const auto [phase, late] = PhaseBlend::at(progress, layout.phases);
  const std::vector<std::string> labels = phase_labels(layout, layout.phases);
  const auto percent = std::lround(100 * late);
  const std::string blend =
      percent % 100 == 0 ? "those for " + labels[percent == 0 ? phase : phase + 1]
                         : fmt::format("{}% those for {} and {}% those for {}", 100 - percent,
                                       labels[phase], percent, labels[phase + 1]);
  return paragraph(fmt::format("Phases go by {}. At {}, the weights are {}.", layout.scale.meaning,
                               progress_label(layout, progress), blend));
}

}  // namespace ludolab::cli
