#include "ludolab/eval/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/eval/fit/lbfgs.hpp"
#include "ludolab/eval/linear/weight_layout.hpp"

namespace ludolab {
namespace {

constexpr int kKnots = Calibration::kKnots;
/// Beyond these log-odds a score grows only as their logarithm, so that it never saturates.
constexpr double kLongOdds = 6;

double compressed(double odds) {
  const double excess = std::abs(odds) - kLongOdds;
  return excess <= 0 ? odds : std::copysign(kLongOdds + std::log1p(excess), odds);
}

double expanded(double odds) {
  const double excess = std::abs(odds) - kLongOdds;
  return excess <= 0 ? odds : std::copysign(kLongOdds + std::expm1(excess), odds);
}

double as_estimate(double score) { return std::clamp(score, kLeastEstimate, 1 - kLeastEstimate); }

/// Returns the log-odds of an equal share, about which the slope scales a score.
double level_odds(int seats) { return logit(1.0 / std::max(seats, 2)); }

double between_knots(const std::array<double, kKnots>& values, PhaseBlend at) {
  return std::lerp(values[at.phase], values[at.phase + 1], at.late);
}

/// Returns log((1 + depth) / 4), which `growth` multiplies.
double log_depth(int depth) {
  constexpr int kDeepest = 20;
  return std::log((1 + std::clamp(depth, 0, kDeepest)) / 4.0);
}

double depth_factor(const Calibration& calibration, int depth) {
  return std::exp(calibration.growth * log_depth(depth));
}

/// The parameters of a fit are the logarithms of the slopes, the offsets, and the growth.
constexpr int kGrowthIndex = 2 * kKnots;

Calibration calibration_at(const Eigen::VectorXd& parameters) {
  Calibration calibration{.growth = parameters[kGrowthIndex]};
  for (int knot = 0; knot < kKnots; ++knot) {
    calibration.slopes[knot] = std::exp(parameters[knot]);
    calibration.offsets[knot] = parameters[kKnots + knot];
  }
  return calibration;
}

/// Adds a Gaussian prior: L2 regularisation towards the identity, and between neighbouring knots.
double add_calibration_prior(const Eigen::VectorXd& parameters, Eigen::VectorXd& gradient) {
  constexpr std::array<double, 2> kPrecisions = {0.1, 5};
  constexpr std::array<double, 2> kStepPrecisions = {3, 50};
  // Games at a single depth say nothing about the growth, so its prior mean is a typical value.
  constexpr double kUsualGrowth = 0.4;
  constexpr double kGrowthPrecision = 10;
  const double surplus = parameters[kGrowthIndex] - kUsualGrowth;
  gradient[kGrowthIndex] += kGrowthPrecision * surplus;
  double loss = kGrowthPrecision * surplus * surplus / 2;
  for (int index = 0; index < 2 * kKnots; ++index) {
    const double shrinkage = kPrecisions[index / kKnots] * parameters[index];
    loss += shrinkage * parameters[index] / 2;
    gradient[index] += shrinkage;
    if (index % kKnots > 0) {
      const double step = parameters[index] - parameters[index - 1];
      const double smoothing = kStepPrecisions[index / kKnots] * step;
      loss += smoothing * step / 2;
      gradient[index] += smoothing;
      gradient[index - 1] -= smoothing;
    }
  }
  return loss;
}

double add_calibration_loss(const Calibration& calibration, const ScoredPosition& position,
                            int seats, double weight, Eigen::VectorXd& gradient) {
  const PhaseBlend at = PhaseBlend::at(position.progress, kKnots);
  const double lead = (logit(as_estimate(position.score)) - level_odds(seats)) *
                      depth_factor(calibration, position.depth);
  const double line = level_odds(seats) + between_knots(calibration.slopes, at) * lead +
                      between_knots(calibration.offsets, at);
  const double odds = compressed(line);
  const double error =
      weight * (logistic(odds) - position.result) / (1 + std::max(std::abs(line) - kLongOdds, 0.0));
  for (const auto& [knot, share] : {std::pair(at.phase, 1 - at.late), {at.phase + 1, at.late}}) {
    gradient[knot] += error * share * calibration.slopes[knot] * lead;
    gradient[kKnots + knot] += error * share;
  }
  gradient[kGrowthIndex] +=
      error * between_knots(calibration.slopes, at) * lead * log_depth(position.depth);
  return weight * (std::log1p(std::exp(odds)) - position.result * odds);
}

}  // namespace

double Calibration::apply(double score, const ScoreSource& source) const {
  if (is_identity()) {
    return as_estimate(score);
  }
  const PhaseBlend at = PhaseBlend::at(source.progress, kKnots);
  const double level = level_odds(source.seats);
  const double slope = between_knots(slopes, at) * depth_factor(*this, source.depth);
  return as_estimate(logistic(compressed(level + slope * (logit(as_estimate(score)) - level) +
                                         between_knots(offsets, at))));
}

double Calibration::undo(double score, const ScoreSource& source) const {
  if (is_identity() || score <= 0 || score >= 1) {
    return score;
  }
  const PhaseBlend at = PhaseBlend::at(source.progress, kKnots);
  const double level = level_odds(source.seats);
  const double slope = between_knots(slopes, at) * depth_factor(*this, source.depth);
  return as_estimate(
      logistic(level + (expanded(logit(score)) - level - between_knots(offsets, at)) / slope));
}

Calibration fit_calibration(std::span<const ScoredPosition> positions, int seats, double games) {
  // A game's scores are correlated, so together they count as only a few independent samples.
  constexpr double kSamplesInAGame = 3;
  constexpr int kMostSteps = 100;
  constexpr double kTolerance = 1e-5;
  if (positions.empty()) {
    return {};
  }
  const double weight =
      std::min(kSamplesInAGame * games / static_cast<double>(positions.size()), 1.0);
  Lbfgs optimiser(
      [&](const Eigen::VectorXd& parameters, Eigen::VectorXd& gradient) {
        gradient.setZero();
        double loss = add_calibration_prior(parameters, gradient);
        const Calibration calibration = calibration_at(parameters);
        for (const ScoredPosition& position : positions) {
          loss += add_calibration_loss(calibration, position, seats, weight, gradient);
        }
        return loss;
      },
      [&](const Eigen::VectorXd& gradient) { return Eigen::VectorXd(gradient / (games + 1)); },
      Eigen::VectorXd::Zero(kGrowthIndex + 1));
  for (int step = 0; step < kMostSteps && optimiser.step() > kTolerance; ++step) {
  }

  Calibration fitted = calibration_at(optimiser.point());
  const auto rounded = [](double value, double least) {
    constexpr double kDecimals = 1000;
    return std::clamp(std::round(value * kDecimals) / kDecimals + 0.0, least,
                      Calibration::kLargestNumber);
  };
  for (int knot = 0; knot < kKnots; ++knot) {
    fitted.slopes[knot] = rounded(fitted.slopes[knot], Calibration::kLeastSlope);
    fitted.offsets[knot] = rounded(fitted.offsets[knot], -Calibration::kLargestNumber);
  }
  fitted.growth =
      std::min(rounded(fitted.growth, -Calibration::kLargestGrowth), Calibration::kLargestGrowth);
  return fitted;
}

}  // namespace ludolab
