#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/eval/features.hpp"

namespace ludolab {

/// A weight for each of a game's features, in the order that they are declared.
struct Weights {
  std::string game;    ///< the spec of the variant that they were made for
  std::string origin;  ///< how they were made
  std::vector<double> values;
};

/// Makes, reads and writes one game's weights.
class WeightsFormat {
 public:
  static constexpr int kVersion = 1;

  /// `game` is a spec. Weights for any variant of the same game are accepted.
  WeightsFormat(std::string game, std::span<const Feature> features);

  [[nodiscard]] Weights untuned() const;

  /// Throws an InputError that names `source`, the line and the cause.
  [[nodiscard]] Weights parse(std::string_view text, std::string_view source) const;
  [[nodiscard]] Weights read(const std::filesystem::path& path) const;

  [[nodiscard]] std::string text(const Weights& weights) const;

  /// 16 hex digits that depend only on the game's name and the weights that are not zero.
  [[nodiscard]] std::string fingerprint(const Weights& weights) const;

  /// Throws an InputError if there is no such feature.
  [[nodiscard]] std::size_t index_of(std::string_view feature) const;

 private:
  std::string game_;
  std::span<const Feature> features_;
};

}  // namespace ludolab
