#include "ludolab/eval/fit/cross_entropy.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "ludolab/eval/fit/softmax_loss.hpp"

namespace ludolab {
namespace {

/// Sums are made slice by slice in a fixed order, so that threads cannot change their rounding.
constexpr std::size_t kSlices = 16;

/// A value for each of two neighbouring phases.
using PhasePair = double __attribute__((vector_size(2 * sizeof(double))));

/// One position of a set, and where its weights lie.
class Example {
 public:
  Example(const TrainingSet& set, std::size_t position, int phases,
          std::span<const std::uint32_t> rows)
      : set_(set), position_(position), phases_(phases), rows_(rows) {
    const PhaseBlend blend = PhaseBlend::at(set.progress(position), phases);
    phase_ = blend.phase;
    shares_ = PhasePair{1 - blend.late, blend.late};
  }

  [[nodiscard]] int seats() const { return set_.seats(); }
  [[nodiscard]] double target(Seat seat) const { return set_.targets(position_)[seat]; }

  /// Calls `visit(index, values)`, where the values are for the weights at `index` and after it.
  template <class Visit>
  void for_each_named(Seat seat, Visit visit) const {
    if (seat > 0) {
      for (std::size_t row = 0; const float lead : set_.leads(position_, seat)) {
        visit(row++ * phases_ + phase_, shares_ * double{lead});
      }
    }
  }

  template <class Visit>
  void for_each_entry(Seat seat, Visit visit) const {
    for (const EntryCount count : set_.entries(position_, seat)) {
      visit(rows_[count.entry] * phases_ + phase_, shares_ * static_cast<double>(count.times));
    }
  }

  [[nodiscard]] PhasePair load(const double* first) const {
    PhasePair pair = {first[0], 0};
    if (phases_ > 1) {
      std::memcpy(&pair, first, sizeof pair);
    }
    return pair;
  }

  void add(double* first, PhasePair change) const {
    if (phases_ > 1) {
      change += load(first);
      std::memcpy(first, &change, sizeof change);
    } else {
      first[0] += change[0];
    }
  }

  /// Writes the softmax of the seats' strengths to `results`, and returns the cross-entropy loss.
  double predict(const double* weights, SeatValues& results) const {
    for (Seat seat = 0; seat < seats(); ++seat) {
      PhasePair sum{};
      const auto weigh = [&](std::size_t index, PhasePair values) {
        sum += load(weights + index) * values;
      };
      for_each_named(seat, weigh);
      for_each_entry(seat, weigh);
      results[seat] = sum[0] + sum[1];
    }
    return softmax_loss(results, seats(), [&](Seat seat) { return target(seat); });
  }

 private:
  const TrainingSet& set_;
  std::size_t position_;
  std::size_t phases_;
  std::span<const std::uint32_t> rows_;
  std::size_t phase_;
  PhasePair shares_;
};

void add_named_hessian(const Example& example, const SeatValues& results,
                       Eigen::MatrixXd& hessian) {
  const auto stride = static_cast<std::size_t>(hessian.rows());
  for (Seat seat = 1; seat < example.seats(); ++seat) {
    for (Seat other = 1; other < example.seats(); ++other) {
      const double factor = results[seat] * ((seat == other ? 1 : 0) - results[other]);
      example.for_each_named(seat, [&](std::size_t column, PhasePair values) {
        for (std::size_t phase = 0; phase < 2; ++phase) {
          if (const double scale = factor * values[phase]; scale != 0) {
            double* const first = hessian.data() + (column + phase) * stride;
            example.for_each_named(other, [&](std::size_t row, PhasePair others) {
              example.add(first + row, others * scale);
            });
          }
        }
      });
    }
  }
}

void add_to_cluster(const Example& example, const Eigen::VectorXd& weights,
                    CrossEntropy::ClusterSums& sums) {
  SeatValues results{};
  sums.loss += example.predict(weights.data(), results);
  ++sums.positions;
  for (Seat seat = 1; seat < example.seats(); ++seat) {
    example.for_each_named(seat, [&](std::size_t index, PhasePair values) {
      example.add(sums.gradient.data() + index, values * (results[seat] - example.target(seat)));
    });
  }
}

}  // namespace

CrossEntropy::CrossEntropy(TrainingSets sets, int phases, std::span<const std::uint32_t> rows,
                           int threads)
    : sets_(std::move(sets)),
      phases_(phases),
      rows_(rows),
      threads_(threads),
      partial_gradients_(std::min(kSlices, sets_.size())) {}

template <class Visit>
double CrossEntropy::for_each_position(const Eigen::VectorXd& weights, Visit visit) const {
  std::array<double, kSlices> losses{};
#pragma omp parallel for num_threads(threads_) schedule(dynamic)
  for (std::size_t slice = 0; slice < partial_gradients_.size(); ++slice) {
    double loss = 0;
    SeatValues results{};
    for (std::size_t index = slice; index < sets_.size(); index += kSlices) {
      for (std::size_t position = 0; position < sets_[index]->positions(); ++position) {
        const Example example(*sets_[index], position, phases_, rows_);
        loss += example.predict(weights.data(), results);
        visit(slice, example, results);
      }
    }
    losses[slice] = loss;
  }
  return std::accumulate(losses.begin(), losses.end(), 0.0);
}

double CrossEntropy::loss(const Eigen::VectorXd& weights) const {
  return for_each_position(weights, [](const auto&... /*ignored*/) {});
}

double CrossEntropy::loss(const Eigen::VectorXd& weights, Eigen::VectorXd& gradient) {
  for (Eigen::VectorXd& part : partial_gradients_) {
    part.setZero(gradient.size());
  }
  const auto size = static_cast<std::size_t>(gradient.size());
  const double sum = for_each_position(
      weights, [&](std::size_t slice, const Example& example, const SeatValues& results) {
        double* const part = partial_gradients_[slice].data();
        for (Seat seat = 0; seat < example.seats(); ++seat) {
          const auto add = [&, error = results[seat] - example.target(seat)](std::size_t index,
                                                                             PhasePair values) {
            if (index < size) {
              example.add(part + index, values * error);
            }
          };
          example.for_each_named(seat, add);
          example.for_each_entry(seat, add);
        }
      });
  gradient.setZero();
  for (const Eigen::VectorXd& part : partial_gradients_) {
    gradient += part;
  }
  return sum;
}

CrossEntropy::Hessian CrossEntropy::hessian(const Eigen::VectorXd& weights,
                                            Eigen::Index size) const {
  const auto named = static_cast<Eigen::Index>(sets_.front()->named() * phases_);
  Hessian sum{Eigen::MatrixXd::Zero(named, named), Eigen::VectorXd::Zero(size)};
  std::vector<Hessian> parts(partial_gradients_.size(), sum);
  for_each_position(
      weights, [&](std::size_t slice, const Example& example, const SeatValues& results) {
        add_named_hessian(example, results, parts[slice].named);
        for (Seat seat = 0; seat < example.seats(); ++seat) {
          example.for_each_entry(seat, [&](std::size_t index, PhasePair values) {
            if (index < static_cast<std::size_t>(size)) {
              example.add(parts[slice].diagonal.data() + index,
                          values * (values[0] + values[1]) * results[seat] * (1 - results[seat]));
            }
          });
        }
      });
  for (const Hessian& part : parts) {
    sum.named += part.named;
    sum.diagonal += part.diagonal;
  }
  return sum;
}

void CrossEntropy::for_each_cluster(const Eigen::VectorXd& weights,
                                    const std::function<void(const ClusterSums&)>& visit) const {
  const auto named = static_cast<Eigen::Index>(sets_.front()->named() * phases_);
  const ClusterSums empty{.gradient = Eigen::VectorXd::Zero(named)};
  ClusterSums sums = empty;
  const auto finish = [&] {
    if (sums.positions > 0) {
      visit(std::exchange(sums, empty));
    }
  };
  std::int64_t id = 0;
  for (const TrainingSet* set : sets_) {
    for (std::size_t position = 0; const TrainingSet::Cluster cluster : set->clusters()) {
      if (std::exchange(id, cluster.id) != cluster.id) {
        finish();
      }
      for (; position < cluster.end; ++position) {
        add_to_cluster(Example(*set, position, phases_, rows_), weights, sums);
      }
    }
  }
  finish();
}

}  // namespace ludolab
