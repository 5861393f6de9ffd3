#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

namespace ludolab {

/// Fixed-point weights for two neighbouring phases in one word, so that one addition sums both.
/// Each half must stay within 32 bits.
class PackedPair {
 public:
  PackedPair() = default;
  PackedPair(double early, double late, double step)
      : halves_(std::llrint(late / step) * kLate + std::llrint(early / step)) {}

  /// One huge weight would make the step too coarse for the others.
  static bool holds(std::span<const double> weights) {
    return std::ranges::all_of(weights, [](double weight) { return std::abs(weight) <= 64; });
  }

  /// The finest power of two in which a sum of `terms` of these weights cannot overflow.
  static double step_for(std::span<const double> weights, int terms) {
    double largest = 1;
    for (const double weight : weights) {
      largest = std::max(largest, std::abs(weight));
    }
    return std::ldexp(1, std::ilogb(largest * terms) + 1 - 31);
  }

  PackedPair& operator+=(PackedPair other) {
    halves_ += other.halves_;
    // Otherwise GCC loads all the terms of a long sum first, and spills them.
    asm("" : "+r"(halves_));
    return *this;
  }

  friend PackedPair operator*(PackedPair pair, int times) {
    pair.halves_ *= times;
    return pair;
  }

  /// Interpolates between the phases, and returns a number of steps.
  [[nodiscard]] double blended(double late_share) const {
    const std::int64_t early = static_cast<std::int32_t>(halves_);
    const std::int64_t late = (halves_ - early) >> 32;
    return static_cast<double>(early) + late_share * static_cast<double>(late - early);
  }

 private:
  static constexpr std::int64_t kLate = std::int64_t{1} << 32;

  std::int64_t halves_ = 0;
};

}  // namespace ludolab
