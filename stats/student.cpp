#include "ludolab/stats/student.hpp"

#include <cmath>
#include <numbers>

namespace ludolab {
namespace {

/// The probability of Student's distribution inside (-t, t), where t = sqrt(degrees) * tan(angle).
/// With whole degrees of freedom it is a finite series.
double student_probability(double angle, int degrees) {
  const bool is_odd = degrees % 2 == 1;
  const double cosine = std::cos(angle);
  double sum = 0;
  double term = is_odd ? cosine : 1;
  for (int power = is_odd ? 1 : 0; power <= degrees - 2; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return is_odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

}  // namespace

double student_critical_value(double alpha, int degrees_of_freedom) {
  constexpr int kBisections = 50;
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int step = 0; step < kBisections; ++step) {
    const double middle = std::midpoint(low, high);
    (student_probability(middle, degrees_of_freedom) < 1 - alpha ? low : high) = middle;
  }
  return std::sqrt(degrees_of_freedom) * std::tan(low);
}

}  // namespace ludolab
