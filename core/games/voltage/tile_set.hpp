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

/// A tile as it lies.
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
  /// Its different faces follow one another, with its north turned to the north, the east and so
  /// on.
  int first_face = 0;
  int faces = 0;
};

struct TileSet {
  std::vector<Face> faces{1};  ///< the first stands for no tile
  std::vector<Kind> kinds;
  int start = 0;  ///< a face

  /// From a packed file of words. Throws an InputError that names the line.
  static TileSet parse(std::string_view packed);

  /// 0 if there is none.
  [[nodiscard]] int face_named(std::string_view word) const;
};

}  // namespace ludolab::voltage
