#include <algorithm>
#include <set>

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

/// A move's `detail` is a company or a tile's number for chance, and quarter turns for a seat.
class HighVoltage : public Game {
 public:
  HighVoltage(const Options& options, const Words& tile_set)
      : seats_(std::stoi(options.at("players"))),
        size_(std::stoi(options.at("size"))),
        token_(std::stoi(options.at("token"))),
        match_(options.at("match") == "true"),
        tokens_(seats_) {
    for (const std::vector<std::string>& line : tile_set) {
      if (line[0] == "start") {
        tiles_[(size_ - 1) / 2][(size_ - 1) / 2] = line[1];
      } else {
        bag_.push_back(std::stoi(line[0]));
        kinds_.push_back(line[1]);
      }
    }
  }

  void list_moves(std::vector<Move>& moves) override {
    if (is_dealing()) {
      for (int company = 0; company < 4; ++company) {
        if (std::ranges::count(companies_, company) == 0) {
          moves.push_back({.detail = company + 1});
        }
      }
    } else if (drawn_ == 0) {
      for (int kind = 0; kind < std::ssize(bag_); ++kind) {
        if (bag_[kind] > 0) {
          moves.push_back({.detail = kind + 1, .weight = bag_[kind]});
        }
      }
    } else {
      list_placements(moves);
    }
  }

  void play(const Move& move) override {
    if (is_dealing()) {
      companies_.push_back(move.detail - 1);
      return;
    }
    if (drawn_ == 0) {
      drawn_ = move.detail;
      --bag_[drawn_ - 1];
      return;
    }
    if (move.detail != kPass) {
      const std::set<Line> before = linking_lines();
      tiles_[move.to.y][move.to.x] = turned(move.detail);
      for (const Line& line : linking_lines()) {
        if (!before.contains(line)) {
          score(line);
        }
      }
    }
    drawn_ = 0;
    seat_ = (seat_ + 1) % seats_;
    const auto is_empty = [&](Cell cell) { return at(cell).empty(); };
    if (std::ranges::max(bag_) == 0 || std::ranges::none_of(cells(), is_empty)) {
      finish();
    }
  }

  [[nodiscard]] std::string name(const Move& move) const override {
    if (drawn_ == 0) {
      return std::to_string(move.detail);
    }
    return move.detail == kPass ? "pass" : move.to.name() + "nesw"[move.detail];
  }

  [[nodiscard]] std::vector<std::string> holdings() const override {
    return {slashed(points_) + " " + slashed(tokens_)};
  }

 private:
  /// A segment is its tile's column and row, and its colour.
  using Line = std::set<std::tuple<int, int, char>>;

  static constexpr int kPass = -1;

  static std::string slashed(const std::vector<int>& numbers) {
    std::string text;
    for (const int number : numbers) {
      text += (text.empty() ? "" : "/") + std::to_string(number);
    }
    return text;
  }

  /// Returns the side of the other end of the segment at `side`, or nothing for a station's lead.
  static std::optional<int> other_end(const std::string& tile, int side) {
    for (int other = 0; other < 4; ++other) {
      if (other != side && tile[other] == tile[side]) {
        return other;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_dealing() const { return std::ssize(companies_) < seats_; }

  [[nodiscard]] std::vector<Cell> cells() const {
    std::vector<Cell> all;
    for (int y = 0; y < size_; ++y) {
      for (int x = 0; x < size_; ++x) {
        all.push_back({x, y});
      }
    }
    return all;
  }

  /// Returns an empty string where there is no tile.
  [[nodiscard]] std::string at(Cell cell) const {
    const bool inside = cell.x >= 0 && cell.x < size_ && cell.y >= 0 && cell.y < size_;
    return inside ? tiles_[cell.y][cell.x] : "";
  }

  [[nodiscard]] std::string turned(int turns) const {
    std::string tile = kinds_[drawn_ - 1];
    for (int side = 0; side < 4; ++side) {
      tile[(side + turns) % 4] = kinds_[drawn_ - 1][side];
    }
    return tile;
  }

  [[nodiscard]] bool fits(const std::string& tile, Cell cell) const {
    bool touches = false;
    for (int side = 0; side < 4; ++side) {
      if (const std::string other = at(cell + kClockwise[side]); !other.empty()) {
        if (match_ && (tile[side] == '.') != (other[(side + 2) % 4] == '.')) {
          return false;
        }
        touches = true;
      }
    }
    return touches;
  }

  void list_placements(std::vector<Move>& moves) const {
    // Turns that look alike are one move.
    for (int turns = 0; turns < 4 && (turns == 0 || turned(turns) != turned(0)); ++turns) {
      const std::string tile = turned(turns);
      for (const Cell cell : cells()) {
        if (at(cell).empty() && fits(tile, cell)) {
          moves.push_back({.to = cell, .detail = turns});
        }
      }
    }
    if (moves.empty()) {
      moves.push_back({.detail = kPass});
    }
  }

  /// Follows a station's lead. Returns nothing unless the line ends at another station.
  [[nodiscard]] std::optional<Line> follow(Cell station, int lead) const {
    Line line = {{station.x, station.y, at(station)[lead]}};
    Cell cell = station;
    for (std::optional<int> exit = lead; exit;) {
      cell = cell + kClockwise[*exit];
      const std::string tile = at(cell);
      const int entry = (*exit + 2) % 4;
      if (tile.empty() || tile[entry] == '.') {
        return std::nullopt;
      }
      line.emplace(cell.x, cell.y, tile[entry]);
      exit = other_end(tile, entry);
    }
    return cell == station ? std::nullopt : std::optional(line);
  }

  [[nodiscard]] std::set<Line> linking_lines() const {
    std::set<Line> lines;
    for (const Cell cell : cells()) {
      const std::string tile = at(cell);
      for (int side = 0; side < 4 && tile.ends_with('*'); ++side) {
        const bool is_lead = tile[side] != '.' && !other_end(tile, side);
        if (const auto line = is_lead ? follow(cell, side) : std::nullopt) {
          lines.insert(*line);
        }
      }
    }
    return lines;
  }

  void score(const Line& line) {
    for (const auto& [x, y, colour] : line) {
      ++points_[std::string_view("rbgy").find(colour)];
    }
    tokens_[seat_] += (static_cast<int>(line.size()) + token_ - 1) / token_;
  }

  void finish() {
    std::vector<int> totals = tokens_;
    for (int seat = 0; seat < seats_; ++seat) {
      totals[seat] += points_[companies_[seat]];
    }
    end_by_scores(totals);
  }

  int seats_;
  int size_;
  int token_;
  bool match_;
  std::vector<int> tokens_;                 ///< by seat
  std::vector<int> points_ = {0, 0, 0, 0};  ///< by company
  std::vector<int> companies_;              ///< by seat
  std::vector<std::string> kinds_;
  std::vector<int> bag_;  ///< by kind
  std::array<std::array<std::string, 8>, 8> tiles_;
  int seat_ = 0;
  int drawn_ = 0;  ///< the tile's number, or 0 before the draw
};

}  // namespace

std::unique_ptr<Game> high_voltage(const Options& options) {
  const Words tile_set = words_of(options.at("tiles"), "ludolab-tiles");
  return tile_set.empty() ? nullptr : std::make_unique<HighVoltage>(options, tile_set);
}

}  // namespace ludolab::reference
