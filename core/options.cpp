#include "ludolab/core/options.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/core/word_file.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr double kShortestMilliseconds = 0.001;
constexpr double kLongestMilliseconds = 24 * 3600e3;

std::optional<double> parse_milliseconds(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 5> kUnits = {
      {{"us", 0.001}, {"ms", 1}, {"s", 1e3}, {"min", 60e3}, {"h", 3600e3}}};
  for (const auto& [unit, milliseconds] : kUnits) {
    if (text.ends_with(unit)) {
      const auto count = parse_real(trim(text.substr(0, text.size() - unit.size())));
      return count ? std::optional(*count * milliseconds) : std::nullopt;
    }
  }
  return std::nullopt;
}

std::optional<std::string> parse_flag(std::string_view word) {
  if (word == "true" || word == "on" || word == "yes" || word == "1") {
    return "true";
  }
  if (word == "false" || word == "off" || word == "no" || word == "0") {
    return "false";
  }
  return std::nullopt;
}

template <class Number>
std::optional<std::string> text_if_within(std::optional<Number> number,
                                          Option::Range<Number> range) {
  if (!number || *number < range.min || *number > range.max) {
    return std::nullopt;
  }
  return fmt::format("{}", *number);
}

template <class Value>
Value of_declared_type(std::optional<Value> value, std::string_view name) {
  if (!value) {
    throw std::logic_error(fmt::format("option '{}' is read as a type that it is not", name));
  }
  return *value;
}

}  // namespace

std::optional<Seconds> parse_duration(std::string_view text) {
  const auto milliseconds = parse_milliseconds(lowercase(trim(text)));
  return milliseconds ? std::optional(Seconds(*milliseconds / 1e3)) : std::nullopt;
}

Option::Option(Type type, std::string name, std::string help)
    : type_(type), name_(std::move(name)), help_(std::move(help)) {}

Option Option::integer(std::string name, Range<std::int64_t> range,
                       std::optional<std::int64_t> fallback, std::string help) {
  Option option(Type::kInteger, std::move(name), std::move(help));
  option.integers_ = range;
  return fallback ? option.with_default(fmt::format("{}", *fallback)) : option;
}

Option Option::real(std::string name, Range<double> range, double fallback, std::string help) {
  Option option(Type::kReal, std::move(name), std::move(help));
  option.reals_ = range;
  return option.with_default(fmt::format("{}", fallback));
}

Option Option::duration(std::string name, std::string help) {
  return {Type::kDuration, std::move(name), std::move(help)};
}

Option Option::flag(std::string name, bool fallback, std::string help) {
  Option option(Type::kFlag, std::move(name), std::move(help));
  option.words_ = {"false", "true"};
  return option.with_default(fmt::format("{}", fallback));
}

Option Option::choice(std::string name, std::vector<std::string> words, std::string fallback,
                      std::string help) {
  Option option(Type::kChoice, std::move(name), std::move(help));
  option.words_ = std::move(words);
  option.fallback_ = std::move(fallback);
  return option;
}

Option Option::text(std::string name, std::optional<std::string> fallback, std::string help) {
  Option option(Type::kText, std::move(name), std::move(help));
  option.fallback_ = std::move(fallback);
  return option;
}

Option Option::or_word(std::string word) const {
  Option option = *this;
  option.words_.push_back(std::move(word));
  return option;
}

Option Option::or_file() const {
  Option option = *this;
  option.takes_a_file_ = true;
  return option;
}

Option Option::with_default(std::string_view value) const {
  Option option = *this;
  option.fallback_ = canonical(value);
  return option;
}

std::string Option::accepted() const {
  std::vector<std::string> parts = words_;
  if (type_ == Type::kInteger) {
    parts.insert(parts.begin(), fmt::format("{} to {}", integers_.min, integers_.max));
  } else if (type_ == Type::kReal) {
    parts.insert(parts.begin(), fmt::format("{} to {}", reals_.min, reals_.max));
  } else if (type_ == Type::kDuration) {
    parts.insert(parts.begin(), "1us to 24h, with a unit");
  } else if (type_ == Type::kText) {
    parts.emplace_back("text");
  }
  if (takes_a_file_) {
    parts.emplace_back("or a file");
  }
  return join(parts, ", ");
}

std::optional<std::string> Option::try_canonical(std::string_view value) const {
  const std::string word = lowercase(trim(value));
  for (const std::string& choice : words_) {
    if (equal_ignoring_case(choice, word)) {
      return choice;
    }
  }
  switch (type_) {
    case Type::kInteger:
      return text_if_within(parse_integer(word), integers_);
    case Type::kReal:
      return text_if_within(parse_real(word), reals_);
    case Type::kDuration: {
      const auto number =
          text_if_within(parse_milliseconds(word), {kShortestMilliseconds, kLongestMilliseconds});
      return number ? std::optional(*number + "ms") : std::nullopt;
    }
    case Type::kFlag:
      return parse_flag(word);
    case Type::kText:
      return !word.empty() && is_printable(value) ? std::optional<std::string>(value)
                                                  : std::nullopt;
    case Type::kChoice:
      break;
  }
  return std::nullopt;
}

std::string Option::canonical(std::string_view value, std::string_view folder) const {
  if (auto text = try_canonical(value)) {
    return *std::move(text);
  }
  if (takes_a_file_ && !trim(value).empty() && is_printable(value)) {
    return with_context(fmt::format("{} takes {}", name_, accepted()),
                        [&] { return pack_word_file(trim(value), folder); });
  }
  std::string cause = "it takes " + accepted();
  if (type_ == Type::kChoice || type_ == Type::kFlag) {
    cause = suggest(value, words_);
  } else if (type_ == Type::kInteger) {
    cause = "it takes a whole number, " + accepted();
  } else if (type_ == Type::kDuration) {
    cause = parse_real(trim(value)) > 0.0
                ? fmt::format("it needs a unit, as in {0}ms or {0}s", printable(trim(value)))
                : fmt::format("it takes {}{}1us to 24h, with a unit, such as 50ms or 2s",
                              join(words_, ", "), words_.empty() ? "" : ", or ");
  } else if (type_ == Type::kText) {
    cause = "it takes UTF-8 text that is not empty and has no control characters";
  }
  throw InputError(fmt::format("{} is not a value for {}; {}", quote(value), name_, cause));
}

const Option& find_option(std::span<const Option> options, std::string_view name,
                          std::string_view owner) {
  std::vector<std::string> names;
  for (const Option& option : options) {
    if (equal_ignoring_case(option.name(), name)) {
      return option;
    }
    names.push_back(option.name());
  }
  throw InputError(
      fmt::format("{} has no option {}; {}", owner, quote(name), suggest(name, names)));
}

Options::Options(std::string owner, std::vector<Option> declared)
    : owner_(std::move(owner)), declared_(std::move(declared)) {}

Option& Options::declaration(std::string_view name) {
  return declared_[&find_option(declared_, name, owner_) - declared_.data()];
}

void Options::set(std::string_view name, std::string_view value, std::string_view folder) {
  const Option& option = declaration(name);
  with_context(owner_, [&] {
    if (!given_.emplace(option.name(), option.canonical(value, folder)).second) {
      throw InputError(fmt::format("option {} is given twice", quote(name)));
    }
  });
}

void Options::set_default(std::string_view name, std::string_view value) {
  Option& option = declaration(name);
  option = option.with_default(value);
}

const std::string* Options::find(std::string_view name) const {
  if (const auto given = given_.find(name); given != given_.end()) {
    return &given->second;
  }
  const auto option = std::ranges::find(declared_, name, &Option::name);
  if (option == declared_.end()) {
    return nullptr;
  }
  const std::optional<std::string>& fallback = option->fallback();
  return fallback ? &*fallback : nullptr;
}

bool Options::has(std::string_view name) const { return find(name) != nullptr; }

const std::string& Options::text(std::string_view name) const {
  const std::string* value = find(name);
  if (value == nullptr) {
    throw std::logic_error(fmt::format("{} has no value for option '{}'", owner_, name));
  }
  return *value;
}

std::int64_t Options::integer(std::string_view name) const {
  return of_declared_type(parse_integer(text(name)), name);
}

double Options::real(std::string_view name) const {
  return of_declared_type(parse_real(text(name)), name);
}

bool Options::flag(std::string_view name) const {
  return of_declared_type(parse_flag(text(name)), name) == "true";
}

Seconds Options::duration(std::string_view name) const {
  return of_declared_type(parse_duration(text(name)), name);
}

std::string Options::spec(bool with_defaults) const {
  Spec spec{owner_, {}};
  for (const Option& option : declared_) {
    const std::string* value = find(option.name());
    if (value != nullptr && (with_defaults || *value != option.fallback())) {
      spec.settings.push_back({option.name(), *value});
    }
  }
  return (with_defaults ? spec : spec.brief()).text();
}

std::string Options::short_spec() const { return spec(false); }

std::string Options::full_spec() const { return spec(true); }

}  // namespace ludolab
