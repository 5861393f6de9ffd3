#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/eval/fit/training_set.hpp"
#include "ludolab/util/eigen.hpp"

namespace ludolab {

/// The loss of some weights, summed over positions, and its derivatives.
///
/// The weights are the named rows and then the entries' rows in an order of the caller's choice, so
/// that a fit can gather those that it changes. No answer depends on the number of threads.
class CrossEntropy {
 public:
  /// `rows` has each entry's row, and must outlive this.
  CrossEntropy(TrainingSets sets, int phases, std::span<const std::uint32_t> rows, int threads);

  [[nodiscard]] double loss(const Eigen::VectorXd& weights) const;

  /// Also gives the slope for the first weights, as many as `slope` has room for. That must be all
  /// the named ones and then whole rows.
  double loss(const Eigen::VectorXd& weights, Eigen::VectorXd& slope);

  /// Roughly the second derivatives, for the same weights: whole for the named ones, and for the
  /// others only their own.
  struct Curvature {
    Eigen::MatrixXd named;
    Eigen::VectorXd own;
  };
  [[nodiscard]] Curvature curvature(const Eigen::VectorXd& weights, Eigen::Index size) const;

 private:
  template <class Visit>
  double for_each_position(const Eigen::VectorXd& weights, Visit visit) const;

  TrainingSets sets_;
  int phases_;
  std::span<const std::uint32_t> rows_;
  int threads_;
  std::vector<Eigen::VectorXd> slopes_;
};

}  // namespace ludolab
