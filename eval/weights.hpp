#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/eval/calibration.hpp"

namespace ludolab {

class Network;

// The names of weights that need no file.
inline constexpr std::string_view kDefaultWeights = "default";
/// The best built-in linear weights, even where `default` is a network.
inline constexpr std::string_view kDefaultLinearWeights = "default:linear";
inline constexpr std::string_view kUntunedWeights = "untuned";
inline constexpr std::string_view kShippedPrefix = "shipped:";  ///< before a game or a network
inline constexpr std::string_view kLoggedPrefix = "log:";       ///< before a hash

inline constexpr std::string_view kUntunedOrigin = "the starting values";

inline constexpr std::string_view kWeightsHelp =
    "a file, 'default', 'default:linear', 'untuned' or 'shipped:NAME'";

inline bool is_built_in(std::string_view source) {
  return source == kDefaultWeights || source == kDefaultLinearWeights ||
         source == kUntunedWeights || source.starts_with(kShippedPrefix);
}

inline bool names_a_file(std::string_view source) {
  return !is_built_in(source) && !source.starts_with(kLoggedPrefix);
}

/// The parameters of an evaluation. A seat's strength is the sum of a linear part and a network,
/// and either may be missing.
struct Weights {
  std::string game;            ///< the spec of the variant that they were made for
  std::string origin;          ///< how they were made
  std::vector<double> values;  ///< the linear part, in either shape of the game's WeightLayout
  Calibration calibration;
  std::shared_ptr<const Network> network;
  /// Those of the named weights, in their order, if a fit has just estimated them. One is 0 if its
  /// weight was not fitted, and infinite if the data do not determine it. A file has them only as
  /// comments.
  std::vector<double> standard_errors{};

  /// Ignores the calibration, which changes no move.
  [[nodiscard]] bool plays_as(const Weights& other) const;
};

using SharedWeights = std::shared_ptr<const Weights>;

}  // namespace ludolab
