#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ludolab/eval/fit/training_set.hpp"
#include "ludolab/util/eigen.hpp"

namespace ludolab {

/// The softmax cross-entropy loss, summed over positions, with its gradient and approximate
/// Hessian.
///
/// The weights are the named rows and then the entries' rows in an order of the caller's choice, so
/// that a fit can put the trainable ones first. No result depends on the number of threads.
class CrossEntropy {
 public:
  /// `rows` has each entry's row, and must outlive this.
  CrossEntropy(TrainingSets sets, int phases, std::span<const std::uint32_t> rows, int threads);

  [[nodiscard]] double loss(const Eigen::VectorXd& weights) const;

  /// Also writes the gradient for the first `gradient.size()` weights, which must be all the named
  /// weights and then whole rows.
  double loss(const Eigen::VectorXd& weights, Eigen::VectorXd& gradient);

  /// An approximate Hessian: a dense block for the named weights, and only the diagonal for the
  /// tables.
  struct Hessian {
    Eigen::MatrixXd named;
    Eigen::VectorXd diagonal;
  };
  [[nodiscard]] Hessian hessian(const Eigen::VectorXd& weights, Eigen::Index size) const;

  /// Sums over the positions of one cluster.
  struct ClusterSums {
    double positions = 0;
    double loss = 0;
    Eigen::VectorXd gradient;  ///< for the named weights
  };
  /// Visits each cluster that has positions, in order.
  void for_each_cluster(const Eigen::VectorXd& weights,
                        const std::function<void(const ClusterSums&)>& visit) const;

 private:
  template <class Visit>
  double for_each_position(const Eigen::VectorXd& weights, Visit visit) const;

  TrainingSets sets_;
  int phases_;
  std::span<const std::uint32_t> rows_;
  int threads_;
  std::vector<Eigen::VectorXd> partial_gradients_;
};

}  // namespace ludolab
