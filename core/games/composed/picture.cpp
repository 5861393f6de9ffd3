#include "ludolab/core/games/composed/picture.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/core/board/drawing.hpp"
#include "ludolab/core/games/composed/marked_regions.hpp"
#include "ludolab/core/games/composed/position_notation.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

/// A region that is the same for all seats is yellow, and any other has its seat's colour.
void tint_regions(const CompiledRules& rules, Scenery& scenery) {
  const Grid& grid = rules.grid();
  for (const MarkedRegion& region : marked_regions(rules)) {
    region.cells.for_each([&](int cell) {
      scenery.cells[grid.index_of(grid.point_of(cell))].tint =
          region.seat == kNobody ? Colour::kYellow : scenery.colours[region.seat];
    });
  }
}

/// A colour that no seat has.
Colour neutral_colour(const Rules& rules) {
  for (const Colour colour : {Colour::kOrange, Colour::kPurple, Colour::kGreen, Colour::kYellow,
                              Colour::kWhite, Colour::kBlack}) {
    if (std::ranges::count(rules.colours, colour) == 0) {
      return colour;
    }
  }
  return Colour::kRed;
}

}  // namespace

Scenery scenery_of(const CompiledRules& rules) {
  const Board& board = rules.source().board;
  Scenery scenery = board_scenery(board.grid);
  scenery.colours = rules.source().colours;
  if (board.shape == Shape::kGraph) {
    scenery.style = Scenery::Style::kHoles;
    const auto spot_of = [&](Point point) { return scenery.cells[board.grid.index_of(point)].at; };
    for (const Link& link : board.links) {
      if (board.grid.index_of(link.from) < board.grid.index_of(link.to)) {
        scenery.strokes.push_back({spot_of(link.from), spot_of(link.to)});
      }
    }
  }
  tint_regions(rules, scenery);
  return scenery;
}

std::vector<Token> tokens_of(const CompiledRules& rules, const WideState& state) {
  const Rules& source = rules.source();
  std::vector<Token> tokens;
  for (int index = 0; const Point point : rules.grid().points) {
    const Content piece = content_of(rules, state, point);
    const int seeds = rules.seed_cells > 0 ? state.seeds[rules.grid().cell_of(point)] : 0;
    Token token{index++, piece.owner,
                piece.owner == kNobody ? neutral_colour(source) : source.colours[piece.owner]};
    if (piece.kind > 0 && !rules.is_neutral(piece.kind)) {
      token.label = uppercase(source.kinds[piece.kind].letters.substr(0, 1));
    }
    token.label += seeds > 0 ? std::to_string(seeds) : "";
    if (piece.kind != kAnyKind || seeds > 0) {
      tokens.push_back(token);
    }
  }
  return tokens;
}

std::string standing_of(const CompiledRules& rules, const Counters& state) {
  const Rules& source = rules.source();
  std::vector<std::string> parts;
  const auto by_seat = [&](const std::string& title, const std::function<int(Seat)>& number) {
    std::vector<std::string> numbers(rules.seats);
    for (Seat seat = 0; seat < rules.seats; ++seat) {
      numbers[seat] = fmt::format("{} {}", name_of(source.colours[seat]), number(seat));
    }
    parts.push_back(title + ": " + join(numbers, ", "));
  };
  if (source.phases.size() > 1) {
    parts.push_back("Phase: " + source.phases[state.phase]);
  }
  for (int kind = 0; kind < rules.kinds; ++kind) {
    if (!source.kinds[kind].hand.empty()) {
      by_seat(rules.kinds > 1 ? "In hand (" + source.kinds[kind].name + ')' : "In hand",
              [&](Seat seat) { return state.hands[rules.hand_index(seat, kind)]; });
    }
  }
  if (rules.has_scores) {
    by_seat("Score", [&](Seat seat) { return state.scores[seat]; });
  }
  if (state.thrown > 0) {
    parts.push_back(fmt::format("Throw: {}", source.throws[state.thrown - 1].sum));
  }
  return join(parts, ". ");
}

}  // namespace ludolab::composed
