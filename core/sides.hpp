#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "ludolab/core/picture.hpp"

// The sides of a square tile, clockwise from the north. A tile is written as a letter for each, and
// a star if it has a building.

namespace ludolab {

inline constexpr int kSides = 4;
inline constexpr std::string_view kSideLetters = "nesw";
inline constexpr std::array<Point, kSides> kSideSteps = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

constexpr int opposite(int side) { return side ^ 2; }
constexpr int clockwise(int side) { return (side + 1) % kSides; }

/// Returns the spot at `distance` from `from` in the direction of `side`.
constexpr Spot towards(int side, double distance, Spot from = {}) {
  return {from.x + kSideSteps[side].column * distance, from.y - kSideSteps[side].row * distance};
}

inline bool is_a_tile_word(std::string_view word, std::string_view letters) {
  return (word.size() == kSides || (word.size() == kSides + 1 && word.back() == '*')) &&
         word.substr(0, kSides).find_first_not_of(letters) == std::string_view::npos;
}

/// Returns the tile rotated so that its north faces `side`.
inline std::string turned_to(std::string word, int side) {
  std::rotate(word.begin(), word.begin() + kSides - side, word.begin() + kSides);
  return word;
}

}  // namespace ludolab
