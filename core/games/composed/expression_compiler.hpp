#pragma once

#include <functional>

#include "ludolab/core/games/composed/program.hpp"

namespace ludolab::composed {

/// Compiles expressions from one seat's view after one throw. It folds constants, and reduces any
/// set that depends on only one plane to a leaf.
class ExpressionCompiler {
 public:
  /// The nodes and tables are added to `rules`.
  ExpressionCompiler(CompiledRules& rules, Seat seat, int throw_sum)
      : rules_(rules), seat_(seat), throw_sum_(throw_sum) {}

  [[nodiscard]] Seat seat() const { return seat_; }
  [[nodiscard]] ExpressionCompiler for_seat(Seat seat) const { return {rules_, seat, throw_sum_}; }

  const Node* compile(const Expression& expression);
  /// Returns null for a condition that always holds.
  const Node* condition(const Expression& expression);
  /// The expression must not depend on the position.
  int value_of(const Expression& number) { return compile(number)->number; }
  const Ways* ways(const Expression& directions);

  const Node* constant(const WideCells& cells);
  const Node* constant(int number);
  const Node* plane(int index);
  const Node* occupied();
  const Node* of_kind(int kind);
  const Node* holding(int least, int most);
  const Node* hand(int kind);
  const Node* beside(const Node* cells, const Ways* ways);
  const Node* apply(Op op, const Node* left, const Node* right);
  const Node* add(const Node& node);

 private:
  const Node* operation(const Expression& expression);
  const Node* fixed_cells(const Expression& expression);
  const Node* word(const Expression& expression);
  const Node* function(const Expression& expression);

  const Node* cells_where(const std::function<bool(Point)>& test);
  const Node* numbered(const Expression& range, const std::function<double(Point)>& height);
  const Node* folded(const Node& node);
  const Node* as_leaf(const Node& node);
  [[nodiscard]] std::vector<Point> track(const Expression& name) const;
  [[nodiscard]] Seat next_seat() const { return (seat_ + 1) % rules_.seats; }

  CompiledRules& rules_;
  Seat seat_;
  int throw_sum_;
};

}  // namespace ludolab::composed
