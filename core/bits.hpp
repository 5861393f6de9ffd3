#pragma once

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

/// The index of the set bit that has `rank` set bits below it.
inline int nth_bit(std::uint64_t word, unsigned rank) {
#ifdef __BMI2__
  word = __builtin_ia32_pdep_di(std::uint64_t{1} << rank, word);
#else
  for (; rank > 0; --rank) {
    word &= word - 1;
  }
#endif
  return std::countr_zero(word);
}

}  // namespace ludolab
