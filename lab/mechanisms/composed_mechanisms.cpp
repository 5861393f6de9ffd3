#include "ludolab/lab/mechanisms/composed_mechanisms.hpp"

#include <algorithm>
#include <set>

#include "ludolab/core/board/directions.hpp"

namespace ludolab::lab {
namespace {

/// Walks over the rules once, and notes what each part shows.
class Survey {
 public:
  explicit Survey(const composed::Rules& rules) : rules_(rules) {
    note_board();
    note_kinds();
    for (const MoveRule& move : rules.moves) {
      note_move(move);
      for (const Effect* effect : rules.effects_after(move)) {
        note_effect(move, *effect);
      }
    }
    for (const Ending& ending : rules.endings) {
      note_ending(ending.condition, ending.result);
      note("patterns", is_about_patterns(ending.measure));
    }
    note("move-limit", rules.limit.has_value());
  }

  [[nodiscard]] Mechanisms found() const { return {found_.begin(), found_.end()}; }

 private:
  using Effect = composed::Effect;
  using Ending = composed::Ending;
  using Expression = composed::Expression;
  using Motion = composed::Motion;
  using MoveRule = composed::MoveRule;
  using Op = composed::Op;
  using Verb = composed::Verb;

  static bool uses_any(const Expression& expression, std::initializer_list<Op> ops) {
    return std::ranges::any_of(ops, [&](Op op) { return expression.uses(op); });
  }

  static bool is_about_patterns(const Expression& expression) {
    return uses_any(expression, {Op::kLine, Op::kGroups, Op::kOneGroup});
  }

  /// Whether these are some cells of the board that never change.
  static bool is_area(const Expression& cells) {
    const auto changes = [&](const composed::Function& word) {
      return word.known != composed::Known::kAtStart && cells.uses(word.op);
    };
    return cells.op != Op::kBoard && !cells.uses(Op::kKind) &&
           std::ranges::none_of(composed::functions(), changes);
  }

  /// Whether `test` holds for the set, or for one that it is an intersection with.
  template <class Test>
  static bool lies_within(const Expression& cells, const Test& test) {
    if (cells.op == Op::kIntersection) {
      return lies_within(cells.arguments[0], test) || lies_within(cells.arguments[1], test);
    }
    return test(cells) || (cells.op == Op::kDifference && lies_within(cells.arguments[0], test));
  }

  static bool are_own(const Expression& cells) {
    return lies_within(cells, [](const Expression& part) { return part.op == Op::kOwn; });
  }

  static bool have_arrived(const Expression& cells) {
    return are_own(cells) && lies_within(cells, is_area);
  }

  static bool are_a_side(const Expression& cells) {
    return cells.op == Op::kOwn || cells.op == Op::kEnemy;
  }

  /// Whether this is the number of a side's pieces, perhaps with those in hand.
  static bool counts_a_side(const Expression& number) {
    return number.op == Op::kCount
               ? are_a_side(number.arguments[0])
               : number.op == Op::kAdd && std::ranges::any_of(number.arguments, counts_a_side);
  }

  void note(std::string_view name, bool holds = true) {
    if (holds) {
      found_.emplace(name);
    }
  }

  /// The directions that seat 0 has, apart from tracks.
  [[nodiscard]] std::vector<Point> ways_of(const Expression& directions) const {
    if (directions.op == Op::kPhrase) {
      return directions_in(directions.word, rules_.board.grid, rules_.headings.front());
    }
    std::vector<Point> ways;
    for (const Expression& part : directions.arguments) {
      std::ranges::copy(ways_of(part), std::back_inserter(ways));
    }
    return in_order(ways);
  }

  [[nodiscard]] std::vector<const MoveRule*> moves_of(int kind) const {
    std::vector<const MoveRule*> moves;
    for (const MoveRule& move : rules_.moves) {
      if (move.moves_a_piece() && (move.kind == kind || move.kind == composed::kAnyKind)) {
        moves.push_back(&move);
      }
    }
    return moves;
  }

  void note_board() {
    const composed::Board& board = rules_.board;
    const bool is_graph = board.shape == composed::Shape::kGraph;
    note("square-board", board.shape == composed::Shape::kSquare);
    note("hexagonal-board", board.grid.hexagonal);
    note("graph-board", is_graph);
    note("holes", !is_graph && !board.grid.holes().empty());
    note("many-seats", rules_.seats() > 2);
    note("chance", rules_.throws.size() > 1);
    note("phases", rules_.has_action(Verb::kPhase));
  }

  void note_kinds() {
    std::set<std::vector<const MoveRule*>> move_sets;
    for (int index = 0; const composed::Kind& kind : rules_.kinds) {
      const std::vector<const MoveRule*> moves = moves_of(index++);
      note("neutral-pieces", kind.neutral);
      note("hand", !kind.hand.empty());
      note("return-to-hand", kind.captured != composed::Kind::Captured::kOut);
      if (!kind.neutral && !moves.empty()) {
        move_sets.insert(moves);
        note("confinement", std::ranges::all_of(moves, [](const MoveRule* move) {
               return lies_within(move->to, is_area);
             }));
      }
    }
    note("mixed-pieces", move_sets.size() > 1);
  }

  /// Whether the seats must place these pieces before they can move any.
  [[nodiscard]] bool is_drop(const MoveRule& move) const {
    const auto waits = [&](const MoveRule& other) {
      return other.priority < move.priority || (other.phases & move.phases) == 0;
    };
    const std::vector<const MoveRule*> later = moves_of(move.kind);
    return move.motion == Motion::kPlace && !rules_.kinds[move.kind].hand.empty() &&
           !later.empty() &&
           std::ranges::all_of(later, [&](const MoveRule* other) { return waits(*other); });
  }

  /// Whether it can keep a seat from making some other move.
  [[nodiscard]] bool takes_precedence(const MoveRule& move) const {
    return std::ranges::any_of(rules_.moves, [&](const MoveRule& other) {
      return other.priority < move.priority && (other.phases & move.phases) != 0;
    });
  }

  void note_hop(const MoveRule& move) {
    note(move.is_long ? "free-jump" : "short-jump");
    note(move.chain == MoveRule::Chain::kNo ? "single-jump" : "jump-chain");
    note("selective-jump", uses_any(move.over, {Op::kOwn, Op::kEnemy}));
    note("compulsory-jump", takes_precedence(move));
    note("jump-capture", move.captures);
    note("longest-capture", move.captures && move.longest);
  }

  void note_piece_move(const MoveRule& move) {
    const std::vector<Point> ways =
        move.directions ? ways_of(*move.directions) : std::vector<Point>();
    const bool flies = move.motion == Motion::kLeap && move.most.is(MoveRule::kAnyDistance);
    const auto note_reach = [&](bool is_far) {
      note(is_far || !move.most.is(1) ? "leap" : "step");
    };
    note("track", move.directions && move.directions->uses(Op::kTrack));
    note("one-way", in_order(both_ways(ways)).size() > ways.size());
    note("capture",
         move.chain == MoveRule::Chain::kNo && !are_always_empty(move.to) && !are_own(move.to));
    if (move.motion == Motion::kHop) {
      note_hop(move);
    } else if (move.motion == Motion::kSlide) {
      note(move.counted ? "counted-move" : "slide");
    } else if (flies) {
      note("flying");
    } else if (move.motion == Motion::kLeap) {
      note_reach(false);
    } else {
      for (const Point way : ways) {
        note_reach(rules_.board.grid.steps_between(way, {}) > 1);
      }
    }
  }

  void note_move(const MoveRule& move) {
    note("roles", move.condition.uses(Op::kSeat));
    note("forbidden-moves", !move.ensured.is(1));
    note("compulsory-move", move.motion != Motion::kHop && move.condition.is(1) &&
                                takes_precedence(move) && !is_drop(move));
    switch (move.motion) {
      case Motion::kPlace:
        // A piece that enters a track is neither placed nor dropped where its seat likes.
        note(is_drop(move) ? "drops" : "placement", !move.to.uses(Op::kNth));
        note("gravity", move.directions.has_value());
        break;
      case Motion::kRemove:
        note(are_own(move.to) ? "bearing-off" : "chosen-capture");
        break;
      case Motion::kSow:
        note("sowing");
        break;
      case Motion::kPass:
        note("swap-rule", !move.effects.empty() && move.condition.uses(Op::kMoves));
        note("passing", move.effects.empty());
        break;
      default:
        note_piece_move(move);
    }
  }

  void note_effect(const MoveRule& move, const Effect& effect) {
    for (const composed::Action& action : effect.actions) {
      const Expression& operand = action.operand;
      const bool is_chosen = operand.uses(Op::kChosen);
      switch (action.verb) {
        case Verb::kPut:
          note("shooting", is_chosen);
          break;
        case Verb::kPromote:
          note("promotion");
          break;
        case Verb::kFlip:
          note(uses_any(operand, {Op::kFlanked, Op::kSurrounded}) ? "flipping" : "conversion",
               move.motion != Motion::kPass);
          break;
        case Verb::kCapture:
          note("custodial-capture", operand.uses(Op::kFlanked));
          note("surround-capture", operand.uses(Op::kSurrounded));
          note("chosen-capture", is_chosen);
          note("points", rules_.pits.has_value());
          break;
        case Verb::kScore:
          note("points");
          note("patterns", is_about_patterns(effect.condition) || is_about_patterns(operand));
          note("race", move.motion == Motion::kRemove && are_own(move.to));
          break;
        case Verb::kAgain:
          note(effect.condition.uses(Op::kThrow) ? "extra-throws" : "extra-turn");
          break;
        case Verb::kPhase:
          break;
      }
    }
  }

  /// `test` is a condition without `and` and `or`, on which a seat wins or loses.
  void note_goal(const Expression& test, bool wins) {
    const bool is_less = test.op == Op::kLess || test.op == Op::kAtMost;
    const bool is_more =
        test.op == Op::kGreater || test.op == Op::kAtLeast || test.op == Op::kEqual;
    note(wins ? "line-goal" : "losing-line", test.uses(Op::kLine));
    note("connection-goal", test.uses(Op::kConnects));
    note("group-goal", test.uses(Op::kOneGroup));
    note("score-goal", test.uses(Op::kScore));
    note("blockade", test.op == Op::kStuck && !wins);
    if (test.op == Op::kNot && test.arguments[0].op == Op::kAny) {
      const Expression& none = test.arguments[0].arguments[0];
      note("elimination", are_a_side(none) && wins != are_own(none));
      note("race",
           wins && none.op == Op::kDifference && are_own(none) && is_area(none.arguments[1]));
    } else if (test.op == Op::kAny && wins && have_arrived(test.arguments[0])) {
      note("race");
      note("partial-goal");
    } else if ((is_less || is_more) && counts_a_side(test.arguments[0])) {
      const bool is_none = test.arguments[1].is(test.op == Op::kLess ? 1 : 0);
      note(is_none ? "elimination" : "attrition", is_less || (is_none && test.op == Op::kEqual));
    } else if (is_more && wins && test.arguments[0].op == Op::kCount) {
      note("race", have_arrived(test.arguments[0].arguments[0]));
    }
  }

  void note_ending(const Expression& test, Ending::Result result) {
    note("scoring", result == Ending::Result::kMost || result == Ending::Result::kFewest);
    note("repetition-rule", test.uses(Op::kRepeated));
    note("idle-limit", test.uses(Op::kIdle));
    if (test.op == Op::kAnd || test.op == Op::kOr) {
      for (const Expression& part : test.arguments) {
        // In `stuck and ...`, being stuck only says when the rest is tested.
        if (test.op == Op::kOr || part.op != Op::kStuck) {
          note_ending(part, result);
        }
      }
    } else if (result == Ending::Result::kWin || result == Ending::Result::kLoss) {
      note_goal(test, result == Ending::Result::kWin);
    }
  }

  const composed::Rules& rules_;
  std::set<std::string> found_;
};

}  // namespace

Mechanisms mechanisms_shown_by(const composed::Rules& rules) { return Survey(rules).found(); }

}  // namespace ludolab::lab
