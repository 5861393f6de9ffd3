#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ludolab/core/vector_kernels.hpp"
#include "ludolab/eval/nnue/network.hpp"

#if defined(LUDOLAB_AVX512_KERNELS) || defined(LUDOLAB_AVX2_KERNELS)
#include <immintrin.h>
#elif defined(LUDOLAB_NEON_KERNELS)
#include <arm_neon.h>
#endif

namespace ludolab::nnue {

/// One seat's evaluation. Accumulators and rows have `units` numbers, and are aligned to 64 bytes.
struct Update {
  std::size_t units;  ///< a multiple of Network::kUnitsInABlock
  const std::int16_t* before;
  std::int16_t* after;                   ///< may be `before`
  std::span<const std::uint32_t> added;  ///< bits
  std::span<const std::uint32_t> removed;
  const std::uint32_t* perspective;  ///< by bit, its input
  const std::int16_t* hidden;        ///< a row of zeros, and then a row for each input
  const std::int16_t* output;        ///< two rows: the weights of an earlier and a later phase

  /// `InputLayout::kUnseen` wraps round to the row of zeros.
  [[nodiscard]] const std::int16_t* row_of(std::uint32_t bit) const {
    return hidden + static_cast<std::uint32_t>(perspective[bit] + 1) * units;
  }
};

/// The dot products of the squared clipped activations with both rows of output weights.
using PhaseProducts = std::array<std::int32_t, 2>;

// A kernel's `apply` updates the accumulator, and computes the output from it. All kernels give the
// same numbers.

struct PortableKernel {
  static PhaseProducts apply(const Update& update) {
    PhaseProducts products{};
    for (std::size_t first = 0; first < update.units; first += Network::kUnitsInABlock) {
      std::array<std::int16_t, Network::kUnitsInABlock> sums;
      std::copy_n(update.before + first, sums.size(), sums.begin());
      add_rows<1>(update, update.added, first, sums);
      add_rows<-1>(update, update.removed, first, sums);
      std::ranges::copy(sums, update.after + first);
      for (std::size_t phase = 0; phase < products.size(); ++phase) {
        const std::int16_t* const weights = update.output + phase * update.units + first;
        for (std::size_t unit = 0; unit < sums.size(); ++unit) {
          const auto clipped = std::clamp<std::int16_t>(sums[unit], 0, Network::kOne);
          products[phase] += static_cast<std::int16_t>(clipped * weights[unit]) * clipped;
        }
      }
    }
    return products;
  }

 private:
  template <int kSign>
  static void add_rows(const Update& update, std::span<const std::uint32_t> bits, std::size_t first,
                       std::array<std::int16_t, Network::kUnitsInABlock>& sums) {
    for (const std::uint32_t bit : bits) {
      const std::int16_t* const row = update.row_of(bit);
      for (std::size_t unit = 0; unit < sums.size(); ++unit) {
        sums[unit] = static_cast<std::int16_t>(sums[unit] + kSign * row[first + unit]);
      }
    }
  }
};

/// Keeps a tile of the accumulator in registers while it adds all the rows. `Simd` has the vector
/// types, and the one instruction that GCC's vector extension lacks.
template <class Simd>
class TiledKernel {
 public:
  static PhaseProducts apply(const Update& update) {
    std::array<Ints, 2> products{};
    apply_tiles<8>(update, 0, products);
    return {sum_of(products[0]), sum_of(products[1])};
  }

 private:
  using Shorts = typename Simd::Shorts;
  using Wrapping = typename Simd::Wrapping;
  using Ints = typename Simd::Ints;
  static constexpr std::size_t kLanes = sizeof(Shorts) / sizeof(std::int16_t);

  static Wrapping load(const std::int16_t* numbers) {
    return *reinterpret_cast<const Wrapping*>(numbers);
  }

  static std::int32_t sum_of(Ints lanes) {
    std::int32_t sum = 0;
    for (std::size_t lane = 0; lane < kLanes / 2; ++lane) {
      sum += lanes[lane];
    }
    return sum;
  }

  template <std::size_t kRegisters>
  [[gnu::always_inline]] static void apply_tiles(const Update& update, std::size_t first,
                                                 std::array<Ints, 2>& products) {
    for (; first + kRegisters * kLanes <= update.units; first += kRegisters * kLanes) {
      std::array<Wrapping, kRegisters> tile;
      const auto for_each_register = [&](auto work) {
#pragma GCC unroll 8
        for (std::size_t index = 0; index < kRegisters; ++index) {
          work(tile[index], first + index * kLanes);
        }
      };
      for_each_register([&](Wrapping& sums, std::size_t at) { sums = load(update.before + at); });
      for (const std::uint32_t bit : update.added) {
        const std::int16_t* const row = update.row_of(bit);
        for_each_register([&](Wrapping& sums, std::size_t at) { sums += load(row + at); });
      }
      for (const std::uint32_t bit : update.removed) {
        const std::int16_t* const row = update.row_of(bit);
        for_each_register([&](Wrapping& sums, std::size_t at) { sums -= load(row + at); });
      }
      for_each_register([&](Wrapping& sums, std::size_t at) {
        *reinterpret_cast<Wrapping*>(update.after + at) = sums;
        const auto positive = Shorts(sums) > 0 ? Shorts(sums) : Shorts{};
        const Shorts clipped = positive < Network::kOne ? positive : Shorts{} + Network::kOne;
        for (std::size_t phase = 0; phase < products.size(); ++phase) {
          const auto weights = Shorts(load(update.output + phase * update.units + at));
          products[phase] += Simd::multiply_and_add_pairs(clipped * weights, clipped);
        }
      });
    }
    if constexpr (kRegisters * kLanes > Network::kUnitsInABlock) {
      apply_tiles<kRegisters / 2>(update, first, products);
    }
  }
};

#if defined(LUDOLAB_AVX512_KERNELS) || defined(LUDOLAB_AVX2_KERNELS)
struct Avx2 {
  using Shorts = std::int16_t __attribute__((vector_size(32)));
  using Wrapping = std::uint16_t __attribute__((vector_size(32)));
  using Ints = std::int32_t __attribute__((vector_size(32)));

  static Ints multiply_and_add_pairs(Shorts left, Shorts right) {
    return Ints(_mm256_madd_epi16(__m256i(left), __m256i(right)));
  }
};
using Avx2Kernel = TiledKernel<Avx2>;
#endif

#if defined(LUDOLAB_AVX512_KERNELS)
struct Avx512 {
  using Shorts = std::int16_t __attribute__((vector_size(64)));
  using Wrapping = std::uint16_t __attribute__((vector_size(64)));
  using Ints = std::int32_t __attribute__((vector_size(64)));

  static Ints multiply_and_add_pairs(Shorts left, Shorts right) {
    return Ints(_mm512_madd_epi16(__m512i(left), __m512i(right)));
  }
};
using Avx512Kernel = TiledKernel<Avx512>;
using Kernel = Avx512Kernel;
#elif defined(LUDOLAB_AVX2_KERNELS)
using Kernel = Avx2Kernel;
#elif defined(LUDOLAB_NEON_KERNELS)
struct Neon {
  using Shorts = int16x8_t;
  using Wrapping = uint16x8_t;
  using Ints = int32x4_t;

  /// It pairs other lanes than x86 does, which leaves the sum of all lanes the same.
  static Ints multiply_and_add_pairs(Shorts left, Shorts right) {
    return vmlal_high_s16(vmull_s16(vget_low_s16(left), vget_low_s16(right)), left, right);
  }
};
using NeonKernel = TiledKernel<Neon>;
using Kernel = NeonKernel;
#else
using Kernel = PortableKernel;
#endif

}  // namespace ludolab::nnue
