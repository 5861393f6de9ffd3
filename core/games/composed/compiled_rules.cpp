#include <algorithm>
#include <climits>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/games/composed/move_compiler.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::composed {
namespace {

Reason reason_for(const Ending& ending) {
  const Expression& condition = ending.condition;
  if (ending.result == Ending::Result::kMost || ending.result == Ending::Result::kFewest) {
    return Reason::kCount;
  }
  for (const auto& [op, reason] : {std::pair(Op::kStuck, Reason::kNoMoves),
                                   {Op::kAllStuck, Reason::kNoMoves},
                                   {Op::kRepeated, Reason::kRepetition},
                                   {Op::kLine, Reason::kLine},
                                   {Op::kConnects, Reason::kConnection},
                                   {Op::kOneGroup, Reason::kOneGroup},
                                   {Op::kIdle, Reason::kLimit},
                                   {Op::kMoves, Reason::kLimit},
                                   {Op::kScore, Reason::kCount},
                                   {Op::kCount, Reason::kCount},
                                   {Op::kSeeds, Reason::kCount},
                                   {Op::kNot, Reason::kCount},
                                   {Op::kAny, Reason::kCells}}) {
    if (condition.uses(op)) {
      return reason;
    }
  }
  return Reason::kRule;
}

void compile_endings(const Rules& rules, ExpressionCompiler& compiler, Program& program) {
  for (const Ending& source : rules.endings) {
    CompiledEnding ending{compiler.condition(source.condition), source.result, reason_for(source)};
    for (Seat seat = 0; seat < rules.seats(); ++seat) {
      ending.measures[seat] = compiler.for_seat(seat).compile(source.measure);
    }
    if (source.on_stuck()) {
      program.when_stuck.push_back(ending);
    }
    if (source.on_repetition()) {
      program.when_repeated.push_back(ending);
    }
    if (!source.on_stuck() && !source.on_repetition()) {
      program.after_move.push_back(ending);
    }
  }
}

void put_pieces_at_start(CompiledRules& rules, Content piece) {
  const Kind& kind = rules.source().kinds[piece.kind];
  const Seat view = std::max(piece.owner, 0);
  WideState& start = rules.start;
  if (!kind.hand.empty()) {
    start.hands[rules.hand_index(view, piece.kind)] = kind.hand[view];
  }
  const WideCells cells = kind.start.empty()
                              ? WideCells()
                              : ExpressionCompiler(rules, view, 0).compile(kind.start[view])->flip;
  if (!cells.within(start.empty())) {
    throw InputError(fmt::format(
        "[pieces.{}]: 'start' puts a second piece on {}; each seat reads it, so use rank(N) or a "
        "list by seat",
        kind.name, point_text(rules.grid().point_of((cells - start.empty()).lowest()))));
  }
  for (int plane = 0; plane < rules.planes; ++plane) {
    start.planes[plane] =
        rules.is_in_plane(piece, plane) ? start.planes[plane] | cells : start.planes[plane] - cells;
  }
  if (piece.owner != kNobody) {
    rules.max_pieces[view] += cells.count() + start.hands[rules.hand_index(view, piece.kind)];
  }
}

void set_up_start(CompiledRules& rules) {
  const Rules& source = rules.source();
  rules.start.planes[kEmptyPlane] = rules.board;
  for (const Content piece : rules.pieces) {
    put_pieces_at_start(rules, piece);
  }
  if (source.pits) {
    const WideCells pits = ExpressionCompiler(rules, 0, 0).compile(*source.pits)->flip;
    if (pits.count() * source.seeds_each > kMaxSeeds) {
      throw InputError(fmt::format("[seeds]: there are {} seeds, and the limit is {}",
                                   pits.count() * source.seeds_each, kMaxSeeds));
    }
    pits.for_each([&](int cell) { rules.start.seeds[cell] = source.seeds_each; });
  }
}

void note_fixed_regions(CompiledRules& rules) {
  for (const Region& region : rules.source().regions) {
    std::vector<WideCells> by_seat;
    for (Seat seat = 0; seat < rules.seats; ++seat) {
      if (const Node& cells = *ExpressionCompiler(rules, seat, 0).compile(region.cells);
          cells.is_constant()) {
        by_seat.push_back(cells.flip);
      }
    }
    if (std::ssize(by_seat) == rules.seats) {
      rules.regions.emplace(region.name, by_seat);
    }
  }
}

/// Whether a piece that `counts` can come from nowhere.
bool makes_pieces(const Rules& rules, const std::function<bool(const Kind&)>& counts) {
  return rules.has_action(Verb::kPut, [&](const Action& put) {
    return counts(rules.kinds[put.index]);
  }) || std::ranges::any_of(rules.moves, [&](const MoveRule& move) {
           return move.motion == Motion::kPlace && rules.kinds[move.kind].hand.empty() &&
                  counts(rules.kinds[move.kind]);
         });
}

void note_facts(CompiledRules& rules) {
  const Rules& source = rules.source();
  const auto any_kind = [&](auto test) { return std::ranges::any_of(source.kinds, test); };
  rules.has_hands = any_kind([](const Kind& kind) { return !kind.hand.empty(); });
  rules.has_scores = source.pits || source.has_action(Verb::kScore);
  rules.returns_captures =
      any_kind([](const Kind& kind) { return kind.captured != Kind::Captured::kOut; });
  rules.captures_are_final =
      !rules.returns_captures && !makes_pieces(source, [](const Kind& /*kind*/) { return true; });
  rules.has_repetition = source.uses(Op::kRepeated);
  rules.has_extra_turns = source.has_action(Verb::kAgain);
  rules.uses_moves = source.uses(Op::kMoves);
  rules.uses_idle = source.uses(Op::kIdle);
  rules.uses_last = source.uses(Op::kLast);
  if (source.has_action(Verb::kFlip) ||
      makes_pieces(source, [](const Kind& kind) { return !kind.neutral; }) ||
      any_kind([](const Kind& kind) { return kind.captured == Kind::Captured::kCaptor; })) {
    rules.max_pieces.fill(INT_MAX);
  }
  for (const Throw& outcome : source.throws) {
    rules.throw_weights += outcome.weight;
  }
}

void compile_programs(CompiledRules& rules, int phase, Seat seat) {
  const Rules& source = rules.source();
  const bool has_throw = !source.throws.empty() && (source.throw_phases >> phase & 1) != 0;
  for (int thrown = 0; thrown < (has_throw ? rules.programs_of_a_seat : 1); ++thrown) {
    Program& program = rules.programs[rules.program_index(phase, seat, thrown)];
    program = {seat, (seat + 1) % rules.seats, has_throw && thrown == 0};
    ExpressionCompiler compiler(rules, seat, thrown == 0 ? 0 : source.throws[thrown - 1].sum);
    compile_endings(source, compiler, program);
    rules.max_moves = std::max(
        rules.max_moves, program.awaits_throw ? source.throws.size()
                                              : compile_moves(rules, compiler, phase, program));
    if (rules.max_moves > kMaxLegalMoves) {
      throw InputError(fmt::format("a position might have {} moves, and the limit is {}",
                                   rules.max_moves, kMaxLegalMoves));
    }
    if (rules.nodes.size() > kMaxNodes) {
      throw InputError("the rules are too long for so many phases, seats and throws");
    }
  }
}

}  // namespace

CompiledRules::CompiledRules(std::shared_ptr<const Rules> rules)
    : seats(rules->seats()),
      kinds(static_cast<int>(rules->kinds.size())),
      planes(1 + seats + (kinds > 1 ? kinds : 0)),
      programs_of_a_seat(1 + static_cast<int>(rules->throws.size())),
      limit(rules->limit.value_or(INT_MAX)),
      seed_cells(rules->pits ? rules->board.grid.bits() : 0),
      geometry(rules->board),
      source_(std::move(rules)) {
  board = geometry.cells();
  for (int kind = 0; kind < kinds; ++kind) {
    neutral_kinds |= source().kinds[kind].neutral ? 1U << kind : 0;
    for (Seat seat = 0; seat < (is_neutral(kind) ? 1 : seats); ++seat) {
      pieces.push_back({is_neutral(kind) ? kNobody : seat, kind});
    }
  }
  set_up_start(*this);
  note_fixed_regions(*this);
  note_facts(*this);
  const int phases = std::max(static_cast<int>(source().phases.size()), 1);
  programs.resize(program_index(phases, 0, 0));
  for (int phase = 0; phase < phases; ++phase) {
    for (Seat seat = 0; seat < seats; ++seat) {
      compile_programs(*this, phase, seat);
    }
  }
}

bool CompiledRules::is_in_plane(Content content, int plane) const {
  if (content.kind == kAnyKind) {
    return plane == kEmptyPlane;
  }
  return (content.owner != kNobody && plane == plane_of(content.owner)) ||
         plane == kind_plane(content.kind);
}

}  // namespace ludolab::composed
