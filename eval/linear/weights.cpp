#include "ludolab/eval/linear/weights.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/eval/linear/phase_labels.hpp"
#include "ludolab/eval/linear/table_code.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/random.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"
#include "ludolab/util/toml_file.hpp"

namespace ludolab {
namespace {

constexpr std::string_view kFormatName = "ludolab-weights";
constexpr std::size_t kMaxFileBytes = 16 << 20;
constexpr double kLargestWeight = WeightsFormat::kLargestWeight;

/// Reads one number for all of the row's phases, or a list with one for each.
[[gnu::cold]] void read_row(std::string_view name, const toml::node& node, std::span<double> row) {
  const toml::array* const list = node.as_array();
  if (list != nullptr && list->size() != row.size()) {
    throw InputError(fmt::format("{} has {}, and the game has {}", name,
                                 count_of(std::ssize(*list), "weight"),
                                 count_of(std::ssize(row), "phase")));
  }
  for (std::size_t phase = 0; phase < row.size(); ++phase) {
    const toml::node& number = list != nullptr ? (*list)[phase] : node;
    row[phase] = number.is_number() ? number.value_or(HUGE_VAL) : HUGE_VAL;
    if (std::isnan(row[phase]) || std::abs(row[phase]) > kLargestWeight) {
      throw InputError(
          fmt::format("the weight of {} must be a number within {} of 0", name, kLargestWeight));
    }
  }
}

[[gnu::cold]] void read_coded_table(const WeightLayout& layout, std::string_view name,
                                    const toml::node& node, std::span<double> values) {
  const auto table = std::ranges::find(layout.tables, name, &FeatureTable::name);
  if (table == layout.tables.end()) {
    throw InputError(fmt::format("the game has no table {}; {}", quote(name),
                                 suggest(name, names_of(layout.tables))));
  }
  with_context(fmt::format("the table {} is damaged", name), [&] {
    decode_table(
        node.value_or(std::string_view()), layout.phases,
        values.subspan(layout.first_row(*table) * layout.phases, table->size * layout.phases));
  });
}

template <class Read>
void for_each_key(const toml::table& table, Read read) {
  for (const auto& [name, node] : table) {
    try {
      read(name.str(), node);
    } catch (const InputError& error) {
      throw InputError(at_line(name.source(), error.what()));
    }
  }
}

[[gnu::cold]] Calibration read_calibration(const toml::node& node) {
  const toml::table* const table = node.as_table();
  if (table == nullptr) {
    throw InputError(
        at_line(node.source(), "calibration is a table, with slopes, offsets and growth"));
  }
  check_keys(*table, std::vector<std::string>{"slopes", "offsets", "growth"});
  Calibration calibration;
  for_each_key(*table, [&](std::string_view name, const toml::node& numbers) {
    if (name == "growth") {
      calibration.growth = numbers.value_or(HUGE_VAL);
      if (std::isnan(calibration.growth) ||
          std::abs(calibration.growth) > Calibration::kLargestGrowth) {
        throw InputError(
            fmt::format("growth is a number within {} of 0", Calibration::kLargestGrowth));
      }
      return;
    }
    const bool is_slope = name == "slopes";
    const std::span<double> row = is_slope ? calibration.slopes : calibration.offsets;
    const double least = is_slope ? Calibration::kLeastSlope : -Calibration::kLargestNumber;
    const toml::array* const list = numbers.as_array();
    for (std::size_t knot = 0; knot < row.size(); ++knot) {
      row[knot] = list != nullptr && list->size() == row.size() ? (*list)[knot].value_or(HUGE_VAL)
                                                                : HUGE_VAL;
      if (std::isnan(row[knot]) || row[knot] < least || row[knot] > Calibration::kLargestNumber) {
        throw InputError(fmt::format("{} is a list of {} numbers from {} to {}", name, row.size(),
                                     least, Calibration::kLargestNumber));
      }
    }
  });
  return calibration;
}

}  // namespace

[[gnu::cold]] Weights parse_linear_header(std::string_view text) {
  const std::vector<std::string> keys = {"game", "origin", "calibration"};
  const toml::table head = parse_toml(text.substr(0, text.rfind("\n[weights]")), kFormatName,
                                      WeightsFormat::kVersion, keys);
  return {.game = head["game"].value_or(""),
          .origin = head["origin"].value_or(""),
          .calibration = head.contains("calibration") ? read_calibration(*head.get("calibration"))
                                                      : Calibration()};
}

void check_same_game(const std::string& made_for, const std::string& game) {
  if (Spec::parse(made_for).name != Spec::parse(game).name) {
    throw InputError(fmt::format("it is for the game {}, not {}", quote(made_for), game));
  }
}

WeightsFormat::WeightsFormat(std::string game, const WeightLayout& layout, BaseFinder find_base)
    : game_(std::move(game)), layout_(layout), find_base_(std::move(find_base)) {}

[[gnu::cold]] Weights WeightsFormat::untuned() const {
  Weights weights{game_, std::string(kUntunedOrigin), {}};
  for (const Feature& feature : layout_.named) {
    weights.values.push_back(feature.untuned);
  }
  return weights;
}

[[gnu::cold]] std::size_t WeightsFormat::index_of(std::string_view feature) const {
  const auto found = std::ranges::find(layout_.named, feature, &Feature::name);
  if (found == layout_.named.end()) {
    throw InputError(fmt::format("{} has no feature {}; {}", Spec::parse(game_).name,
                                 quote(feature), suggest(feature, names_of(layout_.named))));
  }
  return found - layout_.named.begin();
}

[[gnu::cold]] std::vector<std::size_t> WeightsFormat::rows_of(std::string_view name) const {
  const auto table = std::ranges::find(layout_.tables, name, &FeatureTable::name);
  if (table == layout_.tables.end()) {
    if (std::ranges::count(layout_.named, name, &Feature::name) > 0) {
      return {index_of(name)};
    }
    std::vector<std::string> names = names_of(layout_.named);
    std::ranges::copy(names_of(layout_.tables), std::back_inserter(names));
    throw InputError(fmt::format("{} has no feature or table {}; {}", Spec::parse(game_).name,
                                 quote(name), suggest(name, names)));
  }
  std::vector<std::size_t> rows(table->size);
  std::iota(rows.begin(), rows.end(), layout_.first_row(*table));
  return rows;
}

[[gnu::cold]] Weights WeightsFormat::parse(std::string_view text, std::string_view source) const
    try {
  const std::vector<std::string> keys = {"game",    "origin",      "base",
                                         "weights", "calibration", "tables"};
  const toml::table file = parse_toml(text, kFormatName, kVersion, keys);
  Weights weights{file["game"].value_or(""), file["origin"].value_or("")};
  check_same_game(weights.game, game_);
  const toml::table* const named = file["weights"].as_table();
  const toml::table* const tables = file["tables"].as_table();
  if (named == nullptr || (tables == nullptr && file.contains("tables"))) {
    throw InputError(fmt::format("it lacks a [{}] table", named == nullptr ? "weights" : "tables"));
  }
  if (const toml::node* const base = file.get("base")) {
    const Weights found = with_context(at_line(base->source(), "base"), [&] {
      return find_base_ ? find_base_(word_of("base", *base))
                        : throw InputError("these weights must stand alone");
    });
    weights.values = found.values;
    weights.calibration = found.calibration;
  } else {
    weights.values.resize(layout_.named.size());
  }
  if (const toml::node* const calibration = file.get("calibration")) {
    weights.calibration = read_calibration(*calibration);
  }
  const bool is_full =
      tables != nullptr || !layout_.is_plain(weights.values) ||
      std::any_of(named->begin(), named->end(), [](auto key) { return key.second.is_array(); });
  const std::size_t phases = is_full ? layout_.phases : 1;
  if (is_full) {
    weights.values = layout_.full(weights.values);
  }
  for_each_key(*named, [&](std::string_view name, const toml::node& node) {
    read_row(name, node, std::span(weights.values).subspan(index_of(name) * phases, phases));
  });
  if (tables != nullptr) {
    for_each_key(*tables, [&](std::string_view name, const toml::node& node) {
      read_coded_table(layout_, name, node, weights.values);
    });
  }
  return weights;
} catch (const InputError& error) {
  throw InputError(fmt::format("weights file {}: {}", quote(source), error.what()));
}

Weights WeightsFormat::read(const std::string& path) const {
  return parse(read_text_file(path, kMaxFileBytes), path);
}

[[gnu::cold]] std::string WeightsFormat::text(const Weights& weights) const {
  const std::span<const double> values = weights.values;
  const bool is_plain = layout_.is_plain(values);
  const std::size_t phases = is_plain ? 1 : layout_.phases;
  // A file has the oldest version that can hold it, so that earlier releases read what they can.
  const int uncalibrated_version = is_plain ? 1 : 2;
  std::string text =
      fmt::format("format = \"{}\"\nversion = {}\ngame = {}\norigin = {}\n", kFormatName,
                  weights.calibration.is_identity() ? uncalibrated_version : kVersion,
                  toml_string(weights.game), toml_string(weights.origin));
  if (!weights.calibration.is_identity()) {
    text += fmt::format("\n[calibration]\nslopes = [{}]\noffsets = [{}]\ngrowth = {}\n",
                        join(weights.calibration.slopes, ", "),
                        join(weights.calibration.offsets, ", "), weights.calibration.growth);
  }
  text += "\n[weights]\n";
  if (phases > 1) {
    text +=
        fmt::format("# A list has a weight for each phase: [{}]\n# {}\n",
                    join(phase_labels(layout_, layout_.phases), ", "), phases_sentence(layout_));
  }
  const std::span<const double> errors = weights.standard_errors;
  if (!errors.empty()) {
    text +=
        "# Below each fitted weight is its standard error, clustered by game.\n"
        "# It is inf where these games do not determine the weight.\n";
  }
  for (std::size_t index = 0; index < layout_.named.size(); ++index) {
    const Feature& feature = layout_.named[index];
    const auto row = values.subspan(index * phases, phases);
    const std::string setting = std::ranges::count(row, row.front()) == std::ssize(row)
                                    ? fmt::format("{} = {}", feature.name, row.front())
                                    : fmt::format("{} = [{}]", feature.name, join(row, ", "));
    text += fmt::format("{:<32}  # {}\n", setting, feature.help);
    if (!errors.empty() && errors[index * phases] > 0) {
      text += fmt::format("#{:>{}} {}\n", "±", feature.name.size() + 1,
                          join(errors.subspan(index * phases, phases), ", ", "{:.2g}"));
    }
  }

  if (!is_plain) {
    text +=
        "\n[tables]\n# These are packed. 'ludolab weights GAME --weights FILE --table NAME' prints "
        "one.\n";
    for (const FeatureTable& table : layout_.tables) {
      const auto rows = values.subspan(layout_.first_row(table) * phases, table.size * phases);
      text += fmt::format("# {}\n{} = '''\n{}'''\n", table.help, table.name,
                          encode_table(rows, layout_.phases));
    }
  }
  return text;
}

std::vector<double> WeightsFormat::rounded(std::vector<double> values,
                                           std::span<const double> start) const {
  for (std::size_t index = 0; index < values.size(); ++index) {
    double& value = values[index];
    if (value != start[index]) {
      value = std::clamp(value, -kLargestWeight, kLargestWeight);
      value = index < layout_.named.size() * layout_.phases
                  ? parse_real(fmt::format("{:.5g}", value)).value_or(0)
                  : round_for_a_table(value);
    }
  }
  return values;
}

std::uint64_t WeightsFormat::hash(const Weights& weights) const {
  std::uint64_t sum = hash_text(Spec::parse(game_).name);
  const auto add = [&](std::string_view name, std::size_t first, std::size_t count) {
    const std::uint64_t key = hash_text(name);
    for (std::size_t index = 0; index < count; ++index) {
      if (const double value = weights.values[first + index]; value != 0) {
        sum += combine(key + mix(index + count - 1), std::bit_cast<std::uint64_t>(value));
      }
    }
  };
  const bool is_plain = layout_.is_plain(weights.values);
  const std::size_t phases = is_plain ? 1 : layout_.phases;
  for (std::size_t index = 0; index < std::min(layout_.named.size(), weights.values.size());
       ++index) {
    add(layout_.named[index].name, index * phases, phases);
  }
  for (const FeatureTable& table : layout_.tables.first(is_plain ? 0 : layout_.tables.size())) {
    add(table.name, layout_.first_row(table) * phases, table.size * phases);
  }
  if (!weights.calibration.is_identity()) {
    sum = combine(sum, std::bit_cast<std::uint64_t>(weights.calibration.growth));
    for (const auto& row : {weights.calibration.slopes, weights.calibration.offsets}) {
      for (const double value : row) {
        sum = combine(sum, std::bit_cast<std::uint64_t>(value));
      }
    }
  }
  return sum;
}

}  // namespace ludolab
