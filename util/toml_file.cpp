#include "ludolab/util/toml_file.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr std::ptrdiff_t kMaxDotsInALine = 200;

std::string_view advice_on(const toml::parse_error& error) {
  const auto says = [&](std::string_view words) {
    return error.description().find(words) != std::string_view::npos;
  };
  if (says("escape sequence") || says("backslashes")) {
    return "; text with backslashes goes between single quotes, or ''' for several lines";
  }
  return says("determine value type") ? "; text goes between straight quotes" : "";
}

toml::table parse_any_toml(std::string_view text) {
  // toml++ limits the nesting of values but not of dotted keys, which would overflow the stack.
  for (const std::string_view line : split(text, '\n')) {
    if (std::ranges::count(line, '.') > kMaxDotsInALine) {
      throw InputError(fmt::format("a line has more than {} dots", kMaxDotsInALine));
    }
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(at_line(error.source(), error.description()).append(advice_on(error)));
  }
}

}  // namespace

std::string at_line(const toml::source_region& place, std::string_view cause) {
  return fmt::format("line {}: {}", place.begin.line, cause);
}

toml::table parse_toml(std::string_view text, std::string_view format, int newest_version) {
  toml::table file = parse_any_toml(text);
  if (file["format"].value<std::string_view>() != format) {
    throw InputError(fmt::format("it lacks the line format = \"{}\"", format));
  }
  const auto version = file["version"].value_exact<std::int64_t>().value_or(0);
  if (version < 1 && file.contains("version")) {
    throw InputError(at_line(file.get("version")->source(),
                             "the version is a whole number from 1, without quotes"));
  }
  if (version < 1) {
    throw InputError(fmt::format("it lacks a version, such as version = {}", newest_version));
  }
  if (version > newest_version) {
    throw InputError(fmt::format("it has version {}, and this ludolab reads up to version {}",
                                 version, newest_version));
  }
  return file;
}

toml::table parse_toml(std::string_view text, std::string_view format, int newest_version,
                       std::span<const std::string> keys) {
  toml::table file = parse_toml(text, format, newest_version);
  std::vector<std::string> all(keys.begin(), keys.end());
  all.insert(all.end(), {"format", "version"});
  check_keys(file, all);
  return file;
}

void check_keys(const toml::table& table, std::span<const std::string> keys) {
  for (const auto& [key, value] : table) {
    if (std::ranges::count(keys, key.str()) == 0) {
      throw InputError(at_line(
          key.source(),
          fmt::format("{} is not a key here; {}", quote(key.str()), suggest(key.str(), keys))));
    }
  }
}

std::string word_of(std::string_view key, const toml::node& node) {
  if (const auto text = node.value_exact<std::string>()) {
    return *text;
  }
  if (node.is_boolean()) {
    return fmt::format("{}", node.value_or(false));
  }
  if (node.is_number()) {
    return node.is_integer() ? fmt::format("{}", node.value_or<std::int64_t>(0))
                             : fmt::format("{}", node.value_or(0.0));
  }
  throw InputError(fmt::format("{} takes text or a number", quote(key)));
}

std::vector<std::string> words_of(std::string_view key, const toml::node& node) {
  if (!node.is_array()) {
    return {word_of(key, node)};
  }
  std::vector<std::string> words;
  for (const toml::node& item : *node.as_array()) {
    words.push_back(word_of(key, item));
  }
  if (words.empty()) {
    throw InputError(fmt::format("the list for {} is empty", quote(key)));
  }
  return words;
}

std::string toml_string(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(
      toml::value(std::string(text)),
      toml::format_flags::allow_unicode_strings | toml::format_flags::allow_multi_line_strings);
  return out.str();
}

}  // namespace ludolab
