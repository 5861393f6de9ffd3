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
  double step = 0;  ///< how far each side of a trial is from the value, at the end
  bool is_integer = false;

  /// From `name=start,min,max,step`. Throws an InputError that names what is wrong.
  static SpsaParameter parse(std::string_view text);

  [[nodiscard]] bool has_whole_numbers() const;
};

/// Simultaneous perturbation stochastic approximation (Spall, 1992). Each trial moves every
/// parameter up or down at random, and plays the result against its opposite. The values depend
/// only on the seed and the results, so that replaying those restores them.
class Spsa {
 public:
  /// A last trial moves each value by `rate` steps for each game that one side is ahead.
  Spsa(std::vector<SpsaParameter> parameters, std::int64_t trials, double rate, std::uint64_t seed);

  [[nodiscard]] std::int64_t trials_done() const { return done_; }

  /// The values for one side, 1 or -1, of the next trial. They are in range, and integers are
  /// rounded at random, so that their mean is the value itself.
  [[nodiscard]] std::vector<double> side(int sign) const;

  /// Ends the trial with side 1's wins less its losses.
  void update(double lead);

  /// With integers rounded to the nearest.
  [[nodiscard]] std::vector<double> values() const;

 private:
  [[nodiscard]] double reach() const;
  [[nodiscard]] int direction(std::size_t parameter) const;

  std::vector<SpsaParameter> parameters_;
  std::vector<double> values_;
  double trials_;
  double rate_;
  std::uint64_t seed_;
  std::int64_t done_ = 0;
};

}  // namespace ludolab
