#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ludolab/eval/linear/weight_layout.hpp"
#include "ludolab/eval/nnue/input_layout.hpp"

namespace ludolab {

/// Turns hand-made features into sparse inputs. A named feature's value is one-hot encoded, and a
/// table's entry is a bit. Every seat sees the features of all seats.
class FeatureInputs {
 public:
  /// Appends their bits to `inputs`.
  FeatureInputs(const WeightLayout& features, InputLayout& inputs);

  /// A feature set that passes another's features on, and sets their bits on the way. A linear
  /// evaluation of it thus writes the inputs too, and no feature is computed twice.
  template <Game G, FeatureSet<G> F>
  struct Writer {
    static constexpr int kPhases = phases_of<G, F>();

    const FeatureInputs& inputs;
    const F& features;
    const FeaturesAt<F, G>& of_state;  ///< for the one state that it is asked about
    InputBits& bits;

    [[nodiscard]] std::span<const Feature> declared() const { return features.declared(); }
    [[nodiscard]] double progress(const StateOf<G>& state) const {
      return progress_of<G>(features, state);
    }
    [[nodiscard]] std::span<const FeatureTable> tables() const
      requires HasTables<F, G>
    {
      return features.tables();
    }

    template <class Add>
    void emit(const StateOf<G>& state, Seat seat, Add&& add) const {
      const std::size_t named = inputs.named_;
      std::array<double, kMostNamed> values;
      std::fill_n(values.begin(), named, 0.0);
      of_state.emit(state, seat, [&](std::size_t index, double value) {
        add(index, value);
        if (index < named) {
          values[index] += value;
        }
      });
      for (std::size_t index = 0; index < named; ++index) {
        bits.set(inputs.first_bit_of(seat) + index * kBins + bin_of(values[index]));
      }
    }

    template <class Count>
    void look_up(const StateOf<G>& state, Seat seat, Count&& count) const {
      if constexpr (HasTables<F, G>) {
        const std::size_t first = inputs.first_bit_of(seat) + inputs.named_ * kBins;
        of_state.look_up(state, seat, [&](std::size_t entry, int times) {
          count(entry, times);
          if (times != 0 && entry < inputs.entries_) {
            bits.set(first + entry);
          }
        });
      }
    }
  };

 private:
  // Features beyond these limits only count in a network's linear part.
  static constexpr std::size_t kMostNamed = 64;
  static constexpr std::size_t kMostEntries = 1 << 14;
  static constexpr std::size_t kBins = 64;

  /// The bins are logarithmic, so that no feature needs a scale: there are five for each doubling
  /// of 1 + |value|, up to about 80.
  static std::size_t bin_of(double value) {
    constexpr int kMantissaBits = 23;
    const auto size = static_cast<float>(1 + std::min(std::abs(value), 1e3));
    const std::uint64_t logarithm =
        std::bit_cast<std::uint32_t>(size) - std::bit_cast<std::uint32_t>(1.0F);
    const std::size_t bin = std::min<std::size_t>((5 * logarithm) >> kMantissaBits, kBins / 2 - 1);
    return value < 0 ? kBins / 2 + bin : bin;
  }

  [[nodiscard]] std::size_t first_bit_of(Seat seat) const {
    return first_bit_ + seat * bits_of_a_seat_;
  }

  std::size_t first_bit_;
  std::size_t named_;
  std::size_t entries_;
  std::size_t bits_of_a_seat_;
};

}  // namespace ludolab
