#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/eval/linear/weight_layout.hpp"
#include "ludolab/eval/nnue/network.hpp"

namespace ludolab {

/// One thread's accumulators of a network, updated incrementally.
///
/// Each ply has a slot with the bits that were last evaluated there, and every seat's accumulator
/// for them. An evaluation starts from the parent's slot or its own, and applies the difference of
/// the bits. So it is exact whatever happened in between, such as a null move or a state that was
/// never pushed; `push` and `pop` only tell it which slot is nearest.
class Accumulators {
 public:
  /// The network and the layout must outlive this.
  Accumulators(const Network& network, const InputLayout& layout);

  void reset() { evaluated_ = 0; }
  void push() {
    ++ply_;
    evaluated_ <<= 1;
  }
  void pop() {
    --ply_;
    evaluated_ >>= 1;
  }

  /// Where to write the position that is to be evaluated next.
  InputBits blank_bits() { return InputBits(next_bits_); }

  /// Adds each seat's strength in that position.
  void evaluate(Seat turn, PhaseBlend blend, SeatValues& strengths);

 private:
  /// Deeper plies reuse the slots in a ring.
  static constexpr std::size_t kSlots = 32;

  struct Changes {
    std::size_t added = 0;
    std::size_t removed = 0;
  };

  Changes move_bits(std::size_t from, std::size_t to);

  const Network* network_;
  const InputLayout* layout_;
  std::size_t ply_ = 0;
  /// Bit N says that the position N plies above the current one has been evaluated.
  std::uint64_t evaluated_ = 0;
  AlignedVector<std::uint64_t> next_bits_;
  AlignedVector<std::uint64_t> bits_;  ///< [slot][word]
  AlignedVector<std::int16_t> sums_;   ///< [slot][seat][unit]
  std::vector<std::uint32_t> added_bits_;
  std::vector<std::uint32_t> removed_bits_;
};

}  // namespace ludolab
