#pragma once

#include <string>
#include <string_view>

#include "ludolab/eval/any_features.hpp"
#include "ludolab/eval/weights.hpp"

// Weights with a network are stored as a safetensors file. The readers throw an InputError that
// gives the cause.
namespace ludolab {

inline constexpr int kNetworkFileVersion = 1;

/// Reads only the game, the origin and the calibration, and so is quick.
Weights parse_network_header(std::string_view bytes);

/// `game` is a spec. A network for any variant with the same board and seats is accepted.
Weights parse_network(std::string_view bytes, const std::string& game, const AnyFeatures& features);

/// Linear weights alone can be written too. They are rounded to 32 bits.
std::string network_bytes(const Weights& weights, const AnyFeatures& features);

}  // namespace ludolab
