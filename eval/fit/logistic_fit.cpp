#include "ludolab/eval/fit/logistic_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ludolab/eval/fit/cross_entropy.hpp"
#include "ludolab/eval/fit/lbfgs.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab {
namespace {

using Eigen::Index;
using Eigen::VectorXd;
using SparseMatrix = Eigen::SparseMatrix<double>;
using Factorisation =
    Eigen::SimplicialLDLT<SparseMatrix, Eigen::Upper, Eigen::NaturalOrdering<int>>;

constexpr int kMostNamedSteps = 100;
/// Early stopping: the steps that may pass without a better validation loss.
constexpr int kPatience = 8;
/// The fit has converged when a step lowers the mean loss by less than this.
constexpr double kTolerance = 1e-7;

/// The L2 regularisation of a named weight counts as this share of the data, plus a few positions.
constexpr double kRidgeShare = 1e-5;
constexpr double kRidgePositions = 20;
/// The penalty on differences between neighbouring phases, as a multiple of a row's L2 strength.
constexpr double kNamedSmoothing = 10;
constexpr double kEntrySmoothing = 2;

/// A permutation of the rows: the named ones, then the trainable entries, and then the rest.
class RowOrder {
 public:
  RowOrder(const WeightLayout& layout, std::span<const double> weights, const TrainingSets& sets,
           std::span<const std::size_t> frozen)
      : named_(layout.named.size()),
        phases_(layout.phases_of(weights)),
        originals_(weights.size() / phases_),
        by_entry_(originals_.size() - named_) {
    std::vector<char> is_free(originals_.size());
    for (const TrainingSet* set : sets) {
      for (const EntryCount count : set->all_entries()) {
        is_free[named_ + count.entry] = 1;
      }
    }
    for (const std::size_t row : frozen) {
      if (row < is_free.size()) {
        is_free[row] = 0;
      }
    }
    std::iota(originals_.begin(), originals_.end(), 0);
    free_rows_ = std::ranges::stable_partition(
                     originals_, [&](std::size_t row) { return row < named_ || is_free[row] != 0; })
                     .begin() -
                 originals_.begin();
    for (std::size_t row = named_; row < originals_.size(); ++row) {
      by_entry_[originals_[row] - named_] = row;
    }
  }

  [[nodiscard]] int phases() const { return phases_; }
  [[nodiscard]] Index free_rows() const { return free_rows_; }
  [[nodiscard]] std::span<const std::uint32_t> by_entry() const { return by_entry_; }

  [[nodiscard]] VectorXd gather(std::span<const double> weights) const {
    VectorXd ordered(weights.size());
    for (Index index = 0; index < ordered.size(); ++index) {
      ordered[index] = weights[original(index)];
    }
    return ordered;
  }

  [[nodiscard]] std::vector<double> scatter(const VectorXd& ordered) const {
    std::vector<double> weights(ordered.size());
    for (Index index = 0; index < ordered.size(); ++index) {
      weights[original(index)] = ordered[index];
    }
    return weights;
  }

 private:
  [[nodiscard]] std::size_t original(Index index) const {
    return originals_[index / phases_] * phases_ + index % phases_;
  }

  std::size_t named_;
  int phases_;
  std::vector<std::size_t> originals_;
  std::vector<std::uint32_t> by_entry_;
  Index free_rows_;
};

class LogisticRegression {
 public:
  LogisticRegression(const WeightLayout& layout, const TrainingSets& positions,
                     std::span<const double> start, const FitSettings& settings)
      : settings_(settings),
        order_(layout, start, positions, settings.frozen),
        phases_(order_.phases()),
        named_(std::ssize(layout.named)),
        positions_(static_cast<double>(count_positions(positions))),
        data_(positions, phases_, order_.by_entry(), settings.threads),
        initial_(order_.gather(start)),
        weights_(initial_),
        is_free_(VectorXd::Ones(named_ * phases_)),
        ridges_(VectorXd::Constant(order_.free_rows(), settings.ridge)) {
    // Scaling the regularisation by each feature's variance makes it independent of the feature's
    // unit.
    const Eigen::MatrixXd variance = data_.hessian(VectorXd::Zero(initial_.size()), 0).named;
    for (Index row = 0; row < named_; ++row) {
      const double sum = variance.block(row * phases_, row * phases_, phases_, phases_).sum();
      ridges_[row] = sum == 0 ? 1 : sum * (kRidgeShare + kRidgePositions / positions_);
      if (sum == 0) {
        fit_.constant.push_back(row);
      }
      if (sum == 0 || std::ranges::count(settings.frozen, row) > 0) {
        is_free_.segment(row * phases_, phases_).setZero();
      }
    }
  }

  Fit run(const TrainingSets& held_out) {
    minimise(named_, {}, kMostNamedSteps);
    // After the second stage, the tables have absorbed some of the noise in the residuals, and the
    // errors would come out too small.
    if (settings_.estimates_errors) {
      const SparseMatrix penalty = penalty_matrix(named_);
      const Factorisation hessian(approximate_hessian(penalty));
      fit_.sampling_errors = sandwich_errors(hessian);
      fit_.prior_errors = prior_errors(hessian, penalty);
    }
    if (order_.free_rows() > named_) {
      minimise(order_.free_rows(), held_out, settings_.most_steps);
    }
    fit_.weights = order_.scatter(weights_);
    return fit_;
  }

 private:
  /// Returns the matrix P for which x'Px / 2 is the penalty for a change x of the first `rows`
  /// rows.
  [[nodiscard]] SparseMatrix penalty_matrix(Index rows) const {
    const Index size = rows * phases_;
    SparseMatrix matrix(size, size);
    matrix.reserve(3 * size);
    for (Index index = 0; index < size; ++index) {
      const double ridge = ridges_[index / phases_];
      const double smoothing =
          ridge * (index / phases_ < named_ ? kNamedSmoothing : kEntrySmoothing);
      const bool has_earlier = index % phases_ > 0;
      const bool has_later = index % phases_ < phases_ - 1;
      matrix.startVec(index);
      if (has_earlier) {
        matrix.insertBack(index - 1, index) = -smoothing;
      }
      matrix.insertBack(index, index) =
          ridge / phases_ + (has_earlier ? smoothing : 0) + (has_later ? smoothing : 0);
      if (has_later) {
        matrix.insertBack(index + 1, index) = -smoothing;
      }
    }
    matrix.finalize();
    return matrix;
  }

  /// Returns the upper triangle of the approximate Hessian of the loss and the penalty. It is built
  /// column by column, since Eigen's sparse expressions are slow to compile.
  [[nodiscard]] SparseMatrix approximate_hessian(const SparseMatrix& regulariser) const {
    const auto [named, diagonal] = data_.hessian(weights_, regulariser.rows());
    SparseMatrix matrix(regulariser.rows(), regulariser.cols());
    matrix.reserve(regulariser.nonZeros() + named.size());
    for (Index column = 0; column < matrix.cols(); ++column) {
      const bool is_named = column < named.cols();
      matrix.startVec(column);
      for (Index row = is_named ? 0 : column - column % phases_; row <= column; ++row) {
        const double of_data = is_named ? is_free_[row] * named(row, column) * is_free_[column] : 0;
        const double of_penalty = regulariser.coeff(row, column);
        if (row == column) {
          matrix.insertBack(row, column) = of_data + of_penalty + diagonal[column];
        } else if (of_data != 0 || (row + 1 == column && column % phases_ > 0)) {
          matrix.insertBack(row, column) = of_data + of_penalty;
        }
      }
    }
    matrix.finalize();
    return matrix;
  }

  /// The cluster-robust sandwich estimator (Liang and Zeger, 1986). A cluster's influence on the
  /// weights is the inverse of the penalised Hessian times its gradient, and the variance of a
  /// weight is that of the sum of these influences.
  [[nodiscard]] std::vector<double> sandwich_errors(const Factorisation& hessian) const {
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(is_free_.size());
    Eigen::ArrayXd squares = sums;
    double clusters = 0;
    data_.for_each_cluster(weights_, [&](const CrossEntropy::ClusterSums& cluster) {
      const VectorXd influence = hessian.solve(VectorXd(cluster.gradient.cwiseProduct(is_free_)));
      sums += influence.array();
      squares += influence.array().square();
      ++clusters;
    });
    if (clusters < 2) {
      return {};
    }
    // The gradients add up to minus that of the penalty, not to 0, so they are centred.
    const Eigen::ArrayXd errors =
        ((squares - sums.square() / clusters).max(0) * clusters / (clusters - 1)).sqrt();
    return {errors.begin(), errors.end()};
  }

  /// The first stage holds the tables at their start, and the named weights make up for what is
  /// wrong with them. This is the variance that they get from tables drawn from the prior, by
  /// Monte Carlo, with a finite difference of the gradient for each draw.
  [[nodiscard]] VectorXd variances_from_tables(const Factorisation& hessian) {
    constexpr int kDraws = 16;
    constexpr double kStep = 0.01;
    VectorXd variances = VectorXd::Zero(is_free_.size());
    if (order_.free_rows() == named_) {
      return variances;
    }
    const Factorisation prior(penalty_matrix(order_.free_rows()));
    VectorXd unchanged = variances;
    data_.loss(weights_, unchanged);
    Random random(0);
    for (int draw = 0; draw < kDraws && !settings_.stop.stop_requested(); ++draw) {
      VectorXd change = prior.vectorD();
      for (double& value : change) {
        value = (random.below(2) == 0 ? kStep : -kStep) / std::sqrt(value);
      }
      prior.matrixU().solveInPlace(change);
      change.head(is_free_.size()).setZero();
      VectorXd weights = weights_;
      weights.head(change.size()) += change;
      VectorXd gradient = unchanged;
      data_.loss(weights, gradient);
      const VectorXd shift = hessian.solve(VectorXd((gradient - unchanged).cwiseProduct(is_free_)));
      variances += (shift / kStep).cwiseAbs2() / kDraws;
    }
    return variances;
  }

  /// With the penalty P and the penalised Hessian A = H + P, the Laplace approximation of the
  /// posterior covariance is A⁻¹ = A⁻¹HA⁻¹ + A⁻¹PA⁻¹. The sandwich estimator replaces the first
  /// term, and this is the second. A weight is undetermined if that is the greater of the two.
  [[nodiscard]] std::vector<double> prior_errors(const Factorisation& hessian,
                                                 const SparseMatrix& penalty) {
    const VectorXd from_tables = variances_from_tables(hessian);
    std::vector<double> errors(is_free_.size());
    for (Index index = 0; index < is_free_.size(); ++index) {
      if (is_free_[index] != 0) {
        const VectorXd column = hessian.solve(VectorXd(VectorXd::Unit(is_free_.size(), index)));
        const double variance = column.dot(penalty * column);
        errors[index] =
            variance > column[index] / 2 ? HUGE_VAL : std::sqrt(variance + from_tables[index]);
      }
    }
    return errors;
  }

  void minimise(Index rows, const TrainingSets& held_out, int most_steps) {
    const Index size = rows * phases_;
    const SparseMatrix regulariser = penalty_matrix(rows);
    const Factorisation preconditioner(approximate_hessian(regulariser));
    VectorXd trial = weights_;
    Lbfgs optimiser(
        [&](const VectorXd& point, VectorXd& gradient) {
          trial.head(size) = point;
          const double loss = data_.loss(trial, gradient);
          const VectorXd change = point - initial_.head(size);
          const VectorXd penalty_gradient = regulariser * change;
          gradient += penalty_gradient;
          gradient.head(is_free_.size()).array() *= is_free_.array();
          return loss + change.dot(penalty_gradient) / 2;
        },
        [&](const VectorXd& gradient) { return VectorXd(preconditioner.solve(gradient)); },
        weights_.head(size));

    const CrossEntropy validation(held_out, phases_, order_.by_entry(), settings_.threads);
    double best_loss = validation.loss(weights_);
    for (int step = 0, stale = 0;
         step < most_steps && stale < kPatience && !settings_.stop.stop_requested(); ++step) {
      const double decrease = optimiser.step();
      trial.head(size) = optimiser.point();
      const double loss = validation.loss(trial);
      stale = held_out.empty() || loss < best_loss * (1 - 100 * kTolerance) ? 0 : stale + 1;
      if (loss <= best_loss) {
        best_loss = loss;
        weights_ = trial;
      }
      ++fit_.steps;
      if (decrease < kTolerance * positions_) {
        break;
      }
    }
  }

  const FitSettings& settings_;
  RowOrder order_;
  int phases_;
  Index named_;
  double positions_;
  CrossEntropy data_;
  VectorXd initial_;
  VectorXd weights_;
  VectorXd is_free_;  ///< 1 or 0 for each named weight
  VectorXd ridges_;   ///< the L2 strength of each row
  Fit fit_;
};

}  // namespace

double mean_loss(const WeightLayout& layout, const TrainingSets& positions,
                 std::span<const double> weights, int threads) {
  const RowOrder order(layout, weights, {}, {});
  return CrossEntropy(positions, order.phases(), order.by_entry(), threads)
             .loss(order.gather(weights)) /
         static_cast<double>(count_positions(positions));
}

LossChange loss_change(const WeightLayout& layout, const TrainingSets& positions,
                       std::span<const double> original, std::span<const double> changed) {
  const RowOrder order(layout, original, {}, {});
  const CrossEntropy data(positions, order.phases(), order.by_entry(), 1);
  std::vector<double> sizes;
  std::vector<double> changes;
  data.for_each_cluster(order.gather(changed), [&](const CrossEntropy::ClusterSums& cluster) {
    sizes.push_back(cluster.positions);
    changes.push_back(cluster.loss);
  });
  auto change = changes.begin();
  data.for_each_cluster(order.gather(original), [&](const CrossEntropy::ClusterSums& cluster) {
    *change++ -= cluster.loss;
  });

  // The mean is a ratio of two sums over clusters, so its variance comes from the delta method.
  const double size = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  const double mean = std::accumulate(changes.begin(), changes.end(), 0.0) / size;
  double squares = 0;
  for (std::size_t cluster = 0; cluster < sizes.size(); ++cluster) {
    squares += std::pow(changes[cluster] - mean * sizes[cluster], 2);
  }
  const auto clusters = static_cast<double>(sizes.size());
  return {mean, clusters < 2 ? HUGE_VAL : std::sqrt(squares * clusters / (clusters - 1)) / size};
}

Fit fit_logistic(const WeightLayout& layout, const TrainingSets& positions,
                 const TrainingSets& held_out, std::span<const double> start,
                 const FitSettings& settings) {
  return LogisticRegression(layout, positions, start, settings).run(held_out);
}

}  // namespace ludolab
