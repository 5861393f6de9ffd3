#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "ludolab/core/games/xiangqi/board.hpp"

namespace ludolab::xiangqi {

/// Samples a uniformly random legal move by rejection sampling. Each piece has as many slots as it
/// could ever have moves, and a slot with no move or an illegal one is rejected. Returns nothing
/// after too many rejections, which happens where few moves are legal.
inline std::optional<std::pair<std::uint8_t, std::uint8_t>> try_sample_move(const Board& board,
                                                                            Seat seat,
                                                                            Random& random) {
  constexpr int kTries = 24;
  const Cells sliders = board.pieces(seat, kChariot) | board.pieces(seat, kCannon);
  const Cells horses = board.pieces(seat, kHorse);
  const std::array<Cells, 3> groups = {sliders, horses, board.pieces(seat) ^ sliders ^ horses};
  const std::array<unsigned, 3> sizes = {static_cast<unsigned>(count(groups[0])),
                                         static_cast<unsigned>(count(groups[1])),
                                         static_cast<unsigned>(count(groups[2]))};
  const unsigned slides = kMostSlides * sizes[0];
  const unsigned leaps = slides + 8 * sizes[1];
  const unsigned all = leaps + 4 * sizes[2];
  for (int tries = 0; tries < kTries; ++tries) {
    const unsigned index = random.below(all);
    int from = 0;
    int to = 0;
    bool open = false;
    if (index < slides) {
      from = nth(sliders, static_cast<int>(index / kMostSlides));
      to = kGeometry.in_line[from][index % kMostSlides];
      const int screens = count(kGeometry.between[from][to] & board.occupied());
      open = screens == (static_cast<int>(board.at(to) != kEmpty) & board.screens_needed(from));
    } else {
      const bool is_horse = index < leaps;
      const unsigned place = is_horse ? index - slides : index - leaps;
      const unsigned bits = is_horse ? 3 : 2;
      from = nth(groups[is_horse ? 1 : 2], static_cast<int>(place >> bits));
      const Hop hop = kGeometry.hops[seat][board.at(from)][from][place & ((1U << bits) - 1)];
      to = hop.to;
      open = (static_cast<int>(hop.through == from) |
              static_cast<int>(board.at(hop.through) == kEmpty)) != 0;
    }
    const Cells landing = kGeometry.cell[to];
    if ((static_cast<int>(open) & static_cast<int>((board.pieces(seat) & landing) == 0)) != 0 &&
        board.is_safe(seat, from, to)) {
      return std::pair(static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to));
    }
  }
  return std::nullopt;
}

}  // namespace ludolab::xiangqi
