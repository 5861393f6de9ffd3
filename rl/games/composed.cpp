#include <algorithm>
#include <functional>

#include "ludolab/core/games/composed/fills.hpp"
#include "ludolab/eval/games/composed/symmetries.hpp"
#include "ludolab/rl/games/composed_moves.hpp"
#include "ludolab/rl/games/grid_view.hpp"
#include "ludolab/rl/games/schemes.hpp"

namespace ludolab::composed {
namespace {

/// Seeds, hands and scores are divided by this, to bring them near 1.
constexpr int kUsualCount = 10;
constexpr int kUsualMoves = 100;

void write_counter_planes(const CompiledRules& rules, const Counters& state,
                          rl::PlaneWriter& planes) {
  const Rules& source = rules.source();
  if (rules.seed_cells > 0) {
    const rl::Plane seeds = planes.add("seeds");
    rules.board.for_each(
        [&](int cell) { seeds[cell] = static_cast<float>(state.seeds[cell]) / kUsualCount; });
  }
  for (int owner = 0; owner < rules.seats; ++owner) {
    for (int kind = 0; kind < rules.kinds && rules.has_hands; ++kind) {
      planes.add("hand", owner, rules.kinds > 1 ? kind : rl::kNone)
          .fill(state.hands[rules.hand_index(planes.seat(owner), kind)], kUsualCount);
    }
    if (rules.has_scores) {
      planes.add("score", owner).fill(state.scores[planes.seat(owner)], kUsualCount);
    }
  }
  if (rules.uses_last) {
    planes.add("last").mark(cell_or_none<kWidestBitboard>(state.last));
  }
  for (int phase = 0; phase < std::ssize(source.phases); ++phase) {
    planes.add("phase", rl::kNone, phase).fill_if(state.phase == phase);
  }
  for (int index = 0; const Throw& thrown : source.throws) {
    planes.add("throw of", rl::kNone, thrown.sum).fill_if(state.thrown == ++index);
  }
  if (rules.uses_moves || source.limit) {
    planes.add("moves").fill(state.moves, source.limit.value_or(kUsualMoves));
  }
  if (rules.uses_idle) {
    planes.add("idle").fill(state.idle, kUsualMoves);
  }
}

template <int kBits>
Seat write_planes(const CompiledRules& rules, const AnyState& any, rl::PlaneWriter& planes) {
  const auto& state = any.as<State<kBits>>();
  const auto write_pieces = [&](Seat seat, int owner) {
    for (const Content piece : rules.pieces) {
      if (piece.owner == seat) {
        planes.add(rules.source().kinds[piece.kind].name, owner).mark(rules.cells_of(state, piece));
      }
    }
  };
  for (int owner = 0; owner < rules.seats; ++owner) {
    write_pieces(planes.seat(owner), owner);
  }
  write_pieces(kNobody, rl::kNone);
  if (!rl::is_a_rectangle(rules.grid())) {
    planes.add("board").mark(narrow<kBits>(rules.board));
  }
  write_counter_planes(rules, state, planes);
  return state.seat;
}

rl::Scheme scheme_without_planes(const CompiledRules& rules) {
  const Symmetries symmetries = find_symmetries(rules, Marks::kCompared);
  rl::Scheme scheme{.rows = rules.grid().rows,
                    .columns = rules.grid().columns,
                    .seats_differ = std::ranges::any_of(symmetries.views, &CellMap::empty),
                    .possible_moves = std::bind_front(possible_moves, std::cref(rules))};
  for (const CellMap& view : symmetries.views) {
    scheme.views.push_back(rl::grid_view(rules.grid(), view));
  }
  // A reflection can change the numbers of chains, depending on the position.
  if (!may_number_chains(rules)) {
    scheme.symmetries = symmetries.of_the_rules;
  }
  return scheme;
}

}  // namespace
}  // namespace ludolab::composed

namespace ludolab::rl {

template <int kBits>
Scheme composed_scheme(const composed::CompiledRules& rules) {
  Scheme scheme = composed::scheme_without_planes(rules);
  scheme.write_planes = std::bind_front(composed::write_planes<kBits>, std::cref(rules));
  return scheme;
}

template Scheme composed_scheme<64>(const composed::CompiledRules&);
template Scheme composed_scheme<128>(const composed::CompiledRules&);
template Scheme composed_scheme<256>(const composed::CompiledRules&);
template Scheme composed_scheme<512>(const composed::CompiledRules&);

}  // namespace ludolab::rl
