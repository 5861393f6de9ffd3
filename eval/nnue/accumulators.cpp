#include "ludolab/eval/nnue/accumulators.hpp"

#include "ludolab/eval/nnue/kernels.hpp"

namespace ludolab {
namespace {

/// Words are compared in groups of a cache line.
constexpr std::size_t kWordsInALine = 8;

/// Returns a bit for each of a line's words that differ.
unsigned differing_words(const std::uint64_t* left, const std::uint64_t* right) {
#if defined(LUDOLAB_AVX512_KERNELS)
  return _mm512_cmpneq_epi64_mask(_mm512_load_si512(left), _mm512_load_si512(right));
#else
  unsigned differing = 0;
  for (std::size_t word = 0; word < kWordsInALine; ++word) {
    differing |= (left[word] != right[word] ? 1U : 0U) << word;
  }
  return differing;
#endif
}

}  // namespace

Accumulators::Accumulators(const Network& network, const InputLayout& layout)
    : network_(&network),
      layout_(&layout),
      next_bits_((layout.words() + kWordsInALine - 1) / kWordsInALine * kWordsInALine),
      bits_(kSlots * next_bits_.size()),
      added_bits_(64 * layout.words()),
      removed_bits_(64 * layout.words()) {
  for (std::size_t index = 0; index < kSlots * layout.seats(); ++index) {
    sums_.insert(sums_.end(), network.hidden_bias().begin(), network.hidden_bias().end());
  }
}

/// Lists the bits in which the next position differs from slot `from`, moves its bits to slot `to`,
/// and leaves blank ones.
Accumulators::Changes Accumulators::move_bits(std::size_t from, std::size_t to) {
  const std::size_t words = next_bits_.size();
  const std::uint64_t* const before = &bits_[from * words];
  std::uint64_t* const next = next_bits_.data();
  std::uint32_t* added = added_bits_.data();
  std::uint32_t* removed = removed_bits_.data();
  for (std::size_t first = 0; first < words; first += 64) {
    std::uint64_t differing = 0;
    for (std::size_t line = first; line < std::min(words, first + 64); line += kWordsInALine) {
      differing |= std::uint64_t{differing_words(before + line, next + line)} << (line - first);
    }
    for_each_bit(differing, [&](int index) {
      const std::size_t word = first + index;
      for_each_bit(before[word] ^ next[word], [&](int bit) {
        // Writing to both lists avoids a branch that could not be predicted.
        const std::uint64_t is_set = (next[word] >> bit) & 1;
        *added = *removed = 64 * word + bit;
        added += is_set;
        removed += 1 - is_set;
      });
    });
  }
  for (std::size_t line = 0; line < words; line += kWordsInALine) {
    std::copy_n(next + line, kWordsInALine, &bits_[to * words + line]);
    std::fill_n(next + line, kWordsInALine, 0);
  }
  return {static_cast<std::size_t>(added - added_bits_.data()),
          static_cast<std::size_t>(removed - removed_bits_.data())};
}

void Accumulators::evaluate(Seat turn, PhaseBlend blend, SeatValues& strengths) {
  const bool parent_is_nearest = (evaluated_ & 3) == 2;
  const std::size_t from = (parent_is_nearest ? ply_ - 1 : ply_) % kSlots;
  const std::size_t to = ply_ % kSlots;
  evaluated_ |= 1;
  const auto [added, removed] = move_bits(from, to);

  const Network& network = *network_;
  const int seats = layout_->seats();
  const std::size_t units = network.padded_units();
  for (Seat seat = 0; seat < seats; ++seat) {
    const std::size_t row = head_of(seat, turn, seats) * network.parameters().phases + blend.phase;
    const nnue::PhaseProducts products =
        nnue::Kernel::apply({.units = units,
                             .before = &sums_[(from * seats + seat) * units],
                             .after = &sums_[(to * seats + seat) * units],
                             .added = {added_bits_.data(), added},
                             .removed = {removed_bits_.data(), removed},
                             .perspective = layout_->perspective(seat).data(),
                             .hidden = network.hidden_rows(),
                             .output = network.output_row(row)});
    const double early = network.strength(row, products[0]);
    strengths[seat] += early + blend.late * (network.strength(row + 1, products[1]) - early);
  }
}

}  // namespace ludolab
