#pragma once

#include <deque>
#include <functional>

#include "ludolab/util/eigen.hpp"

namespace ludolab {

/// Minimises a convex function by L-BFGS (Nocedal, 1980), with a backtracking line search.
class Lbfgs {
 public:
  using Vector = Eigen::VectorXd;
  /// Returns the loss at a point, and writes the gradient.
  using Objective = std::function<double(const Vector&, Vector&)>;
  /// Multiplies a gradient by an approximate inverse Hessian.
  using Preconditioner = std::function<Vector(const Vector&)>;

  Lbfgs(Objective objective, Preconditioner preconditioner, Vector start);

  [[nodiscard]] const Vector& point() const { return point_; }

  /// Takes one step, and halves the step size until the Armijo condition holds. Returns the
  /// decrease in the loss, which is 0 at the minimum.
  double step();

 private:
  /// One step and the change in the gradient that it caused: the pair (s, y) of L-BFGS.
  struct Correction {
    Vector change;
    Vector gradient_change;
    double curvature = change.dot(gradient_change);
  };

  void remember(Correction correction);
  /// The two-loop recursion. The search direction is the negative of the result.
  [[nodiscard]] Vector inverse_hessian_times_gradient() const;

  Objective objective_;
  Preconditioner preconditioner_;
  Vector point_;
  Vector gradient_;
  double loss_;
  double scale_ = 1;                ///< scales the preconditioner to the latest curvature
  std::deque<Correction> history_;  ///< the latest first
};

}  // namespace ludolab
