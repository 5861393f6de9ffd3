#include "ludolab/core/games/composed/picture.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/core/board/drawing.hpp"
#include "ludolab/core/games/composed/position_notation.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

int seeds_on(const CompiledRules& rules, const Counters& state, Point point) {
  return rules.seed_cells > 0 ? state.seeds[rules.grid().cell_of(point)] : 0;
}

/// Writes each point's text into the graph's own drawing, and labels the rows and columns.
std::string draw_graph(const Board& board, const std::function<std::string(Point)>& point_text) {
  std::vector<std::string> lines = board.drawing;
  std::vector<std::string> labels(lines.size());
  std::string columns;
  const auto write = [](std::string& line, std::size_t at, const std::string& text) {
    line.resize(std::max(line.size(), at + text.size()), ' ');
    line.replace(at, text.size(), text);
  };
  for (std::size_t index = 0; index < board.places.size(); ++index) {
    const Point point = board.grid.points[index];
    const auto [at, line] = board.places[index];
    write(lines[line], at, point_text(point));
    write(columns, at, column_text(point.column));
    labels[line] = std::to_string(point.row + 1);
  }
  std::string text;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    text += fmt::format("{:>2}  {}\n", labels[line], lines[line]);
  }
  return text + "    " + columns + '\n';
}

std::string legend_of(const CompiledRules& rules) {
  const Rules& source = rules.source();
  std::vector<std::string> parts;
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    std::vector<std::string> letters;
    for (const Content piece : rules.pieces) {
      if (piece.owner == seat && rules.max_pieces[seat] > 0) {
        letters.push_back(letter_of(rules, piece) +
                          (rules.kinds > 1 ? ' ' + source.kinds[piece.kind].name : ""));
      }
    }
    parts.push_back(fmt::format("{} (seat {}){}{}", name_of(source.colours[seat]), seat,
                                letters.empty() ? "" : ": ", join(letters, ", ")));
  }
  for (const Kind& kind : source.kinds) {
    if (kind.neutral) {
      parts.push_back(fmt::format("{} {}", kind.letters, kind.name));
    }
  }
  return join(parts, "; ");
}

/// A region that is the same for all seats is yellow, and any other has its seat's colour. Those
/// that only place the pieces at the start are left out.
void tint_regions(const CompiledRules& rules, Scenery& scenery) {
  const Grid& grid = rules.grid();
  for (const auto& [name, by_seat] : rules.regions) {
    const bool is_common = by_seat[0] == by_seat[1];
    for (Seat seat = 0; seat < rules.seats; ++seat) {
      const bool is_start = by_seat[seat].within(rules.start.planes[plane_of(seat)]);
      (is_start ? WideCells() : by_seat[seat]).for_each([&](int cell) {
        scenery.cells[grid.index_of(grid.point_of(cell))].tint =
            is_common ? Colour::kYellow : scenery.colours[seat];
      });
    }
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

std::string diagram_of(const CompiledRules& rules, const WideState& state) {
  const auto cell_text = [&](Point point) {
    const char letter = letter_of(rules, content_of(rules, state, point));
    const int seeds = seeds_on(rules, state, point);
    const std::string text =
        (letter == 0 ? "" : std::string(1, letter)) + (seeds == 0 ? "" : std::to_string(seeds));
    return text.empty() ? "." : text;
  };
  const Board& board = rules.source().board;
  const std::string standing = standing_of(rules, state);
  return (board.shape == Shape::kGraph
              ? draw_graph(board, cell_text)
              : draw_board(board.grid, rules.seed_cells > 0 ? 3 : 1, cell_text)) +
         legend_of(rules) + '\n' + (standing.empty() ? "" : standing + '\n');
}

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
    const int seeds = seeds_on(rules, state, point);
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
