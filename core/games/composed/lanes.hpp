#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "ludolab/core/bitboard.hpp"

namespace ludolab::composed {

inline constexpr int kLanes = 4;
inline constexpr int kLongestLaneShift = 63;

using LaneWords = std::uint64_t __attribute__((vector_size(8 * kLanes)));

/// Four bitboards side by side, so that SIMD instructions shift each in its own direction. A vector
/// holds the same word of all four, and so no carry crosses a lane.
template <int kBits>
class Lanes {
  static constexpr int kWords = kBits / 64;

 public:
  Lanes() = default;

  /// The same cells in every lane.
  explicit Lanes(Bitboard<kBits> cells) {
    for (int index = 0; index < kWords; ++index) {
      words_[index] = LaneWords{} + cells.word(index);
    }
  }

  template <int kWider>
  static Lanes truncated(const Lanes<kWider>& wider) {
    return by_word([&](int index) { return wider.word(index); });
  }

  [[nodiscard]] LaneWords word(int index) const { return words_[index]; }

  void set(int lane, const Bitboard<kBits>& cells) {
    for (int index = 0; index < kWords; ++index) {
      words_[index][lane] = cells.word(index);
    }
  }

  /// The union of the lanes.
  [[nodiscard]] Bitboard<kBits> merged() const {
    std::array<std::uint64_t, kWords> words;
    for (int index = 0; index < kWords; ++index) {
      LaneWords word = words_[index];
      word |= __builtin_shufflevector(word, word, 2, 3, 0, 1);
      word |= __builtin_shufflevector(word, word, 1, 0, 3, 2);
      words[index] = word[0];
    }
    return std::bit_cast<Bitboard<kBits>>(words);
  }

  [[nodiscard]] bool any() const { return std::bit_cast<Bitboard<256>>(folded()).any(); }

  /// The sum over the lanes.
  [[nodiscard]] int count() const {
    int total = 0;
    for (const LaneWords word : words_) {
      total += std::bit_cast<Bitboard<256>>(word).count();
    }
    return total;
  }

  /// Empties the lanes in which `test` is empty.
  [[nodiscard]] Lanes where(const Lanes& test) const {
    const auto kept = LaneWords(test.folded() != 0);
    return by_word([&](int index) { return words_[index] & kept; });
  }

  // Each lane's shift is by 1 to kLongestLaneShift cells.
  Lanes operator<<(LaneWords cells) const {
    return by_word([&](int index) {
      return (words_[index] << cells) |
             (index > 0 ? words_[index - 1] >> (64 - cells) : LaneWords{});
    });
  }
  Lanes operator>>(LaneWords cells) const {
    return by_word([&](int index) {
      return (words_[index] >> cells) |
             (index + 1 < kWords ? words_[index + 1] << (64 - cells) : LaneWords{});
    });
  }

  friend Lanes operator&(const Lanes& a, const Lanes& b) {
    return by_word([&](int index) { return a.words_[index] & b.words_[index]; });
  }
  friend Lanes operator|(const Lanes& a, const Lanes& b) {
    return by_word([&](int index) { return a.words_[index] | b.words_[index]; });
  }
  friend Lanes operator-(const Lanes& a, const Lanes& b) {
    return by_word([&](int index) { return a.words_[index] & ~b.words_[index]; });
  }
  Lanes& operator&=(const Lanes& other) { return *this = *this & other; }
  Lanes& operator|=(const Lanes& other) { return *this = *this | other; }

 private:
  template <class Make>
  [[gnu::always_inline]] static Lanes by_word(Make make) {
    Lanes lanes;
    for (int index = 0; index < kWords; ++index) {
      lanes.words_[index] = make(index);
    }
    return lanes;
  }

  [[nodiscard]] LaneWords folded() const {
    LaneWords all{};
    for (const LaneWords word : words_) {
      all |= word;
    }
    return all;
  }

  std::array<LaneWords, kWords> words_{};
};

}  // namespace ludolab::composed
