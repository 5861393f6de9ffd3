#include "ludolab/eval/fit/logistic_fit.hpp"

#include <algorithm>
#include <numeric>

#include "ludolab/eval/fit/cross_entropy.hpp"
#include "ludolab/eval/fit/lbfgs.hpp"

namespace ludolab {
namespace {

using Eigen::Index;
using Eigen::VectorXd;
using SparseMatrix = Eigen::SparseMatrix<double>;

constexpr int kMostNamedSteps = 100;
/// Steps that may pass without a better held-out loss.
constexpr int kPatience = 8;
/// A fall in the mean loss that is not worth a step.
constexpr double kSmallestGain = 1e-7;

/// The pull on a named weight: this share of the data, and a few positions more.
constexpr double kRidgeShare = 1e-5;
constexpr double kRidgePositions = 20;
/// The pull between neighbouring phases, as a multiple of that on a whole row.
constexpr double kNamedSmoothing = 10;
constexpr double kEntrySmoothing = 2;

/// The rows in an order that has the named ones first, and next the entries that a fit can change.
class RowOrder {
 public:
  RowOrder(const WeightLayout& layout, std::span<const double> weights, const TrainingSets& sets,
           std::span<const std::size_t> frozen)
      : named_(layout.named.size()),
        phases_(layout.is_plain(weights) ? 1 : layout.phases),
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

class Regression {
 public:
  Regression(const WeightLayout& layout, const TrainingSets& positions,
             std::span<const double> start, const FitSettings& settings)
      : settings_(settings),
        order_(layout, start, positions, settings.frozen),
        phases_(order_.phases()),
        named_(std::ssize(layout.named)),
        positions_(static_cast<double>(count_positions(positions))),
        data_(positions, phases_, order_.by_entry(), settings.threads),
        origin_(order_.gather(start)),
        weights_(origin_),
        is_free_(VectorXd::Ones(named_ * phases_)),
        ridges_(VectorXd::Constant(order_.free_rows(), settings.ridge)) {
    // Scaling the pull by each feature's spread makes it independent of the feature's unit.
    const Eigen::MatrixXd spread = data_.curvature(VectorXd::Zero(origin_.size()), 0).named;
    for (Index row = 0; row < named_; ++row) {
      const double sum = spread.block(row * phases_, row * phases_, phases_, phases_).sum();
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
    descend(named_, {}, kMostNamedSteps);
    if (order_.free_rows() > named_) {
      descend(order_.free_rows(), held_out, settings_.most_steps);
    }
    fit_.weights = order_.scatter(weights_);
    return fit_;
  }

 private:
  /// The penalty for a change `x` of the first rows is x'Px / 2.
  [[nodiscard]] SparseMatrix penalty(Index rows) const {
    SparseMatrix matrix(rows * phases_, rows * phases_);
    matrix.reserve(Eigen::VectorXi::Constant(rows * phases_, 3));
    for (Index index = 0; index < rows * phases_; ++index) {
      const double ridge = ridges_[index / phases_];
      const double tie = ridge * (index / phases_ < named_ ? kNamedSmoothing : kEntrySmoothing);
      matrix.insert(index, index) = ridge / phases_;
      if (index % phases_ > 0) {
        matrix.insert(index - 1, index) = matrix.insert(index, index - 1) = -tie;
        matrix.coeffRef(index - 1, index - 1) += tie;
        matrix.coeffRef(index, index) += tie;
      }
    }
    matrix.makeCompressed();
    return matrix;
  }

  [[nodiscard]] SparseMatrix rough_curvature(const SparseMatrix& pull) const {
    const auto [named, own] = data_.curvature(weights_, pull.rows());
    SparseMatrix matrix =
        Eigen::MatrixXd(is_free_.asDiagonal() * named * is_free_.asDiagonal()).sparseView();
    matrix.conservativeResize(pull.rows(), pull.cols());
    return matrix + pull + SparseMatrix(own.asDiagonal());
  }

  void descend(Index rows, const TrainingSets& held_out, int most_steps) {
    const Index size = rows * phases_;
    const SparseMatrix pull = penalty(rows);
    const Eigen::SimplicialLDLT<SparseMatrix, Eigen::Upper, Eigen::NaturalOrdering<int>> scaler(
        rough_curvature(pull));
    VectorXd trial = weights_;
    Lbfgs descent(
        [&](const VectorXd& point, VectorXd& slope) {
          trial.head(size) = point;
          const double loss = data_.loss(trial, slope);
          const VectorXd change = point - origin_.head(size);
          const VectorXd pulled = pull * change;
          slope += pulled;
          slope.head(is_free_.size()).array() *= is_free_.array();
          return loss + change.dot(pulled) / 2;
        },
        [&](const VectorXd& slope) { return VectorXd(scaler.solve(slope)); }, weights_.head(size));

    const CrossEntropy judge(held_out, phases_, order_.by_entry(), settings_.threads);
    double least = judge.loss(weights_);
    for (int step = 0, stale = 0;
         step < most_steps && stale < kPatience && !settings_.stop.stop_requested(); ++step) {
      const double gain = descent.step();
      trial.head(size) = descent.point();
      const double loss = judge.loss(trial);
      stale = held_out.empty() || loss < least * (1 - 100 * kSmallestGain) ? 0 : stale + 1;
      if (loss <= least) {
        least = loss;
        weights_ = trial;
      }
      ++fit_.steps;
      if (gain < kSmallestGain * positions_) {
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
  VectorXd origin_;
  VectorXd weights_;
  VectorXd is_free_;  ///< 1 or 0 for each named weight
  VectorXd ridges_;   ///< by row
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

Fit fit_logistic(const WeightLayout& layout, const TrainingSets& positions,
                 const TrainingSets& held_out, std::span<const double> start,
                 const FitSettings& settings) {
  return Regression(layout, positions, start, settings).run(held_out);
}

}  // namespace ludolab
