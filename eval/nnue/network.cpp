#include "ludolab/eval/nnue/network.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace ludolab {
namespace {

/// The finest scale at which an activation times a weight fits 16 bits, and a dot product 32.
double output_scale_of(const NetworkParameters& parameters) {
  constexpr double kLargestQuantised = 127;
  constexpr double kLargestSum = INT16_MAX - NetworkParameters::kMostUnits;
  double scale = 1e9;
  for (std::size_t row = 0; row < parameters.output_bias.size(); ++row) {
    double sum = 0;
    for (const float weight :
         std::span(parameters.output_weights).subspan(row * parameters.units, parameters.units)) {
      sum += std::abs(weight);
      scale = weight == 0
                  ? scale
                  : std::min({scale, kLargestQuantised / std::abs(weight), kLargestSum / sum});
    }
  }
  return scale;
}

/// Rounds rows of `units` weights, and pads each with zeros.
void append_quantised(std::span<const float> weights, double scale, std::size_t units,
                      std::size_t padded_units, AlignedVector<std::int16_t>& rows) {
  const std::size_t first = rows.size();
  rows.resize(first + weights.size() / units * padded_units);
  for (std::size_t row = 0; row < weights.size() / units; ++row) {
    for (std::size_t unit = 0; unit < units; ++unit) {
      rows[first + row * padded_units + unit] =
          static_cast<std::int16_t>(std::nearbyint(weights[row * units + unit] * scale));
    }
  }
}

}  // namespace

NetworkParameters NetworkParameters::zeros(std::size_t inputs, std::size_t units, std::size_t heads,
                                           std::size_t phases) {
  return {inputs,
          units,
          heads,
          phases,
          std::vector<float>(inputs * units),
          std::vector<float>(units),
          std::vector<float>(heads * phases * units),
          std::vector<float>(heads * phases)};
}

bool NetworkParameters::fits(std::span<const std::uint32_t> active) const {
  std::vector<float> sums = hidden_bias;
  for (const std::uint32_t input : active) {
    for (std::size_t unit = 0; unit < units; ++unit) {
      sums[unit] += hidden_weights[input * units + unit];
    }
  }
  return std::ranges::all_of(sums,
                             [](float sum) { return std::abs(sum) * Network::kOne < INT16_MAX; });
}

Network::Network(NetworkParameters parameters)
    : parameters_(std::move(parameters)),
      padded_units_((parameters_.units + kUnitsInABlock - 1) / kUnitsInABlock * kUnitsInABlock),
      hidden_weights_(padded_units_) {
  const std::size_t units = parameters_.units;
  const double output_scale = output_scale_of(parameters_);
  append_quantised(parameters_.hidden_weights, kOne, units, padded_units_, hidden_weights_);
  append_quantised(parameters_.hidden_bias, kOne, units, padded_units_, hidden_bias_);
  append_quantised(parameters_.output_weights, output_scale, units, padded_units_, output_weights_);
  output_unit_ = 1 / (output_scale * kOne * kOne);
}

}  // namespace ludolab
