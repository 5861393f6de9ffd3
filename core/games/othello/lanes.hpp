#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "ludolab/core/games/othello/kernels_portable.hpp"
#include "ludolab/core/vector_kernels.hpp"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(LUDOLAB_NEON_KERNELS)
#include <arm_neon.h>
#endif

// Vectors with a word in each lane, and the operations that the compiler's vector extension lacks.
// No result depends on the number of lanes, so the narrowest vector serves as the portable version.

namespace ludolab::othello {

#if defined(LUDOLAB_AVX512_KERNELS)
inline constexpr std::size_t kBoardsInAVector = 8;
#elif defined(__AVX2__)
inline constexpr std::size_t kBoardsInAVector = 4;
#else
inline constexpr std::size_t kBoardsInAVector = 2;
#endif

using Boards = Discs __attribute__((vector_size(kBoardsInAVector * sizeof(Discs))));

/// Numbers the lanes from `first` upwards.
inline Boards lane_numbers(std::size_t first) {
  Boards numbers{};
  for (std::size_t lane = 0; lane < kBoardsInAVector; ++lane) {
    numbers[lane] = lane;
  }
  return numbers + first;
}

inline Discs least_of_lanes(Boards words) {
#if defined(LUDOLAB_AVX512_KERNELS)
  const auto lesser = [](auto one, auto other) { return one < other ? one : other; };
  const auto four = lesser(__builtin_shufflevector(words, words, 0, 1, 2, 3),
                           __builtin_shufflevector(words, words, 4, 5, 6, 7));
  const auto two =
      lesser(__builtin_shufflevector(four, four, 0, 1), __builtin_shufflevector(four, four, 2, 3));
  return lesser(two, __builtin_shufflevector(two, two, 1, 0))[0];
#else
  Discs least = words[0];
  for (std::size_t lane = 1; lane < kBoardsInAVector; ++lane) {
    least = std::min<Discs>(least, words[lane]);
  }
  return least;
#endif
}

inline Boards popcount_by_lane(Boards boards) {
#if defined(LUDOLAB_AVX512_KERNELS) && defined(__AVX512VPOPCNTDQ__)
  return Boards(_mm512_popcnt_epi64(__m512i(boards)));
#elif defined(__AVX2__)
  // A byte shuffle looks up the count of each nibble, and a sum of absolute differences adds them.
  const Boards counts =
      (lane_numbers(0) & 1) == 0 ? Boards{} | 0x0302020102010100 : Boards{} | 0x0403030203020201;
  const Boards low = boards & 0x0f0f0f0f0f0f0f0f;
  const Boards high = (boards ^ low) >> 4;
#if defined(LUDOLAB_AVX512_KERNELS)
  return Boards(_mm512_sad_epu8(_mm512_shuffle_epi8(__m512i(counts), __m512i(low)) +
                                    _mm512_shuffle_epi8(__m512i(counts), __m512i(high)),
                                __m512i{}));
#else
  return Boards(_mm256_sad_epu8(_mm256_shuffle_epi8(__m256i(counts), __m256i(low)) +
                                    _mm256_shuffle_epi8(__m256i(counts), __m256i(high)),
                                __m256i{}));
#endif
#elif defined(LUDOLAB_NEON_KERNELS)
  return Boards(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(uint8x16_t(boards))))));
#else
  return Boards{static_cast<Discs>(std::popcount(boards[0])),
                static_cast<Discs>(std::popcount(boards[1]))};
#endif
}

/// One set of discs for each of many boards.
template <std::size_t kSize>
struct alignas(64) Column : std::array<Discs, kSize> {
  [[nodiscard]] Boards load(std::size_t first) const {
    Boards boards;
    std::memcpy(&boards, this->data() + first, sizeof boards);
    return boards;
  }

  void store(std::size_t first, Boards boards) {
    std::memcpy(this->data() + first, &boards, sizeof boards);
  }
};

}  // namespace ludolab::othello
