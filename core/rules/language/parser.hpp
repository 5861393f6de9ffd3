#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/rules/language/rules.hpp"

namespace ludolab::composed {

inline constexpr int kMaxNesting = 32;
inline constexpr int kMaxExpressionSize = 1000;
/// Bounds a distance, and a function's N and M.
inline constexpr int kLargestArgument = MoveRule::kAnyDistance - 1;

/// An expression, and what it takes to evaluate it.
struct Parsed {
  Expression expression;
  Known known = Known::kAtStart;
  std::string latest_word;  ///< one that is known no earlier than `known`
  int size = 1;             ///< its words, numbers and operators, with the regions written out
};

/// What the names of a file's parameters, kinds, tracks and regions stand for.
using Definitions = std::map<std::string, Parsed, std::less<>>;

/// The language's own words, but for directions.
std::vector<std::string> reserved_words();

/// The words of directions on any board.
const std::vector<std::string>& all_direction_words();

/// Parses an expression that must have `type`, and be known by the time `known`. `rules` are those
/// that have been read so far. Throws an InputError that names the cause.
Parsed parse_expression(std::string_view text, Type type, Known known,
                        const Definitions& definitions, const Rules& rules);

/// Refuses a number, known after the throw, that can exceed ±kLargestArgument.
void check_magnitude(const Expression& number, std::string_view text, const Rules& rules);

}  // namespace ludolab::composed
