#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/eval/nnue/input_layout.hpp"
#include "ludolab/util/aligned_vector.hpp"

namespace ludolab {

/// The parameters of an NNUE (Nasu, 2018) with one hidden layer. For each seat:
///
///     accumulator = hidden_bias + the rows of hidden_weights for the seat's active inputs
///     strength    = output_bias + output_weights · clamp(accumulator, 0, 1)²
///
/// The output layer has a head for each number of seats that the turn lies behind. It is tapered:
/// a head has weights for each phase, which are interpolated by the game's progress.
struct NetworkParameters {
  static constexpr std::size_t kMostUnits = 1024;
  /// Accumulators hold 256ths in 16 bits, so a seat's sums must stay within ±128.
  static constexpr float kLargestHiddenWeight = 32;

  std::size_t inputs = 0;
  std::size_t units = 0;
  std::size_t heads = 0;
  std::size_t phases = 0;
  std::vector<float> hidden_weights;  ///< [inputs][units]
  std::vector<float> hidden_bias;     ///< [units]
  std::vector<float> output_weights;  ///< [heads][phases][units]
  std::vector<float> output_bias;     ///< [heads][phases]

  static NetworkParameters zeros(std::size_t inputs, std::size_t units, std::size_t heads,
                                 std::size_t phases);

  /// Whether the accumulator for these inputs fits 16 bits.
  [[nodiscard]] bool fits(std::span<const std::uint32_t> active) const;

  friend bool operator==(const NetworkParameters&, const NetworkParameters&) = default;
};

/// The output head of `seat`. While chance moves and the game names no turn, all have the first.
constexpr int head_of(Seat seat, Seat turn, int seats) {
  return turn < 0 ? 0 : seats_between(turn, seat, seats);
}

/// A network's parameters, and the same quantised to 16 bits for search.
class Network {
 public:
  /// The activation 1, as an integer.
  static constexpr int kOne = 256;
  /// The quantised units are padded to a multiple of this, which is the widest SIMD register.
  static constexpr std::size_t kUnitsInABlock = 32;

  explicit Network(NetworkParameters parameters);

  [[nodiscard]] const NetworkParameters& parameters() const { return parameters_; }
  [[nodiscard]] std::size_t padded_units() const { return padded_units_; }

  /// A row of zeros, and then a row for each input.
  [[nodiscard]] const std::int16_t* hidden_rows() const { return hidden_weights_.data(); }
  [[nodiscard]] const AlignedVector<std::int16_t>& hidden_bias() const { return hidden_bias_; }
  /// `row` counts through the heads and their phases. The next phase's weights follow.
  [[nodiscard]] const std::int16_t* output_row(std::size_t row) const {
    return output_weights_.data() + row * padded_units_;
  }
  /// Converts the integer dot product of an output row to a strength.
  [[nodiscard]] double strength(std::size_t row, std::int32_t product) const {
    return parameters_.output_bias[row] + product * output_unit_;
  }

 private:
  NetworkParameters parameters_;
  std::size_t padded_units_;
  AlignedVector<std::int16_t> hidden_weights_;
  AlignedVector<std::int16_t> hidden_bias_;
  AlignedVector<std::int16_t> output_weights_;
  double output_unit_ = 0;
};

}  // namespace ludolab
