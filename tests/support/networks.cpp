#include "support/networks.hpp"

#include <algorithm>

namespace ludolab::test {

Weights random_network(const LoadedGame& game, std::size_t units, std::uint64_t seed) {
  NetworkParameters parameters = NetworkParameters::zeros(game.features->input_layout().inputs(),
                                                          units, game.rules->seats(), 3);
  Random random(seed);
  const auto fill = [&](std::vector<float>& numbers, double low, double high) {
    std::ranges::generate(numbers, [&] { return low + (high - low) * random.fraction(); });
  };
  fill(parameters.hidden_weights, -0.15, 0.15);
  fill(parameters.hidden_bias, 0, 1);
  fill(parameters.output_weights, -0.5, 0.5);
  fill(parameters.output_bias, -0.5, 0.5);
  Weights weights = game.weights("untuned");
  // A network's file holds 32 bits of a weight.
  std::ranges::transform(weights.values, weights.values.begin(),
                         [](double value) { return static_cast<float>(value); });
  weights.origin = "random";
  weights.network = std::make_shared<const Network>(std::move(parameters));
  return weights;
}

std::vector<std::uint32_t> inputs_of(const LoadedGame& game, const AnyState& state, Seat seat,
                                     std::size_t symmetry) {
  std::vector<std::uint32_t> inputs = game.features->active_inputs(state, symmetry).by_seat[seat];
  std::ranges::sort(inputs);
  return inputs;
}

}  // namespace ludolab::test
