#include "ludolab/eval/model_format.hpp"

#include <bit>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "ludolab/eval/nnue/network.hpp"
#include "ludolab/eval/nnue/network_file.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/random.hpp"
#include "ludolab/util/safetensors.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab {

Weights parse_header(std::string_view bytes) {
  return Safetensors::begins(bytes) ? parse_network_header(bytes) : parse_linear_header(bytes);
}

ModelFormat::ModelFormat(WeightsFormat linear, std::shared_ptr<const AnyFeatures> features)
    : linear_(std::move(linear)), features_(std::move(features)) {}

Weights ModelFormat::parse_as_network(std::string_view bytes, std::string_view source) const {
  return with_context("network " + quote(source),
                      [&] { return parse_network(bytes, linear_.game(), *features_); });
}

Weights ModelFormat::parse(std::string_view bytes, std::string_view source) const {
  return Safetensors::begins(bytes) ? parse_as_network(bytes, source)
                                    : linear_.parse(bytes, source);
}

Weights ModelFormat::read(const std::string& path) const {
  constexpr std::size_t kMostNetworkBytes = 256 << 20;
  if (Safetensors::is_named(path)) {
    return parse_as_network(read_binary_file(path, kMostNetworkBytes), path);
  }
  // A pipe can be read only once.
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored) &&
                               Safetensors::begins(read_binary_file(path, kMostNetworkBytes))) {
    throw InputError(fmt::format("{} is a network, so its name must end in {}", quote(path),
                                 Safetensors::kExtension));
  }
  return linear_.read(path);
}

std::string ModelFormat::bytes(const Weights& weights) const {
  return weights.network ? network_bytes(weights, *features_) : linear_.text(weights);
}

std::string ModelFormat::hash(const Weights& weights) const {
  std::uint64_t hash = linear_.hash(weights);
  if (weights.network) {
    const NetworkParameters& network = weights.network->parameters();
    for (const std::vector<float>* tensor : {&network.hidden_weights, &network.hidden_bias,
                                             &network.output_weights, &network.output_bias}) {
      for (const float value : *tensor) {
        hash = combine(hash, std::bit_cast<std::uint32_t>(value));
      }
    }
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace ludolab
