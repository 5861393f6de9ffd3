#include "ludolab/stats/spsa.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/random.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

// Spall's recommended constants: gamma, alpha, and the stability constant A as a share of the
// trials.
constexpr double kPerturbationDecay = 0.101;
constexpr double kGainDecay = 0.602;
constexpr double kStability = 0.1;

constexpr double kMaxParameter = 1e12;

}  // namespace

SpsaParameter SpsaParameter::parse(std::string_view text) {
  const std::size_t equals = std::min(text.rfind('='), text.size());
  std::vector<double> numbers;
  for (const std::string_view part : split(text.substr(std::min(equals + 1, text.size())), ',')) {
    numbers.push_back(parse_real(trim(part)).value_or(HUGE_VAL));
  }
  const std::string_view name = trim(text.substr(0, equals));
  if (name.empty() || numbers.size() != 4 || std::ranges::any_of(numbers, [](double number) {
        return std::abs(number) > kMaxParameter;
      })) {
    throw InputError(
        fmt::format("{} is not a parameter; write NAME=START,MIN,MAX,STEP, as in c=0.7,0.1,2,0.1",
                    quote(text)));
  }
  SpsaParameter parameter{std::string(name), numbers[0], numbers[1], numbers[2], numbers[3]};
  if (parameter.min >= parameter.max || parameter.start < parameter.min ||
      parameter.start > parameter.max || parameter.step <= 0) {
    throw InputError(fmt::format(
        "in {}, the min must be below the max, the start between them, and the step above 0",
        quote(text)));
  }
  return parameter;
}

bool SpsaParameter::has_whole_numbers() const {
  return start == std::floor(start) && min == std::floor(min) && max == std::floor(max);
}

Spsa::Spsa(std::vector<SpsaParameter> parameters, std::int64_t trials, double rate,
           std::uint64_t seed)
    : parameters_(std::move(parameters)),
      trials_(static_cast<double>(trials)),
      rate_(rate),
      seed_(seed) {
  for (const SpsaParameter& parameter : parameters_) {
    values_.push_back(parameter.start);
  }
}

double Spsa::perturbation_scale() const {
  return std::pow(trials_ / static_cast<double>(done_ + 1), kPerturbationDecay);
}

int Spsa::direction(std::size_t parameter) const {
  return combine(combine(mix(seed_), done_), parameter) % 2 == 0 ? 1 : -1;
}

std::vector<double> Spsa::side(int sign) const {
  // Both sides use the same random numbers, so that rounding adds no noise to their difference.
  Random rounding(combine(seed_, done_));
  std::vector<double> values = values_;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const SpsaParameter& parameter = parameters_[index];
    double value = values[index] + sign * direction(index) * parameter.step * perturbation_scale();
    value = parameter.is_integer ? std::floor(value + rounding.fraction()) : value;
    values[index] = std::clamp(value, parameter.min, parameter.max);
  }
  return values;
}

void Spsa::update(double lead) {
  const double damping = kStability * trials_;
  const double gain =
      rate_ *
      std::pow((damping + trials_) / (damping + static_cast<double>(done_ + 1)), kGainDecay);
  for (std::size_t index = 0; index < values_.size(); ++index) {
    const SpsaParameter& parameter = parameters_[index];
    const double change = gain / perturbation_scale() * parameter.step * direction(index) * lead;
    values_[index] = std::clamp(values_[index] + change, parameter.min, parameter.max);
  }
  ++done_;
}

std::vector<double> Spsa::values() const {
  std::vector<double> values = values_;
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = parameters_[index].is_integer ? std::round(values[index]) + 0.0 : values[index];
  }
  return values;
}

}  // namespace ludolab
