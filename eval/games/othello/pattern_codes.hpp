#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#ifdef __AVX512VBMI__
#include <immintrin.h>
#endif

#include "ludolab/core/games/othello/kernels_portable.hpp"

// Two ways to read the cells of up to 48 patterns as numbers in base 3. A digit is 1 for the
// mover's disc, and 2 for the other's.

namespace ludolab::othello {

struct alignas(32) PatternCodes : std::array<std::uint16_t, 48> {};

/// Looks up what each row's discs add to the codes.
class CodesByRows {
 public:
  /// The first cell is the lowest digit.
  void add_pattern(std::size_t index, std::span<const int> cells) {
    for (int power = 1; const int cell : cells) {
      for (int discs = 0; discs < 256; ++discs) {
        by_row_[cell / 8][discs][index] += ((discs >> (cell % 8)) & 1) * power;
      }
      power *= 3;
    }
  }

  [[nodiscard]] PatternCodes read(Discs own, Discs enemy) const {
    PatternCodes codes;
    for (std::size_t first = 0; first < codes.size(); first += sizeof(Lanes) / sizeof(codes[0])) {
      const Lanes theirs = sum_of(enemy, first);
      const Lanes sum = sum_of(own, first) + theirs + theirs;
      std::memcpy(&codes[first], &sum, sizeof sum);
    }
    return codes;
  }

 private:
  using Lanes = std::uint16_t __attribute__((vector_size(32)));

  [[nodiscard]] Lanes sum_of(Discs discs, std::size_t first) const {
    Lanes sum{};
    for (std::size_t row = 0; row < by_row_.size(); ++row) {
      Lanes part;
      std::memcpy(&part, &by_row_[row][(discs >> (8 * row)) & 0xff][first], sizeof part);
      sum += part;
    }
    return sum;
  }

  std::array<std::array<PatternCodes, 256>, 8> by_row_{};
};

#ifdef __AVX512VBMI__

/// Keeps the board's digits in one vector, and gathers two digits of 32 patterns with each byte
/// permutation. Horner's rule joins the pairs.
class CodesByPermutation {
 public:
  /// Patterns from 32 on may have at most eight cells, and the others ten.
  void add_pattern(std::size_t index, std::span<const int> cells) {
    for (std::size_t digit = 0; digit < cells.size(); ++digit) {
      DigitPairs& pairs = index < 32 ? first_.at(digit / 2) : rest_.at(digit / 2);
      pairs.cells[2 * (index % 32) + digit % 2] = static_cast<std::uint8_t>(cells[digit]);
      pairs.powers[2 * (index % 32) + digit % 2] = digit % 2 == 0 ? 1 : 3;
    }
  }

  [[nodiscard]] PatternCodes read(Discs own, Discs enemy) const {
    const __m512i digits = _mm512_mask_set1_epi8(_mm512_maskz_set1_epi8(own, 1), enemy, 2);
    const std::array<Lanes, 2> lanes = {join(digits, first_), join(digits, rest_)};
    PatternCodes codes;
    std::memcpy(codes.data(), lanes.data(), sizeof codes);
    return codes;
  }

 private:
  using Lanes = std::uint16_t __attribute__((vector_size(64)));

  struct alignas(64) DigitPairs {
    std::array<std::uint8_t, 64> cells;
    std::array<std::uint8_t, 64> powers;
  };

  template <std::size_t kPairs>
  static Lanes join(__m512i digits, const std::array<DigitPairs, kPairs>& pairs) {
    Lanes codes{};
    for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
      const __m512i gathered =
          _mm512_maskz_permutexvar_epi8(~0ULL, _mm512_load_si512(pair->cells.data()), digits);
      codes =
          9 * codes + Lanes(_mm512_maddubs_epi16(gathered, _mm512_load_si512(pair->powers.data())));
    }
    return codes;
  }

  std::array<DigitPairs, 5> first_{};
  std::array<DigitPairs, 4> rest_{};
};

using CodeReader = CodesByPermutation;

#else

using CodeReader = CodesByRows;

#endif

}  // namespace ludolab::othello
