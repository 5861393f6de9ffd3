#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include <fmt/core.h>

#include "ludolab/core/rules/diagram.hpp"
#include "ludolab/core/rules/language/board_reader.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

constexpr std::size_t kLargestGraphDrawing = 120;

/// Reads a drawing of points and lines. A place in it is a character and a line, from the top.
class GraphReader {
 public:
  explicit GraphReader(const TomlSection& section) : lines_(diagram_lines(section)) {
    std::size_t margin = std::string::npos;
    for (const DiagramLine& line : lines_) {
      margin = std::min(margin, line.text.find_first_not_of(' '));
    }
    for (DiagramLine& line : lines_) {
      line.text.erase(0, margin);
      if (std::max(line.text.size(), lines_.size()) > kLargestGraphDrawing) {
        section.refuse("diagram", fmt::format("a graph is drawn in at most {0} lines of {0} "
                                              "characters",
                                              kLargestGraphDrawing));
      }
      board_.drawing.push_back(line.text);
    }
    find_points();
    if (board_.places.empty()) {
      section.refuse("diagram", "the graph has no point; draw one as '.'");
    }
  }

  LetteredBoard read() {
    Grid& grid = board_.grid;
    grid.stride = grid.columns = static_cast<int>(columns_.size());
    grid.rows = static_cast<int>(rows_.size());
    DiagramLetters letters;
    for (const Point place : board_.places) {
      grid.points.push_back(point_at(place));
      if (at(place) != '.') {
        letters[at(place)].push_back(grid.points.back());
        board_.drawing[place.row][place.column] = '.';
      }
      for (const Stroke& stroke : kStrokes) {
        follow(place, stroke);
      }
    }
    check_leftovers();
    return {board_, letters};
  }

 private:
  struct Stroke {
    char character;
    Point way;
  };
  static constexpr std::array<Stroke, 4> kStrokes = {
      {{'-', {1, 0}}, {'|', {0, 1}}, {'/', {1, 1}}, {'\\', {-1, 1}}}};

  [[nodiscard]] char at(Point place) const {
    const bool is_inside = place.row >= 0 && place.row < std::ssize(lines_) && place.column >= 0 &&
                           place.column < std::ssize(lines_[place.row].text);
    return is_inside ? lines_[place.row].text[place.column] : ' ';
  }

  [[nodiscard]] bool is_point(Point place) const {
    return at(place) == '.' || std::isalpha(static_cast<unsigned char>(at(place))) != 0;
  }

  [[nodiscard]] Point point_at(Point place) const {
    return {static_cast<int>(std::distance(columns_.begin(), columns_.find(place.column))),
            static_cast<int>(std::distance(rows_.find(place.row), rows_.end())) - 1};
  }

  void find_points() {
    for (auto line = static_cast<int>(lines_.size()) - 1; line >= 0; --line) {
      for (int indent = 0; indent < std::ssize(lines_[line].text); ++indent) {
        if (is_point({indent, line})) {
          board_.places.push_back({indent, line});
          columns_.insert(indent);
          rows_.insert(line);
        }
      }
    }
  }

  /// If such strokes lead from `start` to another point, links the two.
  void follow(Point start, const Stroke& stroke) {
    const Point step = {stroke.way.column, -stroke.way.row};
    Point end = start + step;
    while (at(end) == stroke.character || at(end) == '*') {
      end = end + step;
    }
    if (end == start + step || !is_point(end)) {
      return;
    }
    board_.links.push_back({point_at(start), point_at(end), stroke.way});
    board_.links.push_back({point_at(end), point_at(start), Point{} - stroke.way});
    for (Point place = start + step; place != end; place = place + step) {
      traced_.insert({place.column, place.row});
    }
  }

  void check_leftovers() const {
    for (int line = 0; line < std::ssize(lines_); ++line) {
      const auto& [text, place] = lines_[line];
      for (int indent = 0; indent < std::ssize(text); ++indent) {
        if (text[indent] == ' ' || is_point({indent, line}) || traced_.contains({indent, line})) {
          continue;
        }
        if (std::string_view("-|/\\*").find(text[indent]) == std::string_view::npos) {
          throw InputError(
              fmt::format("{}: a graph has spaces, '.' and letters for points, and - | / \\ * for "
                          "lines, not {}",
                          place, quote(split(std::string_view(text).substr(indent), ' ').front())));
        }
        throw InputError(fmt::format("{}: the '{}' at character {} does not join two points", place,
                                     text[indent], indent + 1));
      }
    }
  }

  std::vector<DiagramLine> lines_;
  std::set<int> columns_;                 ///< the characters that have a point
  std::set<int> rows_;                    ///< the lines that have a point
  std::set<std::pair<int, int>> traced_;  ///< the places of the strokes that belong to a link
  Board board_{.shape = Shape::kGraph};
};

}  // namespace

LetteredBoard read_graph(const TomlSection& section) { return GraphReader(section).read(); }

}  // namespace ludolab::composed
