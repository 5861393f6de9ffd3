#include <algorithm>

#include "ludolab/core/games/tab/arrows.hpp"
#include "ludolab/core/games/tab/tab.hpp"

namespace ludolab::tab {
namespace {

/// Draws an arrowhead on the border between two cells, `offset` to the right of their middle.
Figure arrowhead(const Rules& rules, Arrow arrow, double offset, Colour colour, double width) {
  const Spot along = {static_cast<double>(arrow.to.column - arrow.from.column),
                      static_cast<double>(arrow.from.row - arrow.to.row)};
  const auto spot = [&](double ahead, double right) {
    return Spot{arrow.from.column + ahead * along.x - right * along.y,
                rules.rows - 1 - arrow.from.row + ahead * along.y + right * along.x};
  };
  return {Figure::Kind::kLine,
          colour,
          {spot(0.45, offset - 0.1), spot(0.55, offset), spot(0.45, offset + 0.1)},
          width};
}

}  // namespace

// A scenery is the same in every position, so it has both tracks. A step of both is black, and any
// other has its seat's colour and keeps to the right, since with three rows the seats meet head on.
Scenery Tab::scenery() const {
  Scenery scenery = grid_scenery({rules().columns, rules().rows});
  scenery.colours = {Colour::kWhite, Colour::kRed};
  for (int column = 0; column < rules().columns; ++column) {
    scenery.cells[column].tint = Colour::kWhite;
    scenery.cells.rbegin()[column].tint = Colour::kRed;
  }
  const std::array tracks = {track_arrows(generator_, start(), 0),
                             track_arrows(generator_, start(), 1)};
  for (const Seat seat : {0, 1}) {
    for (const Arrow arrow : tracks[seat]) {
      if (std::ranges::count(tracks[1 - seat], arrow) == 0) {
        scenery.figures.push_back(arrowhead(rules(), arrow, 0.27, Colour::kBlack, 0.12));
        scenery.figures.push_back(arrowhead(rules(), arrow, 0.27, scenery.colours[seat], 0.08));
      } else if (seat == 0) {
        scenery.figures.push_back(arrowhead(rules(), arrow, 0, Colour::kBlack, 0.04));
      }
    }
  }
  return scenery;
}

std::vector<Token> Tab::tokens(const State& state) const {
  std::vector<Token> tokens;
  for (int index = 0; index < rules().columns * rules().rows; ++index) {
    const int cell = track().cell_of({index % rules().columns, index / rules().columns});
    if (const Stack stack = state.stacks[cell]; stack.height > 0) {
      const bool first = holds(state, 0, cell);
      const std::string_view single = stack.reach == 0 ? "•" : "";
      tokens.push_back({index, first ? 0 : 1, first ? Colour::kWhite : Colour::kRed,
                        stack.height > 1 ? std::to_string(stack.height) : std::string(single)});
    }
  }
  return tokens;
}

}  // namespace ludolab::tab
