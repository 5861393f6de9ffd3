#include "ludolab/eval/weights.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>
#include <utility>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "ludolab/core/error.hpp"
#include "ludolab/core/random.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/core/text.hpp"
#include "ludolab/core/text_file.hpp"

namespace ludolab {
namespace {

constexpr std::string_view kFormatName = "ludolab-weights";
constexpr std::size_t kMaxFileBytes = 1 << 20;
constexpr std::ptrdiff_t kMaxDotsInALine = 200;
constexpr double kLargestWeight = 1e6;

std::string at_line(const toml::source_region& place, std::string_view cause) {
  return fmt::format("line {}: {}", place.begin.line, cause);
}

toml::table parse_toml(std::string_view text) {
  // toml++ limits the nesting of values but not of dotted keys, which would overflow the stack.
  for (const std::string_view line : split(text, '\n')) {
    if (std::ranges::count(line, '.') > kMaxDotsInALine) {
      throw InputError(fmt::format("a line has more than {} dots", kMaxDotsInALine));
    }
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(at_line(error.source(), error.description()));
  }
}

void check_header(const toml::table& file) {
  if (file["format"].value<std::string_view>() != kFormatName) {
    throw InputError(fmt::format("it lacks the line format = \"{}\"", kFormatName));
  }
  const auto version = file["version"].value_exact<std::int64_t>().value_or(0);
  if (version < 1) {
    throw InputError("it lacks a version, such as version = 1");
  }
  if (version > WeightsFormat::kVersion) {
    throw InputError(fmt::format("it has version {}, and this ludolab reads up to version {}",
                                 version, WeightsFormat::kVersion));
  }
  const std::vector<std::string> keys = {"format", "version", "game", "origin", "weights"};
  for (const auto& [key, value] : file) {
    if (std::ranges::count(keys, key.str()) == 0) {
      throw InputError(at_line(key.source(), fmt::format("{} is no key here; {}", quote(key.str()),
                                                         suggest(key.str(), keys))));
    }
  }
}

std::string toml_string(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

}  // namespace

WeightsFormat::WeightsFormat(std::string game, std::span<const Feature> features)
    : game_(std::move(game)), features_(features) {}

Weights WeightsFormat::untuned() const {
  Weights weights{game_, "the starting values", {}};
  for (const Feature& feature : features_) {
    weights.values.push_back(feature.untuned);
  }
  return weights;
}

std::size_t WeightsFormat::index_of(std::string_view feature) const {
  const auto found = std::ranges::find(features_, feature, &Feature::name);
  if (found == features_.end()) {
    throw InputError(fmt::format("{} has no feature {}; {}", Spec::parse(game_).name,
                                 quote(feature), suggest(feature, names_of(features_))));
  }
  return found - features_.begin();
}

Weights WeightsFormat::parse(std::string_view text, std::string_view source) const try {
  const toml::table file = parse_toml(text);
  check_header(file);
  Weights weights{file["game"].value_or(""), file["origin"].value_or(""),
                  std::vector<double>(features_.size())};
  if (Spec::parse(weights.game).name != Spec::parse(game_).name) {
    throw InputError(fmt::format("it is for the game {}, not {}", quote(weights.game), game_));
  }
  const toml::table* const values = file["weights"].as_table();
  if (values == nullptr) {
    throw InputError("it lacks a [weights] table");
  }
  for (const auto& [name, node] : *values) {
    try {
      const double value = node.is_number() ? node.value_or(HUGE_VAL) : HUGE_VAL;
      weights.values[index_of(name.str())] = value;
      if (std::isnan(value) || std::abs(value) > kLargestWeight) {
        throw InputError(fmt::format("the weight of {} must be a number within {} of 0", name.str(),
                                     kLargestWeight));
      }
    } catch (const InputError& error) {
      throw InputError(at_line(name.source(), error.what()));
    }
  }
  return weights;
} catch (const InputError& error) {
  throw InputError(fmt::format("weights file {}: {}", quote(source), error.what()));
}

Weights WeightsFormat::read(const std::filesystem::path& path) const {
  return parse(read_text_file(path, kMaxFileBytes), path.string());
}

std::string WeightsFormat::text(const Weights& weights) const {
  std::string text =
      fmt::format("format = \"{}\"\nversion = {}\ngame = {}\norigin = {}\n\n[weights]\n",
                  kFormatName, kVersion, toml_string(weights.game), toml_string(weights.origin));
  for (std::size_t index = 0; index < features_.size(); ++index) {
    const Feature& feature = features_[index];
    text += fmt::format("{:<32}  # {}\n",
                        fmt::format("{} = {}", feature.name, weights.values[index]), feature.help);
  }
  return text;
}

std::string WeightsFormat::fingerprint(const Weights& weights) const {
  std::uint64_t sum = hash_text(Spec::parse(game_).name);
  for (std::size_t index = 0; index < features_.size(); ++index) {
    if (const double value = weights.values[index]; value != 0) {
      sum += combine(hash_text(features_[index].name), std::bit_cast<std::uint64_t>(value));
    }
  }
  return fmt::format("{:016x}", sum);
}

}  // namespace ludolab
