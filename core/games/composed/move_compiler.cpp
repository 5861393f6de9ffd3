#include "ludolab/core/games/composed/move_compiler.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>

#include "ludolab/core/games/composed/bounds.hpp"
#include "ludolab/core/games/composed/fills.hpp"
#include "ludolab/core/games/composed/move_notation.hpp"

namespace ludolab::composed {
namespace {

using Method = CompiledMove::Method;

/// With more shifts than this, it is faster to look up each piece's leaps.
constexpr std::size_t kMostLeapShifts = 16;

class MoveCompiler {
 public:
  MoveCompiler(CompiledRules& rules, ExpressionCompiler& compiler)
      : rules_(rules), compiler_(compiler) {}

  void add(const MoveRule& source) {
    CompiledMove move{
        .source = &source,
        .code = static_cast<std::uint32_t>(&source - rules_.source().moves.data()) * Move::kRule,
        .motion = source.motion,
        .resets_idle = source.resets,
        .adds_or_removes = source.motion == Motion::kPlace || source.motion == Motion::kRemove,
        .condition = compiler_.condition(source.condition),
        .ensured = compiler_.condition(source.ensured),
        .ways = source.directions ? compiler_.ways(*source.directions) : nullptr};
    Relation reach;
    if (source.moves_a_piece()) {
      reach = compile_motion(move);
    } else {
      compile_cells(move);
    }
    compile_effects(move);
    const auto is_never = [](const Node* node) { return node != nullptr && node->is_constant(); };
    if (!is_never(move.condition) && !is_never(move.ensured) && most_cells(rules_, *move.to) > 0) {
      moves_.push_back(std::move(move));
      reaches_.push_back(std::move(reach));
    }
  }

  /// The rules must have been added by falling priority.
  std::size_t finish(Program& program) {
    std::size_t most_moves = 1;
    for (int begin = 0, end = 0; begin < std::ssize(moves_); begin = end) {
      std::size_t moves = 0;
      for (; end < std::ssize(moves_) &&
             moves_[end].source->priority == moves_[begin].source->priority;
           ++end) {
        moves += most_moves_of(end) * std::max(moves_[end].most_choices, 1);
      }
      link_priority(begin, end);
      most_moves = std::max(most_moves, moves);
    }
    program.moves = std::move(moves_);
    for (const CompiledMove& move : program.moves) {
      program.by_rule[Move{move.code}.rule()] = &move;
    }
    return most_moves;
  }

 private:
  void compile_cells(CompiledMove& move) {
    const MoveRule& source = *move.source;
    const auto limit_to = [&](const Node* cells) {
      move.to = compiler_.apply(Op::kIntersection, move.to, cells);
    };
    // A pass is written like a move to cell 0, whether or not the board has it.
    move.to = source.motion == Motion::kPass ? compiler_.constant(WideCells::of(0))
                                             : compiler_.compile(source.to);
    if (source.motion == Motion::kPlace) {
      compile_placement(move);
    } else if (source.motion == Motion::kRemove) {
      limit_to(compiler_.occupied());
    } else if (source.motion == Motion::kSow) {
      limit_to(compiler_.constant(step(rules_.board, move.ways->shifts)));
      limit_to(compiler_.holding(1, kMaxSeeds));
    }
  }

  void compile_placement(CompiledMove& move) {
    const int kind = move.source->kind;
    move.may_replace = may_be_occupied(rules_, *move.to);
    if (move.ways != nullptr) {
      std::vector<const Direction*> upwards = move.ways->directions;
      std::ranges::for_each(upwards, [](const Direction*& way) { way = way->reverse; });
      move.to = compiler_.apply(
          Op::kDifference, move.to,
          compiler_.beside(compiler_.plane(kEmptyPlane), rules_.geometry.ways(upwards)));
    }
    if (!rules_.source().kinds[kind].hand.empty()) {
      const Node* const has_one =
          compiler_.apply(Op::kLess, compiler_.constant(0), compiler_.hand(kind));
      move.condition =
          move.condition == nullptr ? has_one : compiler_.apply(Op::kAnd, has_one, move.condition);
    }
  }

  /// Returns a superset of the moves that a piece can make from each cell.
  Relation compile_motion(CompiledMove& move) {
    const MoveRule& source = *move.source;
    const bool is_neutral = source.kind != kAnyKind && rules_.is_neutral(source.kind);
    move.movers = compiler_.compile(source.from);
    for (const Node* limit : {is_neutral ? nullptr : compiler_.plane(plane_of(compiler_.seat())),
                              source.kind == kAnyKind ? nullptr : compiler_.of_kind(source.kind)}) {
      move.movers =
          limit == nullptr ? move.movers : compiler_.apply(Op::kIntersection, move.movers, limit);
    }
    move.to = compiler_.compile(source.to);
    move.may_replace = source.chain == MoveRule::Chain::kNo && may_be_occupied(rules_, *move.to);
    move.least = compiler_.value_of(source.least);
    move.most = compiler_.value_of(source.most);
    if (source.motion == Motion::kLeap) {
      const Leaps& leaps = rules_.geometry.leaps(move.least, move.most);
      move.method = leaps.shifts.size() > kMostLeapShifts ? Method::kLeaps : Method::kShifts;
      move.leaps = &leaps.targets;
      if (move.method == Method::kShifts) {
        move.shifts = leaps.shifts;
      }
      return leaps.targets;
    }
    Relation reach = reach_along_ways(move);
    if (source.motion == Motion::kSlide) {
      move.method = Method::kSlides;
      move.over = compiler_.compile(source.over);
      move.counted = source.counted ? compiler_.compile(*source.counted) : nullptr;
    } else if (source.motion == Motion::kHop) {
      move.method = source.captures ? Method::kCaptures : Method::kHops;
      move.over =
          compiler_.apply(Op::kIntersection, compiler_.compile(source.over), compiler_.occupied());
    } else {
      move.shifts = shifts_of(reach);
      move.method = Method::kShifts;
    }
    return reach;
  }

  [[nodiscard]] Relation reach_along_ways(const CompiledMove& move) const {
    Relation reach(rules_.grid().bits());
    rules_.board.for_each([&](int from) {
      for (const Direction* direction : move.ways->directions) {
        if (move.motion != Motion::kStep) {
          reach[from] |= direction->rays[from];
        } else if (move.least >= 1) {
          reach[from] |= cell_or_none<kWidestBitboard>(direction->ahead(from, move.least));
        }
      }
      reach[from] = move.source->chain == MoveRule::Chain::kNo ? reach[from] - WideCells::of(from)
                                                               : rules_.board;
    });
    return reach;
  }

  void compile_effects(CompiledMove& move) {
    for (const Effect* source : rules_.source().effects_after(*move.source)) {
      CompiledEffect effect{compiler_.condition(source->condition)};
      if (effect.condition != nullptr && effect.condition->is_constant()) {
        continue;
      }
      for (const Action& action : source->actions) {
        const bool has_operand = action.verb != Verb::kAgain && action.verb != Verb::kPhase;
        effect.actions.push_back(
            {action.verb, has_operand ? compiler_.compile(action.operand) : nullptr, action.index});
      }
      if (source->choice) {
        effect.choice = compiler_.compile(*source->choice);
        move.most_choices = std::max(most_cells(rules_, *effect.choice), 1);
        move.choice_captures = captures_anything(*source);
        if (move.effects.empty() &&
            (move.source->moves_a_piece() || move.motion == Motion::kPlace)) {
          move.choice_cells = cells_that_trigger(effect.condition);
        }
      }
      move.effects.push_back(std::move(effect));
    }
  }

  /// Returns a superset, in the position before a move, of the cells on which it must end for a
  /// condition to hold after it. Returns null if the condition's form does not show any.
  const Node* cells_that_trigger(const Node* condition) {
    if (condition == nullptr || (condition->op != Op::kAnd && condition->op != Op::kIntersection)) {
      return nullptr;
    }
    for (const int side : {0, 1}) {
      const Node& one = *condition->operands[side];
      if (const Node* const found = cells_that_trigger(&one)) {
        return found;
      }
      if (condition->op != Op::kIntersection || condition->operands[1 - side]->op != Op::kTo) {
        continue;
      }
      if (one.is_constant()) {
        return &one;
      }
      // A move adds only its last cell to a local set of pieces.
      if (one.op == Op::kLine && is_local(rules_, *one.operands[0]) &&
          bounds_of(rules_, *one.operands[0], {}).possibly.none()) {
        Node completing = one;
        completing.op = Op::kCompleting;
        return compiler_.add(completing);
      }
    }
    return nullptr;
  }

  [[nodiscard]] bool may_overlap(int one, int other) const {
    const CompiledMove& a = moves_[one];
    const CompiledMove& b = moves_[other];
    if (!are_written_alike(rules_.source(), *a.source, *b.source)) {
      return false;
    }
    if (a.movers == nullptr) {
      return a.motion == Motion::kPass || may_meet(rules_, *a.to, *b.to);
    }
    const bool may_return = a.source->chain != MoveRule::Chain::kNo &&
                            b.source->chain != MoveRule::Chain::kNo && a.source->captures;
    return may_meet(rules_, *a.movers, *b.movers) &&
           (may_return || may_meet(rules_, *a.to, *b.to)) &&
           !std::ranges::equal(reaches_[one], reaches_[other],
                               [](const WideCells& x, const WideCells& y) { return !x.meets(y); });
  }

  void link_priority(int begin, int end) {
    const auto level = std::span(moves_).subspan(begin, end - begin);
    int rejection_bound = 0;
    for (int index = begin; CompiledMove & move : level) {
      for (int earlier = begin; earlier < index; ++earlier) {
        if (may_overlap(earlier, index)) {
          move.overlapping.push_back(earlier);
        }
      }
      ++index;
      move.priority_begin = begin;
      move.priority_end = end;
      move.is_refined = move.most_choices > 0 || move.is_filtered();
      move.is_simple = level.size() == 1 && move.method == Method::kCells && !move.is_refined;
      if (move.is_filtered() || (move.is_refined && move.choice_cells == nullptr)) {
        rejection_bound =
            std::max(std::ranges::max(level, {}, &CompiledMove::most_choices).most_choices, 1);
      }
    }
    std::ranges::for_each(level,
                          [&](CompiledMove& move) { move.rejection_bound = rejection_bound; });
  }

  [[nodiscard]] std::size_t most_moves_of(int index) const {
    const CompiledMove& move = moves_[index];
    if (move.movers == nullptr) {
      return most_cells(rules_, *move.to);
    }
    std::vector<std::size_t> of_a_piece;
    rules_.board.for_each([&](int from) {
      of_a_piece.push_back(move.source->captures ? kMaxChains : reaches_[index][from].count());
    });
    std::ranges::sort(of_a_piece, std::greater());
    const int kind = move.source->kind;
    int pieces = most_cells(rules_, *move.movers);
    if (kind == kAnyKind || !rules_.is_neutral(kind)) {
      pieces = std::min(pieces, rules_.max_pieces[compiler_.seat()]);
    }
    return std::reduce(of_a_piece.begin(), of_a_piece.begin() + pieces);
  }

  CompiledRules& rules_;
  ExpressionCompiler& compiler_;
  std::vector<CompiledMove> moves_;
  std::vector<Relation> reaches_;
};

}  // namespace

std::size_t compile_moves(CompiledRules& rules, ExpressionCompiler& compiler, int phase,
                          Program& program) {
  std::vector<const MoveRule*> in_phase;
  for (const MoveRule& rule : rules.source().moves) {
    if ((rule.phases >> phase & 1) != 0) {
      in_phase.push_back(&rule);
    }
  }
  std::ranges::stable_sort(in_phase, std::greater(), &MoveRule::priority);
  MoveCompiler moves(rules, compiler);
  for (const MoveRule* rule : in_phase) {
    moves.add(*rule);
  }
  return moves.finish(program);
}

}  // namespace ludolab::composed
