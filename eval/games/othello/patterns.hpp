#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/core/games/othello/othello.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/othello/pattern_codes.hpp"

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

  static constexpr std::size_t kPlaces = 46;
  /// The fillings of all the tables, where mirror images count apart.
  static constexpr std::size_t kFillings = 167'265;

  /// Calls `visit(place, filling)` for each place of each pattern.
  template <class Visit>
  void for_each_filling(Discs own, Discs enemy, Visit&& visit) const {
    PatternCodes codes = reader_.read(own, enemy);
    // Loading the codes from memory is faster than extracting each from its vector.
    asm("" : "+m"(codes));
#pragma GCC unroll 46
    for (std::size_t place = 0; place < kPlaces; ++place) {
      visit(place, kFirstFillings[place] + codes[place]);
    }
  }

  // The places and the fillings of `edge_and_x`.
  static constexpr bool is_edge(std::size_t place) {
    return kFirstFillings[place] == kFirstEdgeFilling;
  }
  static constexpr std::size_t kFirstEdgeFilling = 19'683 + 59'049;
  static constexpr std::size_t kEdgeFillings = 59'049;
  /// The discs of the first edge, if it has the filling with this number from 0.
  static Board discs_on_edge(std::size_t code);

  [[nodiscard]] std::size_t entry_of(std::size_t filling) const { return entries_[filling]; }

  template <class Count>
  void look_up(Discs own, Discs enemy, Count&& count) const {
    for_each_filling(own, enemy, [&](std::size_t /*place*/, std::size_t filling) {
      count(entry_of(filling), 1);
    });
  }

 private:
  struct Extent {
    int places;
    std::size_t fillings;
  };

  static constexpr std::array<Extent, kTables.size()> kExtents = {{{4, 19683},
                                                                   {8, 59049},
                                                                   {4, 59049},
                                                                   {4, 6561},
                                                                   {4, 6561},
                                                                   {4, 6561},
                                                                   {2, 6561},
                                                                   {4, 2187},
                                                                   {4, 729},
                                                                   {4, 243},
                                                                   {4, 81}}};

  static constexpr auto kFirstFillings = [] {
    std::array<std::size_t, kPlaces> firsts{};
    std::size_t place = 0;
    for (std::size_t first = 0; const Extent extent : kExtents) {
      for (int image = 0; image < extent.places; ++image) {
        firsts[place++] = first;
      }
      first += extent.fillings;
    }
    return firsts;
  }();

  Patterns();

  CodeReader reader_;
  std::vector<std::uint32_t> entries_;                         ///< by filling
  std::array<std::size_t, kTables.size() + 1> first_codes_{};  ///< each table's place in `entries_`
};

}  // namespace ludolab::othello
