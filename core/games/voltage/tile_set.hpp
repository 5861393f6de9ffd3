#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/sides.hpp"

namespace ludolab::voltage {

inline constexpr int kCompanies = 4;
inline constexpr std::string_view kCompanyLetters = "rbgy";  ///< in the order of Colour
inline constexpr int kMostKinds = 60;

/// A tile in one of its rotations.
struct Face {
  static constexpr std::uint8_t kStation = kSides;

  std::string word;
  unsigned wired = 0;  ///< a bit for each side that a segment reaches
  std::array<std::uint8_t, kSides> company{};
  std::array<std::uint8_t, kSides> exit{};  ///< the segment's other side, or kStation

  [[nodiscard]] bool is_wired(int side) const { return ((wired >> side) & 1) != 0; }
  [[nodiscard]] bool has_station() const { return word.size() > kSides; }
};

struct Kind {
  int count = 0;
  /// The kind's distinct rotations are consecutive faces, with the tile's north facing north, east
  /// and so on.
  int first_face = 0;
  int faces = 0;
};

struct TileSet {
  std::vector<Face> faces{1};  ///< the first stands for no tile
  std::vector<Kind> kinds;
  int start = 0;  ///< a face

  /// Parses a packed word file. Throws an InputError that names the line.
  static TileSet parse(std::string_view packed);

  /// Returns the face's index, or 0 if the set has no such face.
  [[nodiscard]] int face_named(std::string_view word) const;
};

}  // namespace ludolab::voltage
