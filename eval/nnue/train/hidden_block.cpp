#include "ludolab/eval/nnue/train/hidden_block.hpp"

#include <array>

#include "ludolab/eval/linear/weight_layout.hpp"

namespace ludolab {
namespace {

#if defined(__AVX512F__)
constexpr std::size_t kFloatsInAVector = 16;
#elif defined(__AVX2__)
constexpr std::size_t kFloatsInAVector = 8;
#else
constexpr std::size_t kFloatsInAVector = 4;
#endif

using Floats = float __attribute__((vector_size(kFloatsInAVector * sizeof(float))));
constexpr std::size_t kVectors = HiddenBlock::kUnits / kFloatsInAVector;
/// A number for each unit of a block.
using Row = std::array<Floats, kVectors>;

Row* rows_in(AlignedVector<float>& numbers) { return reinterpret_cast<Row*>(numbers.data()); }

[[gnu::always_inline]] inline void add_to(Row& sums, const Row& row) {
  for (std::size_t part = 0; part < kVectors; ++part) {
    sums[part] += row[part];
  }
}

/// Pairwise summation, whose order is the same for any width of vectors.
[[gnu::always_inline]] inline float sum_of(const Row& row) {
  auto numbers = std::bit_cast<std::array<float, HiddenBlock::kUnits>>(row);
#pragma GCC unroll 5
  for (std::size_t half = numbers.size() / 2; half > 0; half /= 2) {
    for (std::size_t index = 0; index < half; ++index) {
      numbers[index] += numbers[index + half];
    }
  }
  return numbers[0];
}

}  // namespace

template <class Visit>
void HiddenBlock::for_each_parameter(NetworkParameters& network, Visit visit) const {
  std::size_t index = 0;
  for (std::vector<float>* layer :
       {&network.hidden_weights, &network.hidden_bias, &network.output_weights}) {
    for (std::size_t row = 0; row < layer->size(); row += network.units) {
      for (std::size_t unit = 0; unit < kUnits; ++unit) {
        visit(index++, (*layer)[row + first_unit_ + unit]);
      }
    }
  }
  for (float& bias : std::span(network.output_bias).first(parameters_.values.size() - index)) {
    visit(index++, bias);
  }
}

HiddenBlock::HiddenBlock(NetworkParameters& network, std::size_t first_unit)
    : Term((network.inputs + 1) * kUnits +
               network.output_bias.size() * (kUnits + (first_unit == 0 ? 1 : 0)),
           NetworkParameters::kLargestHiddenWeight),
      first_unit_(first_unit),
      phases_(static_cast<int>(network.phases)),
      bias_row_(network.inputs),
      first_output_bias_((network.inputs + 1 + network.output_bias.size()) * kUnits) {
  for_each_parameter(network,
                     [&](std::size_t index, float weight) { parameters_.values[index] = weight; });
}

void HiddenBlock::store(NetworkParameters& network) const {
  for_each_parameter(network,
                     [&](std::size_t index, float& weight) { weight = parameters_.values[index]; });
}

void HiddenBlock::forward(const Minibatch& batch) {
  const std::span views = batch.views();
  strengths_.resize(views.size());
  activations_.resize(views.size() * kUnits);
  const Row* const weights = rows_in(parameters_.values);
  Row* const activations = rows_in(activations_);
  for (std::size_t view = 0; view < views.size(); ++view) {
    Row sums = weights[bias_row_];
    for (const std::uint32_t input : batch.inputs(view)) {
      add_to(sums, weights[input]);
    }
    const PhaseBlend blend = PhaseBlend::at(views[view].progress, phases_);
    const auto late = static_cast<float>(blend.late);
    const std::size_t output = views[view].head * phases_ + blend.phase;
    const Row* const phases = &weights[bias_row_ + 1 + output];
    Row products;
    for (std::size_t part = 0; part < kVectors; ++part) {
      const Floats positive = sums[part] > 0 ? sums[part] : Floats{};
      const Floats clipped = positive < 1 ? positive : Floats{} + 1;
      activations[view][part] = clipped;
      products[part] = clipped * clipped * ((1 - late) * phases[0][part] + late * phases[1][part]);
    }
    strengths_[view] = sum_of(products);
    if (first_unit_ == 0) {
      const float* const biases = &parameters_.values[first_output_bias_ + output];
      strengths_[view] += (1 - late) * biases[0] + late * biases[1];
    }
  }
}

void HiddenBlock::backward(const Minibatch& batch, std::span<const float> errors) {
  const std::span views = batch.views();
  const Row* const weights = rows_in(parameters_.values);
  const Row* const activations = rows_in(activations_);
  Row* const gradient = rows_in(parameters_.gradient);
  for (std::size_t view = 0; view < views.size(); ++view) {
    const PhaseBlend blend = PhaseBlend::at(views[view].progress, phases_);
    const float late = errors[view] * static_cast<float>(blend.late);
    const float early = errors[view] - late;
    const std::size_t output = views[view].head * phases_ + blend.phase;
    const std::size_t row = bias_row_ + 1 + output;
    Row deltas;
    for (std::size_t part = 0; part < kVectors; ++part) {
      const Floats clipped = activations[view][part];
      gradient[row][part] += early * clipped * clipped;
      gradient[row + 1][part] += late * clipped * clipped;
      const Floats slope = clipped < 1 ? 2 * clipped : Floats{};
      deltas[part] = slope * (early * weights[row][part] + late * weights[row + 1][part]);
    }
    add_to(gradient[bias_row_], deltas);
    for (const std::uint32_t input : batch.inputs(view)) {
      add_to(gradient[input], deltas);
    }
    if (first_unit_ == 0) {
      parameters_.gradient[first_output_bias_ + output] += early;
      parameters_.gradient[first_output_bias_ + output + 1] += late;
    }
  }
}

}  // namespace ludolab
