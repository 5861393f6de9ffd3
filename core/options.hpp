#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab {

using Seconds = std::chrono::duration<double>;

/// Parses a number with a unit: us, ms, s, min or h.
std::optional<Seconds> parse_duration(std::string_view text);

/// A setting of a game or an agent, declared once: parsing, checks and help all come from this.
class Option {
 public:
  template <class Number>
  struct Range {
    Number min;
    Number max;
  };

  static Option integer(std::string name, Range<std::int64_t> range,
                        std::optional<std::int64_t> fallback, std::string help);
  static Option real(std::string name, Range<double> range, double fallback, std::string help);
  static Option duration(std::string name, std::string help);
  static Option flag(std::string name, bool fallback, std::string help);
  static Option choice(std::string name, std::vector<std::string> words, std::string fallback,
                       std::string help);
  static Option text(std::string name, std::optional<std::string> fallback, std::string help);

  /// Returns a copy that also accepts `word`.
  [[nodiscard]] Option or_word(std::string word) const;
  /// Returns a copy that takes any other value as the path of a word file, and packs that file into
  /// the value.
  [[nodiscard]] Option or_file() const;
  [[nodiscard]] Option with_default(std::string_view value) const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& help() const { return help_; }
  [[nodiscard]] const std::optional<std::string>& fallback() const { return fallback_; }

  [[nodiscard]] bool is_flag() const { return type_ == Type::kFlag; }
  [[nodiscard]] bool is_integer() const { return type_ == Type::kInteger; }

  /// Returns the range, if the option takes whole numbers and nothing else.
  [[nodiscard]] std::optional<Range<std::int64_t>> integer_range() const {
    return type_ == Type::kInteger && words_.empty() ? std::optional(integers_) : std::nullopt;
  }

  /// Describes the accepted values, such as "7 to 29".
  [[nodiscard]] std::string accepted() const;

  /// Returns the canonical spelling of a valid value, and throws an InputError for any other. A
  /// relative path starts from `folder`.
  [[nodiscard]] std::string canonical(std::string_view value, std::string_view folder = {}) const;

 private:
  enum class Type { kInteger, kReal, kDuration, kFlag, kChoice, kText };

  Option(Type type, std::string name, std::string help);
  [[nodiscard]] std::optional<std::string> try_canonical(std::string_view value) const;

  Type type_;
  bool takes_a_file_ = false;
  std::string name_;
  std::string help_;
  std::optional<std::string> fallback_;
  Range<std::int64_t> integers_{};
  Range<double> reals_{};
  std::vector<std::string> words_;
};

/// Ignores letter case. Throws an InputError if `owner` has no such option.
const Option& find_option(std::span<const Option> options, std::string_view name,
                          std::string_view owner);

/// The checked values of one game's or agent's options.
class Options {
 public:
  /// `owner` is the game or the kind of agent.
  Options(std::string owner, std::vector<Option> declared);

  /// Throws an InputError for an unknown name, a wrong value, or an option that is already set.
  void set(std::string_view name, std::string_view value, std::string_view folder = {});

  /// Replaces a default, for one that depends on the game or on other options.
  void set_default(std::string_view name, std::string_view value);

  /// Whether the option is declared, and is set or has a default.
  [[nodiscard]] bool has(std::string_view name) const;

  [[nodiscard]] const std::string& text(std::string_view name) const;
  [[nodiscard]] std::int64_t integer(std::string_view name) const;
  [[nodiscard]] double real(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] Seconds duration(std::string_view name) const;

  [[nodiscard]] const std::vector<Option>& declared() const { return declared_; }

  /// Returns `owner:name=value,...` with only the values that differ from their defaults, and
  /// packed files reduced to their names.
  [[nodiscard]] std::string short_spec() const;
  /// Returns the spec with every value, so that it keeps its meaning if a default changes.
  [[nodiscard]] std::string full_spec() const;

 private:
  Option& declaration(std::string_view name);
  [[nodiscard]] const std::string* find(std::string_view name) const;
  [[nodiscard]] std::string spec(bool with_defaults) const;

  std::string owner_;
  std::vector<Option> declared_;
  std::map<std::string, std::string, std::less<>> given_;
};

}  // namespace ludolab
