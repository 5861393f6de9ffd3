#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab {

struct SpsaParameter {
  std::string name;
  double start = 0;
  double min = 0;
  double max = 0;
  double step = 0;  ///< the size of the perturbation in the last trial
  bool is_integer = false;

  /// Parses `name=start,min,max,step`. Throws an InputError that names what is wrong.
  static SpsaParameter parse(std::string_view text);

  [[nodiscard]] bool has_whole_numbers() const;
};

/// Simultaneous perturbation stochastic approximation (SPSA; Spall, 1992). Each trial estimates the
/// gradient by perturbing every parameter up or down at random, and playing those values against
/// the opposite perturbation. The values depend only on the seed and the results, so replaying the
/// results restores them.
class Spsa {
 public:
  /// `rate` is the final learning rate: the last trial moves each value by `rate` steps for each
  /// game by which one side leads.
  Spsa(std::vector<SpsaParameter> parameters, std::int64_t trials, double rate, std::uint64_t seed);

  [[nodiscard]] std::int64_t trials_done() const { return done_; }

  /// The perturbed values for side 1 or -1 of the next trial. They are in range, and integers are
  /// rounded stochastically, so that rounding adds no bias.
  [[nodiscard]] std::vector<double> side(int sign) const;

  /// Ends the trial with side 1's wins less its losses.
  void update(double lead);

  /// The current values, with integer parameters rounded to the nearest.
  [[nodiscard]] std::vector<double> values() const;

 private:
  [[nodiscard]] double perturbation_scale() const;
  [[nodiscard]] int direction(std::size_t parameter) const;

  std::vector<SpsaParameter> parameters_;
  std::vector<double> values_;
  double trials_;
  double rate_;
  std::uint64_t seed_;
  std::int64_t done_ = 0;
};

}  // namespace ludolab
