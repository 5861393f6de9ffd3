#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "ludolab/core/bits.hpp"

namespace ludolab {

/// The storage of a bitboard, which stays in one SIMD register where the processor has one that
/// wide.
template <int kBits>
struct BitboardWords;
template <>
struct BitboardWords<64> {
  using Type = std::uint64_t;
};
template <>
struct BitboardWords<128> {
  using Type = std::uint64_t __attribute__((vector_size(16)));
};
template <>
struct BitboardWords<256> {
  using Type = std::uint64_t __attribute__((vector_size(32)));
};
template <>
struct BitboardWords<512> {
  // A type-erased state is aligned to only 32 bytes.
  using Type [[gnu::aligned(32)]] = std::uint64_t __attribute__((vector_size(64)));
};

/// A set of up to 64, 128, 256 or 512 cells.
template <int kBits>
class Bitboard {
  static constexpr int kWords = kBits / 64;

 public:
  using Words = typename BitboardWords<kBits>::Type;

  Bitboard() = default;
  explicit Bitboard(Words words) : words_(words) {}

  static Bitboard of(int cell) {
    const std::uint64_t bit = std::uint64_t{1} << (cell & 63);
    if constexpr (kWords == 1) {
      return Bitboard(bit);
    } else {
      // A comparison picks the word: writing one lane through memory would stall the next load.
      return Bitboard(Words(word_indexes() == static_cast<std::uint64_t>(cell >> 6)) & bit);
    }
  }

  /// Every bit, whether or not a board has its cell.
  static Bitboard all() { return Bitboard(~Words{}); }

  /// Returns the first `kBits` cells of a set of any width.
  template <int kOther>
  static Bitboard truncated(const Bitboard<kOther>& other) {
    Words words{};
    std::memcpy(&words, &other, std::min(kOther, kBits) / 8);
    return Bitboard(words);
  }

  [[nodiscard]] Words words() const { return words_; }

  [[nodiscard]] std::uint64_t word([[maybe_unused]] int index) const {
    if constexpr (kWords == 1) {
      return words_;
    } else {
      return words_[index];
    }
  }

  [[nodiscard]] bool has(int cell) const { return ((word(cell >> 6) >> (cell & 63)) & 1) != 0; }

  [[nodiscard]] bool none() const {
#ifdef __AVX__
    if constexpr (kWords == 2) {
      using Lanes = long long __attribute__((vector_size(16)));
      const auto lanes = std::bit_cast<Lanes>(words_);
      return __builtin_ia32_ptestz128(lanes, lanes) != 0;
    }
    if constexpr (kWords == 4) {
      using Lanes = long long __attribute__((vector_size(32)));
      const auto lanes = std::bit_cast<Lanes>(words_);
      // The intrinsic's header would add half a second to every file's compile time.
      return __builtin_ia32_ptestz256(lanes, lanes) != 0;
    }
#endif
    std::uint64_t all = 0;
    for (int index = 0; index < kWords; ++index) {
      all |= word(index);
    }
    return all == 0;
  }

  [[nodiscard]] bool any() const { return !none(); }
  [[nodiscard]] bool meets(Bitboard other) const { return (*this & other).any(); }
  [[nodiscard]] bool within(Bitboard other) const { return (*this - other).none(); }

  [[nodiscard]] int count() const {
#if defined(__AVX512VPOPCNTDQ__) && defined(__AVX512VL__)
    if constexpr (kWords == 4) {
      // The two compilers name these builtins differently, and the intrinsics' header is slow.
      using Half = BitboardWords<128>::Type;
      Words counts;
      Half sum;
      asm("vpopcntq %1, %0" : "=v"(counts) : "v"(words_));
      asm("vpmovqb %1, %0" : "=v"(sum) : "v"(counts));
      asm("vpsadbw %2, %1, %0" : "=x"(sum) : "x"(sum), "x"(Half{}));
      return static_cast<int>(sum[0]);
    }
#endif
    int total = 0;
    for (int index = 0; index < kWords; ++index) {
      total += std::popcount(word(index));
    }
    return total;
  }

  /// The set must not be empty.
  [[nodiscard]] int lowest() const {
    int cell = (kWords - 1) * 64 + std::countr_zero(word(kWords - 1));
    for (int index = kWords - 2; index >= 0; --index) {
      cell = word(index) != 0 ? index * 64 + std::countr_zero(word(index)) : cell;
    }
    return cell;
  }

  /// The set must not be empty.
  [[nodiscard]] int highest() const {
    int cell = highest_bit(word(0));
    for (int index = 1; index < kWords; ++index) {
      cell = word(index) != 0 ? index * 64 + highest_bit(word(index)) : cell;
    }
    return cell;
  }

  /// Returns the cell of the set that has `rank` of its cells below it (bit select).
  [[nodiscard]] int nth(int rank) const {
    // The word is found without branches, which random play would mispredict.
    int index = 0;
    int skipped = 0;
    for (int below = 0, next = 1; next < kWords; ++next) {
      below += std::popcount(word(next - 1));
      index += static_cast<int>(rank >= below);
      skipped = rank >= below ? below : skipped;
    }
    return index * 64 + nth_bit(word(index), rank - skipped);
  }

  /// Calls `visit` with each cell, lowest first.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int index = 0; index < kWords; ++index) {
      for_each_bit(word(index), [&](int bit) { visit(index * 64 + bit); });
    }
  }

  /// Calls `test` with each cell, lowest first, until it returns true.
  template <class Test>
  bool any_of(Test&& test) const {
    for (int index = 0; index < kWords; ++index) {
      for (std::uint64_t left = word(index); left != 0; left &= left - 1) {
        if (test(index * 64 + std::countr_zero(left))) {
          return true;
        }
      }
    }
    return false;
  }

  friend Bitboard operator&(Bitboard a, Bitboard b) { return Bitboard(a.words_ & b.words_); }
  friend Bitboard operator|(Bitboard a, Bitboard b) { return Bitboard(a.words_ | b.words_); }
  friend Bitboard operator^(Bitboard a, Bitboard b) { return Bitboard(a.words_ ^ b.words_); }
  /// The cells of `a` that are not in `b`.
  friend Bitboard operator-(Bitboard a, Bitboard b) { return Bitboard(a.words_ & ~b.words_); }
  friend bool operator==(Bitboard a, Bitboard b) { return (a ^ b).none(); }

  Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
  Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }
  Bitboard& operator-=(Bitboard other) { return *this = *this - other; }

  /// Shifts are by 1 to 63 cells.
  Bitboard operator<<(int cells) const {
    return Bitboard((words_ << cells) | (words_below() >> (64 - cells)));
  }
  Bitboard operator>>(int cells) const {
    return Bitboard((words_ >> cells) | (words_above() << (64 - cells)));
  }

  /// Shifts up by any `cells` but 0, or down if that is negative. Cells that leave a single word
  /// come back at its other end.
  [[nodiscard]] Bitboard shifted(int cells) const {
    if constexpr (kWords == 1) {
      return Bitboard(std::rotl(words_, cells));
    } else {
      Bitboard moved = *this;
      for (; cells > 63; cells -= 63) [[unlikely]] {
        moved = moved << 63;
      }
      for (; cells < -63; cells += 63) [[unlikely]] {
        moved = moved >> 63;
      }
      return cells > 0 ? moved << cells : moved >> -cells;
    }
  }

 private:
  static Words word_indexes() {
    if constexpr (kWords == 2) {
      return Words{0, 1};
    } else if constexpr (kWords == 4) {
      return Words{0, 1, 2, 3};
    } else {
      return Words{0, 1, 2, 3, 4, 5, 6, 7};
    }
  }

  /// Returns the words moved up by one lane, to supply the carries of a left shift.
  [[nodiscard]] Words words_below() const {
    if constexpr (kWords == 1) {
      return 0;
    } else if constexpr (kWords == 2) {
      return __builtin_shufflevector(Words{}, words_, 1, 2);
    } else if constexpr (kWords == 4) {
      return __builtin_shufflevector(Words{}, words_, 3, 4, 5, 6);
    } else {
      return __builtin_shufflevector(Words{}, words_, 7, 8, 9, 10, 11, 12, 13, 14);
    }
  }

  [[nodiscard]] Words words_above() const {
    if constexpr (kWords == 1) {
      return 0;
    } else if constexpr (kWords == 2) {
      return __builtin_shufflevector(words_, Words{}, 1, 2);
    } else if constexpr (kWords == 4) {
      return __builtin_shufflevector(words_, Words{}, 1, 2, 3, 4);
    } else {
      return __builtin_shufflevector(words_, Words{}, 1, 2, 3, 4, 5, 6, 7, 8);
    }
  }

  Words words_{};
};

}  // namespace ludolab
