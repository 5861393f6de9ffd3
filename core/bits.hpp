#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>

namespace ludolab {

/// Calls `visit` with the index of each set bit, lowest first.
template <std::unsigned_integral Word, class Visit>
constexpr void for_each_bit(Word word, Visit&& visit) {
  for (; word != 0; word &= word - 1) {
    visit(std::countr_zero(word));
  }
}

template <std::unsigned_integral Word>
constexpr int highest_bit(Word word) {
  return static_cast<int>(std::bit_width(word)) - 1;
}

/// For each byte and rank, the index of the set bit that has `rank` set bits below it.
inline constexpr auto kNthBitOfByte = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    std::size_t rank = 0;
    for_each_bit(byte, [&](int bit) { table[byte][rank++] = static_cast<std::uint8_t>(bit); });
  }
  return table;
}();

/// Broadword select (Vigna, 2008): finds the byte from the prefix popcounts of all eight at once.
constexpr int nth_bit_portable(std::uint64_t word, unsigned rank) {
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  std::uint64_t counts = word - ((word >> 1) & (0x55 * kEachByte));
  counts = (counts & (0x33 * kEachByte)) + ((counts >> 2) & (0x33 * kEachByte));
  counts = ((counts + (counts >> 4)) & (0x0f * kEachByte)) * kEachByte;
  const int shift =
      std::countr_zero((counts + (0x7f - rank) * kEachByte) & (0x80 * kEachByte)) & 56;
  return shift + kNthBitOfByte[(word >> shift) & 0xff][rank - (((counts << 8) >> shift) & 0xff)];
}

/// Bit select: returns the index of the set bit that has `rank` set bits below it.
inline int nth_bit(std::uint64_t word, unsigned rank) {
  // Before Zen 3, AMD's PDEP takes some cycles for each set bit.
#if defined(__BMI2__) && !defined(__znver1__) && !defined(__znver2__)
#ifdef LUDOLAB_ANY_MAKER
  if (__builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h")) {
    return nth_bit_portable(word, rank);
  }
#endif
  return std::countr_zero(__builtin_ia32_pdep_di(std::uint64_t{1} << rank, word));
#else
  return nth_bit_portable(word, rank);
#endif
}

}  // namespace ludolab
