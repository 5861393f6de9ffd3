#include "ludolab/eval/nnue/input_layout.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace ludolab {

InputLayout::InputLayout(std::string board, int seats)
    : board_(std::move(board)), perspectives_(seats) {}

void InputLayout::add_bits(int count, const Meaning& meaning) {
  const std::size_t first = 64 * words();
  const std::size_t end = first + (count + 63) / 64 * 64;
  std::map<std::int64_t, std::vector<std::uint32_t*>> by_meaning;
  for (Seat seat = 0; seat < seats(); ++seat) {
    perspectives_[seat].resize(end, kUnseen);
    for (int bit = 0; bit < count; ++bit) {
      if (const auto number = meaning(seat, bit)) {
        by_meaning[*number].push_back(&perspectives_[seat][first + bit]);
      }
    }
  }
  for (const auto& [number, places] : by_meaning) {
    for (std::uint32_t* const place : places) {
      *place = inputs_;
    }
    ++inputs_;
  }
  for (std::vector<std::uint32_t>& images : symmetries_) {
    images.resize(end);
    std::iota(images.begin() + static_cast<std::ptrdiff_t>(first), images.end(), first);
  }
}

void InputLayout::add_symmetry(const std::function<int(int bit)>& image) {
  std::vector<std::uint32_t> images = symmetries_.front();
  for (std::uint32_t& bit : images) {
    const auto sees = [&](const auto& perspective) { return perspective[bit] != kUnseen; };
    bit = std::ranges::any_of(perspectives_, sees) ? image(static_cast<int>(bit)) : bit;
  }
  symmetries_.push_back(std::move(images));
}

void InputLayout::append_inputs(std::span<const std::uint64_t> words, Seat seat,
                                std::size_t symmetry, std::vector<std::uint32_t>& inputs) const {
  const std::uint32_t* const images = symmetries_[symmetry].data();
  const std::uint32_t* const seen = perspectives_[seat].data();
  for (std::size_t word = 0; word < words.size(); ++word) {
    for_each_bit(words[word], [&](int bit) {
      if (const std::uint32_t input = seen[images[64 * word + bit]]; input != kUnseen) {
        inputs.push_back(input);
      }
    });
  }
}

}  // namespace ludolab
