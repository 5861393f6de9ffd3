// The text diagram of a position, which picture.hpp declares.
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>

#include <fmt/core.h>

#include "ludolab/core/board/drawing.hpp"
#include "ludolab/core/board/text_arrows.hpp"
#include "ludolab/core/games/composed/marked_regions.hpp"
#include "ludolab/core/games/composed/picture.hpp"
#include "ludolab/core/games/composed/position_notation.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

constexpr std::size_t kLegendWidth = 80;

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

std::string pieces_legend(const CompiledRules& rules) {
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

/// The characters that stand for the marked regions in a diagram.
class RegionSymbols {
 public:
  explicit RegionSymbols(const CompiledRules& rules) {
    constexpr std::string_view kBySeat = "+~=:!%";
    static_assert(kBySeat.size() >= kMaxSeats);
    // In a graph, a star is two lines that cross.
    const char common = rules.source().board.shape == Shape::kGraph ? '@' : '*';
    for (const MarkedRegion& region : marked_regions(rules)) {
      const char symbol = region.seat == kNobody ? common : kBySeat[region.seat];
      std::string& meaning = meanings_[symbol];
      if (!meaning.empty()) {
        meaning += " and ";
      } else if (region.seat != kNobody) {
        meaning = fmt::format("{}'s ", name_of(rules.source().colours[region.seat]));
      }
      meaning += region.name;
      region.cells.for_each([&](int cell) {
        if (char& held = by_cell_.emplace(cell, symbol).first->second; held != symbol) {
          held = kOverlap;
          meanings_[kOverlap] = "an overlap";
        }
      });
    }
  }

  [[nodiscard]] bool empty() const { return by_cell_.empty(); }

  [[nodiscard]] std::string at(int cell) const {
    return by_cell_.contains(cell) ? std::string(1, by_cell_.at(cell)) : "";
  }

  [[nodiscard]] std::vector<std::string> legend() const {
    std::vector<std::string> parts;
    parts.reserve(meanings_.size());
    for (const auto& [symbol, meaning] : meanings_) {
      parts.push_back(fmt::format("{} {}", symbol, meaning));
    }
    return parts;
  }

 private:
  static constexpr char kOverlap = '&';

  std::map<int, char> by_cell_;
  std::map<char, std::string, std::greater<>> meanings_;
};

/// The steps of the seat's track, or none if arrows between squares cannot show them all.
std::vector<GridStep> drawable_steps(const Rules& rules, Seat seat) {
  std::vector<GridStep> steps;
  if (rules.board.shape == Shape::kSquare && rules.tracks.size() == 1) {
    const std::vector<Point>& path = rules.tracks.front().by_seat[seat];
    for (std::size_t index = 1; index < path.size(); ++index) {
      const Point step = path[index] - path[index - 1];
      if (std::abs(step.column) + std::abs(step.row) != 1) {
        return {};
      }
      steps.push_back({path[index - 1], path[index]});
    }
  }
  return steps;
}

std::string tracks_legend(const Rules& rules, Seat seat, bool has_arrows) {
  std::string text;
  for (const Track& track : rules.tracks) {
    std::vector<std::string> cells;
    std::ranges::transform(track.by_seat[seat], std::back_inserter(cells), point_text);
    const std::string title = fmt::format("{}'s {}", name_of(rules.colours[seat]), track.name);
    if (!has_arrows) {
      text += wrap(title + ": " + join(cells, " > "), kLegendWidth, "  ") + '\n';
    } else if (cells.front() == cells.back()) {
      text += fmt::format("The arrows are {}, which is a loop\n", title);
    } else {
      text += fmt::format("The arrows are {}, from {} to {}\n", title, cells.front(), cells.back());
    }
  }
  return text;
}

}  // namespace

std::string diagram_of(const CompiledRules& rules, const WideState& state) {
  const Board& board = rules.source().board;
  const bool is_graph = board.shape == Shape::kGraph;
  const RegionSymbols symbols(rules);
  const auto cell_text = [&](Point point) {
    const char letter = letter_of(rules, content_of(rules, state, point));
    const int seeds = rules.seed_cells > 0 ? state.seeds[board.grid.cell_of(point)] : 0;
    std::string text =
        (letter == 0 ? "" : std::string(1, letter)) + (seeds == 0 ? "" : std::to_string(seeds));
    // A graph has no room beside a piece.
    text += is_graph && !text.empty() ? "" : symbols.at(board.grid.cell_of(point));
    return text.empty() ? "." : text;
  };
  const std::vector<GridStep> steps = drawable_steps(rules.source(), state.seat);
  const int text_width = (rules.seed_cells > 0 ? 3 : 1) + (symbols.empty() ? 0 : 1);
  const int cell_width = text_width + (steps.empty() ? 0 : 1);
  std::string text =
      is_graph ? draw_graph(board, cell_text) : draw_board(board.grid, cell_width, cell_text);
  if (!steps.empty()) {
    text = with_arrows(text, {board.grid.columns, board.grid.rows, cell_width}, text_width, steps);
  }
  std::vector<std::string> cells_legend = symbols.legend();
  if (text.find('#') != std::string::npos) {
    cells_legend.emplace_back("# not part of the board");
  }
  const auto as_line = [](const std::string& part) { return part.empty() ? part : part + '\n'; };
  return text + as_line(pieces_legend(rules)) +
         as_line(wrap(join(cells_legend, "; "), kLegendWidth, "  ")) +
         tracks_legend(rules.source(), state.seat, !steps.empty()) +
         as_line(standing_of(rules, state));
}

}  // namespace ludolab::composed
