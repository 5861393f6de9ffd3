#include "ludolab/eval/logistic_fit.hpp"

#include <algorithm>
#include <cmath>

#include "ludolab/eval/eigen.hpp"

namespace ludolab {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Sums are made block by block in a fixed order, so that threads cannot change their rounding.
constexpr std::size_t kBlocks = 64;
constexpr int kMaxSteps = 100;
constexpr int kMaxHalvings = 40;
constexpr double kSmallestGain = 1e-12;
/// The pull towards the starting weights: this share of the data, and a few positions more.
constexpr double kRidgeShare = 1e-4;
constexpr double kRidgePositions = 20;

/// The loss at some weights and, if the two have a size, its first and second derivatives.
struct Surface {
  double loss = 0;
  VectorXd slope;
  MatrixXd curvature;

  explicit Surface(Eigen::Index size)
      : slope(VectorXd::Zero(size)), curvature(MatrixXd::Zero(size, size)) {}
};

SeatValues log_predictions(const TrainingSet& set, std::size_t position, const VectorXd& weights) {
  SeatValues strengths{};
  double top = 0;
  for (Seat seat = 1; seat < set.seats(); ++seat) {
    for (const auto [feature, value] : set.row(position, seat)) {
      strengths[seat] += weights[feature] * value;
    }
    top = std::max(top, strengths[seat]);
  }
  double sum = 0;
  for (Seat seat = 0; seat < set.seats(); ++seat) {
    sum += std::exp(strengths[seat] - top);
  }
  const double log_sum = top + std::log(sum);
  for (double& strength : strengths) {
    strength -= log_sum;
  }
  return strengths;
}

void add_position(const TrainingSet& set, std::size_t position, const VectorXd& weights,
                  Surface& sums) {
  SeatValues predicted = log_predictions(set, position, weights);
  const SeatValues results = set.results(position);
  for (Seat seat = 0; seat < set.seats(); ++seat) {
    sums.loss -= results[seat] * predicted[seat];
    predicted[seat] = std::exp(predicted[seat]);
  }
  for (Seat seat = 1; seat < set.seats() && sums.slope.size() > 0; ++seat) {
    for (const auto [feature, value] : set.row(position, seat)) {
      sums.slope[feature] += (predicted[seat] - results[seat]) * value;
      for (Seat other = 1; other < set.seats(); ++other) {
        const double factor =
            predicted[seat] * ((seat == other ? 1 : 0) - predicted[other]) * value;
        for (const auto term : set.row(position, other)) {
          sums.curvature(term.feature, feature) += factor * term.value;
        }
      }
    }
  }
}

Surface mean_surface(const TrainingSet& set, const VectorXd& weights, bool derivatives,
                     int threads) {
  const Eigen::Index size = derivatives ? weights.size() : 0;
  std::vector<Surface> blocks(kBlocks, Surface(size));
#pragma omp parallel for num_threads(threads) schedule(static)
  for (std::size_t block = 0; block < kBlocks; ++block) {
    const std::size_t end = set.positions() * (block + 1) / kBlocks;
    for (std::size_t position = set.positions() * block / kBlocks; position < end; ++position) {
      add_position(set, position, weights, blocks[block]);
    }
  }
  Surface mean(size);
  const double share = 1.0 / static_cast<double>(set.positions());
  for (const Surface& block : blocks) {
    mean.loss += share * block.loss;
    mean.slope += share * block.slope;
    mean.curvature += share * block.curvature;
  }
  return mean;
}

VectorXd to_vector(std::span<const double> values) {
  return Eigen::Map<const VectorXd>(values.data(), std::ssize(values));
}

}  // namespace

double mean_loss(const TrainingSet& positions, std::span<const double> weights, int threads) {
  return mean_surface(positions, to_vector(weights), false, threads).loss;
}

Fit fit_logistic(const TrainingSet& positions, std::span<const double> start,
                 const FitSettings& settings) {
  const VectorXd origin = to_vector(start);
  const auto surface = [&](const VectorXd& weights, bool derivatives) {
    return mean_surface(positions, weights, derivatives, settings.threads);
  };
  // Scaling the pull by each feature's spread makes it independent of the feature's unit.
  const VectorXd spread = surface(VectorXd::Zero(origin.size()), true).curvature.diagonal();
  const VectorXd ridge =
      spread * (kRidgeShare + kRidgePositions / static_cast<double>(positions.positions()));
  const auto penalty = [&](const VectorXd& weights) {
    return ridge.dot((weights - origin).cwiseAbs2()) / 2;
  };

  Fit fit;
  std::vector<Eigen::Index> free;
  for (Eigen::Index feature = 0; feature < origin.size(); ++feature) {
    if (spread[feature] == 0) {
      fit.constant.push_back(feature);
    } else if (std::ranges::count(settings.frozen, feature) == 0) {
      free.push_back(feature);
    }
  }

  VectorXd weights = origin;
  for (int step = 0; step < kMaxSteps && !free.empty(); ++step) {
    Surface here = surface(weights, true);
    here.slope += ridge.cwiseProduct(weights - origin);
    here.curvature.diagonal() += ridge;
    VectorXd change = VectorXd::Zero(origin.size());
    change(free) =
        VectorXd(MatrixXd(here.curvature(free, free)).ldlt().solve(VectorXd(here.slope(free))));
    if (change.dot(here.slope) < kSmallestGain) {
      break;
    }
    // Far from the minimum, a full Newton step can overshoot it.
    const double height = here.loss + penalty(weights);
    for (int halving = 0; halving < kMaxHalvings; ++halving, change /= 2) {
      if (surface(weights - change, false).loss + penalty(weights - change) <= height) {
        weights -= change;
        break;
      }
    }
  }
  fit.weights.assign(weights.begin(), weights.end());
  return fit;
}

}  // namespace ludolab
