#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/games/composed/composed.hpp"
#include "ludolab/core/games/composed/interpreter.hpp"
#include "ludolab/eval/games/composed/inputs.hpp"
#include "ludolab/eval/games/composed/measures.hpp"

namespace ludolab::composed {

template <int kBits>
class Features {
  using Cells = Bitboard<kBits>;
  using Values = std::array<double, 4>;

 public:
  using Inputs = composed::Inputs<kBits>;

  explicit Features(const Composed<kBits>& game) : game_(game), measures_(game.rules()) {}

  [[nodiscard]] std::span<const Feature> declared() const { return measures_.declared; }

  template <class Add>
  void emit(const State<kBits>& state, Seat seat, Add&& add) const {
    for (const Measure& measure : measures_.by_seat[seat]) {
      Values values;
      const int count = evaluate(measure, state, seat, values);
      for (int index = 0; index < count; ++index) {
        add(measure.feature + index, values[index]);
      }
    }
  }

  /// Orders captures first, and then moves to good cells among other pieces.
  [[nodiscard]] int prior(const State<kBits>& state, Move move) const {
    if (move.rule() >= Move::kForcedPass) {
      return 0;
    }
    const CompiledMove& rule = *game_.rules().programs[state.program].by_rule[move.rule()];
    const Cells empty = state.empty();
    if (rule.method == CompiledMove::Method::kCaptures ||
        (rule.may_replace && !empty.has(move.to())) || (rule.choice_captures && move.extra() > 0)) {
      return kCapturePrior;
    }
    const std::vector<int>& priors = measures_.priors[state.seat];
    const Cells near = narrow<kBits>(measures_.neighbours[move.to()]) - empty;
    const int enemies = (near - state.planes[plane_of(state.seat)]).count();
    return priors[move.to()] + (rule.effects.empty() ? 0 : 20 * enemies) +
           (rule.movers != nullptr ? -priors[move.from()] : 10 + 3 * near.count());
  }

 private:
  /// Returns the number of values.
  [[gnu::noinline]] int evaluate(const Measure& measure, const State<kBits>& state, Seat seat,
                                 Values& values) const {
    const Cells own = state.planes[plane_of(seat)];
    const double to_move = seat == state.seat ? 1 : 0;
    float total = 0;
    switch (measure.kind) {
      case Measure::Kind::kTurn:
        values[0] = to_move;
        return 1;
      case Measure::Kind::kNumber:
        values[0] = Interpreter(state).number(measure.node);
        return 1;
      case Measure::Kind::kPieces:
        values[0] = (own & state.planes[measure.plane]).count();
        return 1;
      case Measure::Kind::kMobility: {
        const auto [moves, reached] = game_.mobility(state, seat);
        const double attacks = (reached - state.empty() - own).count();
        values = {1.0 * moves, 1.0 * reached.count(), attacks, attacks * to_move};
        return 4;
      }
      case Measure::Kind::kCellSum:
        (own & state.planes[measure.plane]).for_each([&](int cell) {
          total += measure.values[cell];
        });
        values[0] = total;
        return 1;
      case Measure::Kind::kCellMax:
        (own & state.planes[measure.plane]).for_each([&](int cell) {
          total = std::max(total, measure.values[cell]);
        });
        values[0] = total;
        return 1;
      case Measure::Kind::kNearLines:
        values = near_lines(*measure.node, state);
        values[1] *= to_move;
        return 4;
      case Measure::Kind::kDistance:
        values[0] = distance(*measure.node, state);
        return 1;
      case Measure::Kind::kSpread:
        values[0] = spread(own);
        values[1] = count_groups(own, *measure.node->ways);
        return 2;
      case Measure::Kind::kFrontier:
        values[0] =
            (own & step(state.empty() & narrow<kBits>(measure.cells), *measure.node->ways)).count();
        return 1;
    }
    return 0;
  }

  /// The cells that complete a line, twice, and the open lines that lack two and three pieces.
  static Values near_lines(const Node& line, const State<kBits>& state) {
    const Cells own = Interpreter(state).cells(line.operands[0]);
    Lanes<kBits> threats;
    int two_short = 0;
    int three_short = 0;
    for (const LinePattern& pattern : *line.lines) {
      const Lanes open = lines_lacking<0>(own | state.empty(), pattern)[0];
      const auto lacking = lines_lacking<3>(own, pattern);
      threats |= cells_of_lines(open & lacking[1], pattern);
      two_short += ((open & lacking[2]) - lacking[1]).count();
      three_short += ((open & lacking[3]) - lacking[2]).count();
    }
    const double count = (threats.merged() & state.empty()).count();
    return {count, count, 1.0 * two_short, 1.0 * three_short};
  }

  /// A breadth-first search in which the seat's own pieces cost nothing.
  static int distance(const Node& connection, const State<kBits>& state) {
    constexpr int kUnreachable = 30;
    const Interpreter interpreter(state);
    const auto& [among, first, second, third] = connection.operands;
    const Cells own = interpreter.cells(among);
    const Cells starts = interpreter.cells(first);
    const Cells ends = interpreter.cells(second);
    const Cells other_ends = third == nullptr ? ends : interpreter.cells(third);
    const Ways& ways = *connection.ways;
    Cells reached = flood(starts & own, own, ways);
    int needed = 0;
    for (; needed < kUnreachable && !(reached.meets(ends) && reached.meets(other_ends)); ++needed) {
      const Cells fresh = ((step(reached, ways) | starts) & state.empty()) - reached;
      reached |= flood(fresh, own - reached, ways);
    }
    return needed;
  }

  [[nodiscard]] double spread(Cells own) const {
    Spot sum;
    double squares = 0;
    own.for_each([&](int cell) {
      const Spot spot = measures_.spots[cell];
      sum = {sum.x + spot.x, sum.y + spot.y};
      squares += spot.x * spot.x + spot.y * spot.y;
    });
    const double count = std::max(own.count(), 1);
    return std::sqrt(
        std::max(squares / count - (sum.x * sum.x + sum.y * sum.y) / count / count, 0.0));
  }

  const Composed<kBits>& game_;
  Measures measures_;
};

}  // namespace ludolab::composed
