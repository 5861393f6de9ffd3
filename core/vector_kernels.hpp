#pragma once

// Chooses the vector instructions that this build's kernels use.

namespace ludolab {

#if defined(__AVX512F__) && defined(__AVX512VL__) && defined(__AVX512CD__)
#define LUDOLAB_AVX512_KERNELS
inline constexpr const char* kVectorKernels = "avx512";
// The first Zen splits each wide operation in two, and is faster without them.
#elif defined(__AVX2__) && !defined(__znver1__)
#define LUDOLAB_AVX2_KERNELS
inline constexpr const char* kVectorKernels = "avx2";
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define LUDOLAB_NEON_KERNELS
inline constexpr const char* kVectorKernels = "neon";
#else
inline constexpr const char* kVectorKernels = "portable";
#endif

}  // namespace ludolab
