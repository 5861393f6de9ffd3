#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/core/games/othello/kernels_portable.hpp"
#include "ludolab/eval/features.hpp"

namespace ludolab::othello {

/// Pattern (n-tuple) tables, as in Logistello (Buro, 1997): every filling of a group of cells has a
/// weight. A pattern is read at each of its symmetric places, and mirror images share an entry.
class Patterns {
 public:
  static constexpr auto kTables = std::to_array<FeatureTable>({
      {"corner_3x3", 10206, "for the side to move: the nine cells of a corner"},
      {"corner_2x5", 59049, "two rows of five cells from a corner"},
      {"edge_and_x", 29646, "an edge, and the two cells diagonally next to its corners"},
      {"row_2", 3321, "the second line from an edge"},
      {"row_3", 3321, "the third line from an edge"},
      {"row_4", 3321, "the fourth line from an edge"},
      {"diagonal_8", 3321, "a main diagonal"},
      {"diagonal_7", 1134, "a diagonal of seven cells"},
      {"diagonal_6", 378, "a diagonal of six cells"},
      {"diagonal_5", 135, "a diagonal of five cells"},
      {"diagonal_4", 45, "a diagonal of four cells"},
  });

  static const Patterns& shared() {
    static const Patterns patterns;
    return patterns;
  }

  /// Labels each entry with its filling: X for the mover's disc, and O for the other's.
  static TableShape shape_of(const FeatureTable& table);

  template <class Count>
  void look_up(Discs own, Discs enemy, Count&& count) const {
    Codes codes{};
    for (std::size_t row = 0; row < by_row_.size(); ++row) {
      const Codes& ours = by_row_[row][(own >> (8 * row)) & 0xff];
      const Codes& theirs = by_row_[row][(enemy >> (8 * row)) & 0xff];
      for (std::size_t part = 0; part < codes.size(); ++part) {
        codes[part] += ours[part] + theirs[part] + theirs[part];
      }
    }
#pragma GCC unroll 46
    for (std::size_t index = 0; index < kPlaces; ++index) {
      const Place& place = places_[index];
      count(place.first_entry + entries_[place.first_code + codes[index / kLanes][index % kLanes]],
            1);
    }
  }

 private:
  static constexpr std::size_t kPlaces = 46;
  static constexpr std::size_t kLanes = 16;

  /// Each place's filling in base 3: a digit is 1 for the mover's disc, and 2 for the other's.
  using Lanes = std::uint16_t __attribute__((vector_size(2 * kLanes)));
  using Codes = std::array<Lanes, (kPlaces + kLanes - 1) / kLanes>;

  struct Place {
    std::size_t first_code;
    std::size_t first_entry;
  };

  Patterns();
  void add_place(std::size_t index, const std::vector<int>& cells);

  std::array<std::array<Codes, 256>, 8> by_row_{};  ///< what a row's discs add to the codes
  std::array<Place, kPlaces> places_{};
  std::vector<std::uint16_t> entries_;  ///< by table and code, the entry within the table
  std::array<std::size_t, kTables.size() + 1> first_codes_{};  ///< each table's place in `entries_`
};

}  // namespace ludolab::othello
