#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/eval/linear/weight_layout.hpp"
#include "ludolab/eval/weights.hpp"

namespace ludolab {

/// Reads only the game, the origin and the calibration from a text of `WeightsFormat::text`.
Weights parse_linear_header(std::string_view text);

/// Throws an InputError unless both specs are variants of one game.
void check_same_game(const std::string& made_for, const std::string& game);

/// Makes, reads and writes one game's linear weights.
class WeightsFormat {
 public:
  static constexpr int kVersion = 3;
  static constexpr double kLargestWeight = 1e6;

  /// Gives the weights that a file names as its `base`, or throws an InputError.
  using BaseFinder = std::function<Weights(std::string_view name)>;

  /// `game` is a spec. Weights for any variant of the same game are accepted.
  WeightsFormat(std::string game, const WeightLayout& layout, BaseFinder find_base = {});

  [[nodiscard]] const std::string& game() const { return game_; }
  [[nodiscard]] Weights untuned() const;

  /// Throws an InputError that names `source`, the line and the cause.
  [[nodiscard]] Weights parse(std::string_view text, std::string_view source) const;
  [[nodiscard]] Weights read(const std::string& path) const;

  [[nodiscard]] std::string text(const Weights& weights) const;

  /// Rounds to the nearest values that a file holds exactly, in few digits. A value that still
  /// equals its counterpart in `start` is not rounded.
  [[nodiscard]] std::vector<double> rounded(std::vector<double> values,
                                            std::span<const double> start) const;

  /// Depends only on the game's name, the linear weights that are not zero and the calibration.
  [[nodiscard]] std::uint64_t hash(const Weights& weights) const;

  // `index_of` and `rows_of` throw an InputError if the game has no such name.
  [[nodiscard]] std::size_t index_of(std::string_view feature) const;
  /// Returns the row of a feature, or the rows of a table.
  [[nodiscard]] std::vector<std::size_t> rows_of(std::string_view name) const;

 private:
  std::string game_;
  WeightLayout layout_;
  BaseFinder find_base_;
};

}  // namespace ludolab
