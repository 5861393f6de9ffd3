#include "ludolab/eval/games/entropy/inputs.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/eval/square_symmetries.hpp"

namespace ludolab::entropy {

InputLayout Inputs::layout() const {
  constexpr int kBitsOfARound = kPlanes * 64;
  constexpr int kSteps = 3;
  const auto plane_of = [](int bit) { return bit / 64 % kPlanes; };
  // How far a bit's second chip is from its first, or 0 if it has only one.
  const auto reach_of = [&](int bit) {
    return plane_of(bit) < kFirstPairPlane ? 0 : distance_of(plane_of(bit) - kFirstPairPlane);
  };

  InputLayout layout(fmt::format("{0}x{0} cells", size_), 2);
  layout.add_bits(2 * kBitsOfARound, [&](Seat seat, int bit) -> std::optional<std::int64_t> {
    const int cell = bit % 64;
    const bool is_used = plane_of(bit) == kStepPlane
                             ? cell < kSteps
                             : cell % kStride + reach_of(bit) % kStride < size_ &&
                                   cell / kStride + reach_of(bit) / kStride < size_;
    return is_used ? std::optional((bit + seat * kBitsOfARound) % (2 * kBitsOfARound))
                   : std::nullopt;
  });
  for (int symmetry = 1; symmetry < kSquareSymmetries; ++symmetry) {
    layout.add_symmetry([&](int bit) {
      if (plane_of(bit) == kStepPlane) {
        return bit;
      }
      const int one = square_image(bit % 64, symmetry, size_);
      const int other = square_image(bit % 64 + reach_of(bit), symmetry, size_);
      int plane = bit / 64;
      if (std::abs(one - other) != reach_of(bit)) {
        plane += reach_of(bit) < kStride ? kFarthestPair : -kFarthestPair;
      }
      return 64 * plane + std::min(one, other);
    });
  }
  return layout;
}

}  // namespace ludolab::entropy
