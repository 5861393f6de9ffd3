#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/eval/calibration.hpp"
#include "ludolab/eval/linear/weight_layout.hpp"

namespace ludolab {

// The names of weights that need no file.
inline constexpr std::string_view kDefaultWeights = "default";
inline constexpr std::string_view kUntunedWeights = "untuned";
inline constexpr std::string_view kShippedPrefix = "shipped:";  ///< before a game's name
inline constexpr std::string_view kLoggedPrefix = "log:";       ///< before a hash

inline bool is_built_in(std::string_view source) {
  return source == kDefaultWeights || source == kUntunedWeights ||
         source.starts_with(kShippedPrefix);
}

inline bool names_a_file(std::string_view source) {
  return !is_built_in(source) && !source.starts_with(kLoggedPrefix);
}

struct Weights {
  std::string game;            ///< the spec of the variant that they were made for
  std::string origin;          ///< how they were made
  std::vector<double> values;  ///< in either shape of the game's WeightLayout
  Calibration calibration;
};

// These two functions parse only the header of a text from `WeightsFormat::text`, and so are quick.
/// Returns `untuned` or `shipped:GAME`, for weights that are known to be built in.
std::string built_in_name_of(std::string_view text);
Calibration calibration_in(std::string_view text);

/// The `origin` of a weights file, which says how the weights were made.
std::string origin_of(std::string_view text);

/// Makes, reads and writes one game's weights.
class WeightsFormat {
 public:
  static constexpr int kVersion = 3;
  static constexpr double kLargestWeight = 1e6;

  /// Gives the weights that a file names as its `base`, or throws an InputError.
  using BaseFinder = std::function<Weights(std::string_view name)>;

  /// `game` is a spec. Weights for any variant of the same game are accepted.
  WeightsFormat(std::string game, const WeightLayout& layout, BaseFinder find_base = {});

  [[nodiscard]] Weights untuned() const;

  /// Throws an InputError that names `source`, the line and the cause.
  [[nodiscard]] Weights parse(std::string_view text, std::string_view source) const;
  [[nodiscard]] Weights read(const std::string& path) const;

  [[nodiscard]] std::string text(const Weights& weights) const;

  /// Rounds to the nearest values that a file holds exactly, in few digits. A value that still
  /// equals its counterpart in `start` is not rounded.
  [[nodiscard]] std::vector<double> rounded(std::vector<double> values,
                                            std::span<const double> start) const;

  /// 16 hex digits that depend only on the game's name, the weights that are not zero and the
  /// calibration.
  [[nodiscard]] std::string fingerprint(const Weights& weights) const;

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
