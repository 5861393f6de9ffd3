#include "ludolab/stats/sprt.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "ludolab/stats/ratings.hpp"

namespace ludolab {
namespace {

constexpr std::size_t kMaxOutcomes = 5;
constexpr double kPseudocount = 0.001;

/// Outcomes that score from 0 to 1 in even steps, and how often each was seen.
class Observations {
 public:
  explicit Observations(std::span<const double> counts) : size_(counts.size()) {
    std::ranges::replace_copy(counts, counts_.begin(), 0.0, kPseudocount);
  }

  [[nodiscard]] Observations mirrored() const {
    Observations mirror = *this;
    std::ranges::reverse(std::span(mirror.counts_).first(size_));
    return mirror;
  }

  /// Owen's empirical likelihood: the log-likelihood lost under the constraint that `moment(score)`
  /// has a mean of zero. The result has the sign of the observed mean.
  template <class Moment>
  [[nodiscard]] double signed_log_ratio(Moment moment) const {
    std::array<double, kMaxOutcomes> all{};
    const std::span values = std::span(all).first(size_);
    for (std::size_t outcome = 0; outcome < size_; ++outcome) {
      values[outcome] = moment(static_cast<double>(outcome) / static_cast<double>(size_ - 1));
    }
    if (std::ranges::max(values) <= 0) {
      return -std::numeric_limits<double>::infinity();
    }
    const double multiplier = lagrange_multiplier(values);
    double log_ratio = 0;
    for (std::size_t outcome = 0; outcome < size_; ++outcome) {
      log_ratio += counts_[outcome] * std::log1p(multiplier * values[outcome]);
    }
    return std::copysign(log_ratio, multiplier);
  }

 private:
  /// Finds the x that maximises the sum of count * log(1 + x * value), by Newton's method with
  /// bisection as a safeguard.
  [[nodiscard]] double lagrange_multiplier(std::span<const double> values) const {
    constexpr int kMaxSteps = 200;
    constexpr double kNegligibleGain = 1e-12;
    constexpr double kJustInside = 1 - 1e-15;
    double low = -kJustInside / std::ranges::max(values);
    double high = -kJustInside / std::ranges::min(values);
    double x = 0;
    for (int step = 0; step < kMaxSteps; ++step) {
      double gradient = 0;
      double curvature = 0;
      for (std::size_t outcome = 0; outcome < size_; ++outcome) {
        const double term = values[outcome] / (1 + x * values[outcome]);
        gradient += counts_[outcome] * term;
        curvature += counts_[outcome] * term * term;
      }
      (gradient > 0 ? low : high) = x;
      const double newton = x + gradient / curvature;
      const double next = newton > low && newton < high ? newton : std::midpoint(low, high);
      if (gradient * gradient < kNegligibleGain * curvature || next == x) {
        break;
      }
      x = next;
    }
    return x;
  }

  std::size_t size_;
  std::array<double, kMaxOutcomes> counts_{};
};

/// Maximises a function that may have several peaks, by a grid scan and then golden-section search.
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

double log_ratio_for_mean(const Observations& seen, double mean) {
  return std::abs(seen.signed_log_ratio([&](double score) { return score - mean; }));
}

/// The log-likelihood lost under the constraint (mean - 1/2) / deviation = t, as normalized Elo
/// requires.
///
/// The standard deviation is the minimum, over all s, of the mean of (score - mean)^2 / 2s + s / 2.
/// For a fixed s the constraint is therefore linear, and the full constraint is the envelope of
/// those linear ones.
double log_ratio_for_t_value(const Observations& seen, double t) {
  if (t < 0) {
    return log_ratio_for_t_value(seen.mirrored(), -t);
  }
  const auto log_ratio_at = [&](double log_deviation) {
    const double s = std::exp(log_deviation);
    return seen.signed_log_ratio([&](double score) {
      const double off_centre = score - 0.5 - t * s;
      return score - 0.5 - t * (off_centre * off_centre / s + s) / 2;
    });
  };
  constexpr double kMinDeviation = 1e-7;
  return std::abs(maximum(log_ratio_at, std::log(kMinDeviation), std::log(0.5)));
}

double logistic_score(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

double t_value_of(double normalized_elo, std::size_t outcomes) {
  const double for_pairs = outcomes == kMaxOutcomes ? std::numbers::sqrt2 : 1;
  return normalized_elo * std::numbers::ln10 / 800 * for_pairs;
}

/// The standard deviation of a sample's score. One more sample of each outcome keeps it above zero.
double smoothed_deviation(std::span<const double> counts) {
  double samples = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t outcome = 0; outcome < counts.size(); ++outcome) {
    const double score = static_cast<double>(outcome) / static_cast<double>(counts.size() - 1);
    samples += counts[outcome] + 1;
    sum += (counts[outcome] + 1) * score;
    squares += (counts[outcome] + 1) * score * score;
  }
  return std::sqrt((squares - sum * sum / samples) / samples);
}

/// The mean time that Brownian motion with this drift and a variance of 1 takes to fall by `down`
/// or to rise by `up`.
double mean_exit_time(double drift, double down, double up) {
  constexpr double kNegligible = 1e-6;
  if (drift < 0) {
    return mean_exit_time(-drift, up, down);
  }
  if (drift * (down + up) < kNegligible) {
    return down * up;
  }
  const double rises = std::expm1(-2 * drift * down) / std::expm1(-2 * drift * (down + up));
  return (rises * up - (1 - rises) * down) / drift;
}

}  // namespace

double Sprt::llr(std::span<const double> counts) const {
  const Observations seen(counts);
  const auto log_ratio = [&](double elo) {
    if (model == Model::kLogistic || elo == 0) {
      return log_ratio_for_mean(seen, logistic_score(elo));
    }
    return log_ratio_for_t_value(seen, t_value_of(elo, counts.size()));
  };
  return log_ratio(elo0) - log_ratio(elo1);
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

std::pair<double, double> Sprt::expected_samples_left(std::span<const double> counts) const {
  const double ratio = llr(counts);
  if (verdict(ratio) != Verdict::kUndecided) {
    return {0, 0};
  }
  // The LLR is a random walk, whose steps have this standard deviation.
  const double step = model == Model::kLogistic ? (logistic_score(elo1) - logistic_score(elo0)) /
                                                      smoothed_deviation(counts)
                                                : t_value_of(elo1 - elo0, counts.size());
  const double down = (ratio - llr_bounds().first) / step;
  const double up = (llr_bounds().second - ratio) / step;
  const auto samples_left = [&](double drift) { return mean_exit_time(drift, down, up); };
  const double samples = std::accumulate(counts.begin(), counts.end(), 0.0);
  const double drift = ratio / step / samples;
  const double error = kZ95 / std::sqrt(samples);
  return {std::min(samples_left(drift - error), samples_left(drift + error)),
          maximum(samples_left, drift - error, drift + error)};
}

std::string_view name_of(Sprt::Model model) {
  return model == Sprt::Model::kLogistic ? "logistic" : "normalized";
}

std::string_view name_of(Sprt::Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames = {"undecided", "H0", "H1"};
  return kNames[static_cast<std::size_t>(verdict)];
}

}  // namespace ludolab
