#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace ludolab {

/// Scrambles a word so that every input bit affects every output bit (SplitMix64's finaliser).
constexpr std::uint64_t mix(std::uint64_t word) {
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

/// Folds one more word into a hash or a seed. The order matters.
constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t word) {
  return mix(hash + (word + 1) * 0x9e3779b97f4a7c15);
}

/// A hash of text that is the same on every machine and in every release.
constexpr std::uint64_t hash_text(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char letter : text) {
    hash = combine(hash, static_cast<unsigned char>(letter));
  }
  return hash;
}

/// A SplitMix64 stream. Unlike the standard distributions, it is the same in every library.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : seed_(mix(seed)) {}

  constexpr std::uint64_t next() { return combine(seed_, drawn_++); }

  /// A number in [0, bound). The bias is below bound / 2^32.
  constexpr std::uint32_t below(std::uint64_t bound) {
    return static_cast<std::uint32_t>(((next() >> 32) * bound) >> 32);
  }

  /// A number in [0, 1).
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  /// The Fisher-Yates shuffle. std::shuffle gives a different order with each standard library.
  template <class Items>
  constexpr void shuffle(Items& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace ludolab
