#include "ludolab/stats/sprt.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

namespace ludolab {
namespace {

constexpr std::size_t kMostOutcomes = 5;
constexpr double kInsteadOfZero = 0.001;

/// Outcomes that score from 0 to 1 in even steps, and how often each was seen.
class Observations {
 public:
  explicit Observations(std::span<const double> counts) : size_(counts.size()) {
    std::ranges::replace_copy(counts, counts_.begin(), 0.0, kInsteadOfZero);
  }

  [[nodiscard]] Observations mirrored() const {
    Observations mirror = *this;
    std::ranges::reverse(std::span(mirror.counts_).first(size_));
    return mirror;
  }

  /// The log-likelihood that is lost by insisting that `moment(score)` has a mean of zero: Owen's
  /// empirical likelihood. It is negative if the observed mean is.
  template <class Moment>
  [[nodiscard]] double signed_cost(Moment moment) const {
    std::array<double, kMostOutcomes> all{};
    const std::span values = std::span(all).first(size_);
    for (std::size_t outcome = 0; outcome < size_; ++outcome) {
      values[outcome] = moment(static_cast<double>(outcome) / static_cast<double>(size_ - 1));
    }
    if (std::ranges::max(values) <= 0) {
      return -std::numeric_limits<double>::infinity();
    }
    const double multiplier = lagrange_multiplier(values);
    double cost = 0;
    for (std::size_t outcome = 0; outcome < size_; ++outcome) {
      cost += counts_[outcome] * std::log1p(multiplier * values[outcome]);
    }
    return std::copysign(cost, multiplier);
  }

 private:
  /// The x that maximises the sum of count * log(1 + x * value): Newton's method in a bracket.
  [[nodiscard]] double lagrange_multiplier(std::span<const double> values) const {
    constexpr int kMaxSteps = 200;
    constexpr double kNegligibleGain = 1e-12;
    constexpr double kJustInside = 1 - 1e-15;
    double low = -kJustInside / std::ranges::max(values);
    double high = -kJustInside / std::ranges::min(values);
    double x = 0;
    for (int step = 0; step < kMaxSteps; ++step) {
      double slope = 0;
      double curvature = 0;
      for (std::size_t outcome = 0; outcome < size_; ++outcome) {
        const double term = values[outcome] / (1 + x * values[outcome]);
        slope += counts_[outcome] * term;
        curvature += counts_[outcome] * term * term;
      }
      (slope > 0 ? low : high) = x;
      const double newton = x + slope / curvature;
      const double next = newton > low && newton < high ? newton : std::midpoint(low, high);
      if (slope * slope < kNegligibleGain * curvature || next == x) {
        break;
      }
      x = next;
    }
    return x;
  }

  std::size_t size_;
  std::array<double, kMostOutcomes> counts_{};
};

/// The greatest value of a function that may have several peaks: a scan, then golden sections.
template <class Function>
double maximum(Function function, double from, double to) {
  constexpr int kScanSteps = 64;
  constexpr int kSections = 24;
  const double step = (to - from) / kScanSteps;
  double peak = to;
  double best = function(peak);
  const auto improves = [&](double x) {
    const double value = function(x);
    return value > best && (best = value, true);
  };
  for (int index = 0; index < kScanSteps; ++index) {
    peak = improves(from + index * step) ? from + index * step : peak;
  }
  double near = peak - step;
  double far = peak + step;
  for (int section = 0; section < kSections; ++section) {
    if (std::abs(near - peak) > std::abs(far - peak)) {
      std::swap(near, far);
    }
    const double probe = std::lerp(peak, far, 2 - std::numbers::phi);
    if (improves(probe)) {
      near = std::exchange(peak, probe);
    } else {
      far = probe;
    }
  }
  return best;
}

double cost_of_mean(const Observations& seen, double mean) {
  return std::abs(seen.signed_cost([&](double score) { return score - mean; }));
}

/// The cost of (mean - 1/2) / deviation = t.
///
/// A deviation is the least, over all s, of the mean of (score - mean)^2 / 2s + s / 2. For a given
/// s that makes the condition linear, and the condition itself is the envelope of those.
double cost_of_t_value(const Observations& seen, double t) {
  if (t < 0) {
    return cost_of_t_value(seen.mirrored(), -t);
  }
  const auto cost_at = [&](double log_deviation) {
    const double s = std::exp(log_deviation);
    return seen.signed_cost([&](double score) {
      const double off_centre = score - 0.5 - t * s;
      return score - 0.5 - t * (off_centre * off_centre / s + s) / 2;
    });
  };
  constexpr double kSmallestDeviation = 1e-7;
  return std::abs(maximum(cost_at, std::log(kSmallestDeviation), std::log(0.5)));
}

}  // namespace

double Sprt::llr(std::span<const double> counts) const {
  const Observations seen(counts);
  const auto cost = [&](double elo) {
    if (model == Model::kLogistic || elo == 0) {
      return cost_of_mean(seen, 1 / (1 + std::pow(10, -elo / 400)));
    }
    const double for_pairs = counts.size() == kMostOutcomes ? std::numbers::sqrt2 : 1;
    return cost_of_t_value(seen, elo * std::numbers::ln10 / 800 * for_pairs);
  };
  return cost(elo0) - cost(elo1);
}

std::pair<double, double> Sprt::llr_bounds() const {
  return {std::log(beta / (1 - alpha)), std::log((1 - beta) / alpha)};
}

Sprt::Verdict Sprt::verdict(double ratio) const {
  const auto [lower, upper] = llr_bounds();
  if (ratio >= upper) {
    return Verdict::kH1;
  }
  return ratio <= lower ? Verdict::kH0 : Verdict::kUndecided;
}

std::string_view name_of(Sprt::Model model) {
  return model == Sprt::Model::kLogistic ? "logistic" : "normalized";
}

std::string_view name_of(Sprt::Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames = {"undecided", "H0", "H1"};
  return kNames[static_cast<std::size_t>(verdict)];
}

}  // namespace ludolab
