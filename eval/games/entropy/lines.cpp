#include "ludolab/eval/games/entropy/lines.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

namespace ludolab::entropy {
namespace {

/// A colour's bits, as they lie in a line's key for its first cell.
constexpr std::uint32_t key_of_colour(unsigned colour) {
  return (colour & 1) | ((colour >> 1) & 1) << kMaxSize | (colour >> 2) << (2 * kMaxSize);
}

/// The cells of a line's first colour, of its second, and so on.
using Groups = std::vector<unsigned>;

/// Writes `number` for every way to give the groups different colours.
void assign_colours(std::span<const unsigned> groups, std::uint32_t key, unsigned used,
                    std::uint16_t number, std::vector<std::uint16_t>& fillings) {
  if (groups.empty()) {
    fillings[key] = number;
    return;
  }
  for (unsigned colour = 1; colour <= kMaxSize; ++colour) {
    if (((used >> colour) & 1) == 0) {
      assign_colours(groups.subspan(1), key | groups.front() * key_of_colour(colour),
                     used | 1U << colour, number, fillings);
    }
  }
}

std::vector<Groups> all_groupings() {
  std::vector<Groups> all = {{}};
  for (unsigned cell = 1; cell < 1U << kMaxSize; cell <<= 1) {
    for (std::size_t index = 0, known = all.size(); index < known; ++index) {
      for (std::size_t group = 0; group <= all[index].size(); ++group) {
        Groups longer = all[index];
        longer.resize(std::max(longer.size(), group + 1));
        longer[group] |= cell;
        all.push_back(longer);
      }
    }
  }
  return all;
}

Groups read_backwards(Groups groups) {
  for (unsigned& group : groups) {
    for_each_bit(std::exchange(group, 0), [&](int cell) { group |= 1U << (kMaxSize - 1 - cell); });
  }
  std::ranges::sort(groups);
  return groups;
}

}  // namespace

Lines::Lines() : fillings_(std::size_t{1} << (3 * kMaxSize)) {
  std::map<Groups, std::uint16_t> numbers;
  for (Groups groups : all_groupings()) {
    std::ranges::sort(groups);
    const auto number = numbers.emplace(std::min(groups, read_backwards(groups)), numbers.size());
    assign_colours(groups, 0, 0, number.first->second, fillings_);
  }
}

[[gnu::cold]] std::vector<std::string> Lines::labels() {
  std::vector<std::string> labels(kFillings);
  for (const Groups& groups : all_groupings()) {
    std::string label(kMaxSize, '.');
    std::uint32_t key = 0;
    for (unsigned colour = 1; const unsigned group : groups) {
      for_each_bit(group, [&](int cell) { label[cell] = static_cast<char>('A' + colour - 1); });
      key |= group * key_of_colour(colour++);
    }
    if (std::string& known = labels[shared().fillings_[key]]; known.empty()) {
      known = label;
    }
  }
  return labels;
}

}  // namespace ludolab::entropy
