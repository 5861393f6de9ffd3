#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/eval/weight_layout.hpp"

namespace ludolab {

struct Weights {
  std::string game;            ///< the spec of the variant that they were made for
  std::string origin;          ///< how they were made
  std::vector<double> values;  ///< in either shape of the game's WeightLayout
};

/// Makes, reads and writes one game's weights.
class WeightsFormat {
 public:
  static constexpr int kVersion = 2;
  static constexpr double kLargestWeight = 1e6;

  /// `game` is a spec. Weights for any variant of the same game are accepted.
  WeightsFormat(std::string game, const WeightLayout& layout);

  [[nodiscard]] Weights untuned() const;

  /// Throws an InputError that names `source`, the line and the cause.
  [[nodiscard]] Weights parse(std::string_view text, std::string_view source) const;
  [[nodiscard]] Weights read(const std::filesystem::path& path) const;

  [[nodiscard]] std::string text(const Weights& weights) const;

  /// The nearest values that a file holds exactly, in few digits. Those that are still as in
  /// `start`, which has the same shape, stay.
  [[nodiscard]] std::vector<double> rounded(std::vector<double> values,
                                            std::span<const double> start) const;

  /// 16 hex digits that depend only on the game's name and the weights that are not zero.
  [[nodiscard]] std::string fingerprint(const Weights& weights) const;

  // These throw an InputError if the game has no such name.
  [[nodiscard]] std::size_t index_of(std::string_view feature) const;
  /// The row of a feature, or those of a table.
  [[nodiscard]] std::vector<std::size_t> rows_of(std::string_view name) const;

 private:
  std::string game_;
  WeightLayout layout_;
};

}  // namespace ludolab
