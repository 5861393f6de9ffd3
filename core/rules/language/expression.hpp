#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/notation.hpp"

// The syntax tree of the expressions in docs/rule-language.md.

namespace ludolab::composed {

enum class Type : std::uint8_t { kCells, kNumber, kCondition, kDirections };

enum class Op : std::uint8_t {
  kPlane,     ///< only after compiling: a bitboard of the state, masked
  kNumber,    ///< `number`; as a condition, 0 or 1
  kCellList,  ///< `points`
  kPhrase,    ///< `word` is a phrase of directions
  kTrack,     ///< `word` names it, and `number` is 1 if it is reversed
  kKind,      ///< `word` names a kind of piece, and `number` is its index
  kRegion,    ///< `word` names it; there is one argument, or one for each seat
  kAny,       ///< cells as a condition
  // Operators.
  kOr,
  kAnd,
  kNot,
  kEqual,
  kUnequal,
  kLess,
  kAtMost,
  kGreater,
  kAtLeast,
  kElse,
  kUnion,
  kDifference,
  kIntersection,
  kComplement,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  // Words and functions, as `functions()` lists them.
  kBoard,
  kNone,
  kDark,
  kRow,
  kColumn,
  kRank,
  kCell,
  kRim,
  kEdge,
  kNth,
  kEmpty,
  kOccupied,
  kOwn,
  kEnemy,
  kNeutral,
  kHolding,
  kFrom,
  kTo,
  kChosen,
  kLast,
  kBeside,
  kSight,
  kGroup,
  kSurrounded,
  kLine,
  kCompleting,
  kFlanked,
  kFlanking,
  kMirrored,
  kCount,
  kSeeds,
  kGroups,
  kHand,
  kScore,
  kCaptured,
  kMoves,
  kIdle,
  kThrow,
  kSeat,
  kConnects,
  kOneGroup,
  kStuck,
  kAllStuck,
  kRepeated,
  kTheir,
};

/// A typed expression. A function has all its arguments, with the defaults filled in, and
/// parameters have become numbers. `own king` is an intersection, and `-A` is `0 - A`. `hand` has a
/// kKind as its argument, or none. The N of `flanked` and `flanking` is 0 for runs of any length.
struct Expression {
  Op op = Op::kNumber;
  Type type = Type::kCondition;
  int number = 1;
  std::string word;
  std::vector<Point> points;
  std::vector<Expression> arguments;

  static Expression of(int value) { return {.type = Type::kNumber, .number = value}; }

  [[nodiscard]] bool is(int value) const { return op == Op::kNumber && number == value; }
  /// Whether `wanted` occurs anywhere in it.
  [[nodiscard]] bool uses(Op wanted) const;
};

/// When a value is known. Each time also knows what the earlier ones do.
enum class Known : std::uint8_t { kAtStart, kAfterThrow, kInPosition, kAfterMove, kInEnding };

struct Parameter {
  Type type;
  std::string_view fallback;  ///< empty if it is required; `=` repeats the argument before it
};

/// A word of the language, with or without arguments.
struct Function {
  std::string_view name;
  Op op;
  Type type;
  Known known;
  std::vector<Parameter> parameters;
};

/// All words but `their`, whose type is that of its argument.
std::span<const Function> functions();

inline constexpr int kLargestValue = 1'000'000'000;

/// Applies an operator on numbers or conditions. The result is clamped to ±kLargestValue.
int calculate(Op op, int left, int right);

/// Evaluates a number that is known after the throw, from the view of `seat`.
int value_for(const Expression& number, int seat, int seats, int thrown);

}  // namespace ludolab::composed
