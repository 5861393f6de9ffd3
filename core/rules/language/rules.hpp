#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/core/board/grid.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/options.hpp"
#include "ludolab/core/rules/language/expression.hpp"

// A game as version 2 of the rule file describes it; see docs/rule-language.md. A condition that a
// file leaves out is the default Expression, which holds.

namespace ludolab::composed {

inline constexpr int kMaxKinds = 8;
inline constexpr int kMaxSeatsAndKinds = 9;
inline constexpr int kMaxMoveRules = 28;
inline constexpr int kMaxPits = 32;
inline constexpr int kMaxInHand = 255;
inline constexpr int kMaxSeeds = 255;
inline constexpr int kMaxScore = 30'000;
inline constexpr int kDefaultLimit = 1000;
inline constexpr int kHighestLimit = 10'000;
inline constexpr int kMaxChains = 128;   ///< of one piece
inline constexpr int kMaxHops = 20'000;  ///< followed for one piece
inline constexpr int kAnyKind = -1;

enum class Shape : std::uint8_t { kSquare, kRhombus, kHexagon, kTriangle, kHexagons, kGraph };

/// One way along a line of a graph.
struct Link {
  Point from;
  Point to;
  Point way;  ///< the compass direction in which it is drawn
};

struct Board {
  Shape shape = Shape::kSquare;
  Grid grid;
  // Only a graph has the rest.
  std::vector<Link> links;
  std::vector<std::string> drawing;  ///< its lines of text, from the top
  std::vector<Point> places;         ///< for each of the grid's points, its character and its line
};

struct Track {
  std::string name;
  std::vector<std::vector<Point>> by_seat;  ///< a loop ends with its first cell
};

struct Region {
  std::string name;
  Expression cells;  ///< of the operation kRegion
};

struct Kind {
  enum class Captured : std::uint8_t { kOut, kOwner, kCaptor };

  std::string name;
  std::string letters;  ///< by seat, or one if it is neutral
  bool neutral = false;
  std::vector<Expression> start;  ///< by seat; a neutral kind has one, from seat 0's view
  std::vector<int> hand;          ///< by seat; empty if the supply is endless
  Captured captured = Captured::kOut;
};

/// In the order in which one effect applies them.
enum class Verb : std::uint8_t { kPut, kPromote, kFlip, kCapture, kScore, kAgain, kPhase };

struct Action {
  Verb verb;
  Expression operand;  ///< cells, or the number to score
  int index = 0;       ///< of a kind or a phase
};

struct Effect {
  Expression condition;
  std::optional<Expression> choice;
  std::vector<Action> actions;
};

enum class Motion : std::uint8_t { kPlace, kStep, kSlide, kLeap, kHop, kRemove, kSow, kPass };

/// A set of phases, with a bit for each.
using Phases = std::uint8_t;
inline constexpr Phases kAllPhases = 0xff;

struct MoveRule {
  enum class Chain : std::uint8_t { kNo, kYes, kOptional };
  static constexpr int kAnyDistance = 1000;

  Motion motion = Motion::kPlace;
  int kind = kAnyKind;  ///< a placement always has one
  Expression from;      ///< limits the pieces that move; by default `board`
  Expression to;        ///< also the cells to place on, remove from or sow from
  Expression over;      ///< the cells that a slide may pass, or a hop may cross
  /// Of a step, a slide, a hop or sowing, or the pull of gravity.
  std::optional<Expression> directions;
  /// The range of a step's, a slide's or a leap's distance. `most` may be kAnyDistance.
  Expression least = Expression::of(1);
  Expression most = Expression::of(1);
  std::optional<Expression> counted;  ///< a slide's `count`
  bool captures = false;              ///< by hopping
  bool is_long = false;
  bool longest = false;
  Chain chain = Chain::kNo;
  bool skips = false;

  Expression condition;
  Expression ensured;
  Phases phases = kAllPhases;
  int priority = 0;
  bool resets = false;
  std::string mark;             ///< or the word of a pass
  std::vector<Effect> effects;  ///< its own; Rules::effects_after adds the common ones

  /// Whether a piece goes from one cell to another.
  [[nodiscard]] bool moves_a_piece() const {
    return motion >= Motion::kStep && motion <= Motion::kHop;
  }
};

struct Ending {
  enum class Result : std::uint8_t { kWin, kLoss, kDraw, kMost, kFewest };

  Expression condition;
  Result result = Result::kDraw;
  Expression measure = Expression::of(0);  ///< for kMost and kFewest

  [[nodiscard]] bool on_stuck() const {
    return condition.uses(Op::kStuck) || condition.uses(Op::kAllStuck);
  }
  [[nodiscard]] bool on_repetition() const { return condition.uses(Op::kRepeated); }
};

struct Throw {
  int sum;
  int weight;
};

struct Rules {
  std::string name;
  std::string summary;
  std::vector<Option> parameters;
  std::string text;  ///< the rule file in its standard layout, with the parameters as they were set

  std::vector<Colour> colours;      ///< by seat
  std::vector<Point> headings;      ///< by seat
  std::vector<std::string> phases;  ///< empty if there is only one
  Board board;
  std::vector<Track> tracks;
  std::vector<Region> regions;
  int seeds_each = 0;
  std::optional<Expression> pits;  ///< if the game has seeds
  std::vector<Kind> kinds;
  std::vector<Throw> throws;  ///< by their sum
  Phases throw_phases = 0;
  std::vector<MoveRule> moves;  ///< in the file's order, without those that a parameter rules out
  std::vector<Effect> effects;
  std::vector<Ending> endings;
  std::optional<int> limit;  ///< none if the game only fills its board, and the file sets none

  [[nodiscard]] int seats() const { return static_cast<int>(colours.size()); }

  /// A move's own effects, and then the common ones.
  [[nodiscard]] std::vector<const Effect*> effects_after(const MoveRule& move) const;
  /// Whether any move has an action of this verb that passes `test`.
  [[nodiscard]] bool has_action(Verb verb,
                                const std::function<bool(const Action&)>& test = nullptr) const;
  [[nodiscard]] bool has_motion(Motion motion) const;
  /// Whether any expression of the moves, the effects or the endings has this operation.
  [[nodiscard]] bool uses(Op op) const;
};

/// Whether the rules alone show that these cells are always empty.
bool are_always_empty(const Expression& cells);

}  // namespace ludolab::composed
