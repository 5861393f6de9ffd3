#include <algorithm>
#include <set>

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

/// The places of a Carcassonne map, by name, and which of them lie beside each other.
class Countryside {
 public:
  Countryside(const Words& rows, bool roads_along) : rows_(rows.rbegin(), rows.rend()) {
    for (int y = 0; y < std::ssize(rows_); ++y) {
      for (int x = 0; x < std::ssize(rows_[y]); ++x) {
        if (!tile({x, y}).empty()) {
          cells_.push_back({x, y});
        }
      }
    }
    number("road", "r");
    number("city", "cd");
    for (const Cell cell : cells_) {
      for (int side = 0; side < 4; ++side) {
        link_ground(cell, side);
        if (tile(cell)[side] == 'r') {
          link_road(cell, side, roads_along);
        }
      }
    }
  }

  [[nodiscard]] const std::set<std::string>& grounds() const { return grounds_; }
  [[nodiscard]] const std::set<std::string>& cities() const { return cities_; }
  const std::set<std::string>& beside(const std::string& place) { return beside_[place]; }

 private:
  /// Returns an empty string where there is no tile.
  [[nodiscard]] std::string tile(Cell cell) const {
    const bool inside = cell.y >= 0 && cell.y < std::ssize(rows_) && cell.x >= 0 &&
                        cell.x < std::ssize(rows_[cell.y]);
    return inside && rows_[cell.y][cell.x] != "." ? rows_[cell.y][cell.x] : "";
  }

  [[nodiscard]] bool has_city(Cell cell, int side) const {
    return tile(cell)[side] == 'c' || tile(cell)[side] == 'd';
  }
  [[nodiscard]] bool has_monastery(Cell cell) const { return tile(cell).ends_with('*'); }
  /// Roads that end at a monastery do not meet, however many they are.
  [[nodiscard]] bool has_junction(Cell cell) const {
    return std::ranges::count(tile(cell), 'r') > 2 && !has_monastery(cell);
  }

  /// Whether a city runs across the tile, between `side` and the opposite one.
  [[nodiscard]] bool is_split(Cell cell, int side) const {
    return !has_city(cell, side) && !has_city(cell, (side + 2) % 4) &&
           has_city(cell, (side + 1) % 4) &&
           tile(cell)[(side + 1) % 4] == tile(cell)[(side + 3) % 4];
  }

  [[nodiscard]] bool road_runs_through(Cell cell, int side) const {
    return std::ranges::count(tile(cell), 'r') == 2 && !has_monastery(cell) &&
           !is_split(cell, side);
  }

  /// Returns the ground at a side that is not a city.
  [[nodiscard]] std::string ground(Cell cell, int side) const {
    return is_split(cell, side) ? cell.name() + "nesw"[side] : cell.name();
  }

  std::string& road_or_city(Cell cell, int side) { return names_[{cell.x, cell.y, side}]; }

  /// Numbers go row by row from a1, and within a tile clockwise from the north.
  void number(const std::string& kind, std::string_view letters) {
    int count = 0;
    for (const Cell cell : cells_) {
      for (int side = 0; side < 4; ++side) {
        if (letters.find(tile(cell)[side]) != std::string_view::npos &&
            road_or_city(cell, side).empty()) {
          flood(cell, side, kind + std::to_string(++count));
        }
      }
    }
  }

  void flood(Cell cell, int side, const std::string& name) {
    if (tile(cell).empty() || !road_or_city(cell, side).empty()) {
      return;
    }
    road_or_city(cell, side) = name;
    flood(cell + kClockwise[side], (side + 2) % 4, name);
    for (int other = 0; other < 4; ++other) {
      if (tile(cell)[other] == tile(cell)[side] &&
          (has_city(cell, side) || road_runs_through(cell, side))) {
        flood(cell, other, name);
      }
    }
  }

  void link(const std::string& one, const std::string& other) {
    if (one != other) {
      beside_[one].insert(other);
      beside_[other].insert(one);
    }
  }

  void link_ground(Cell cell, int side) {
    if (has_city(cell, side)) {
      cities_.insert(road_or_city(cell, side));
      return;
    }
    grounds_.insert(ground(cell, side));
    if (const Cell next = cell + kClockwise[side]; !tile(next).empty()) {
      link(ground(cell, side), ground(next, (side + 2) % 4));
    }
    for (int other = 0; other < 4; ++other) {
      if (has_city(cell, other)) {
        link(ground(cell, side), road_or_city(cell, other));
      }
    }
  }

  void link_road(Cell cell, int side, bool roads_along) {
    const std::string road = road_or_city(cell, side);
    const bool ends = !road_runs_through(cell, side);
    if (roads_along || ends || tile(cell + kClockwise[side]).empty()) {
      link(road, ground(cell, side));
    }
    for (int other = 0; other < 4 && ends; ++other) {
      if (has_junction(cell) ? tile(cell)[other] == 'r'
                             : has_city(cell, other) && !has_monastery(cell)) {
        link(road, road_or_city(cell, other));
      }
    }
  }

  Words rows_;  ///< from the bottom
  std::vector<Cell> cells_;
  std::map<std::array<int, 3>, std::string> names_;  ///< by column, row and side
  std::set<std::string> grounds_;
  std::set<std::string> cities_;
  std::map<std::string, std::set<std::string>> beside_;
};

/// A move's `detail` is its index in the list of moves that was made last.
class CarcassonneFinale : public Game {
 public:
  CarcassonneFinale(const Options& options, const Words& rows)
      : map_(rows, options.at("roads") == "along"),
        meeples_each_(std::stoi(options.at("meeples"))),
        limit_(std::stoi(options.at("limit"))),
        first_(std::stoi(options.at("first"))),
        start_anywhere_(options.at("start") == "any"),
        plebs_first_(options.at("plebs") == "chance"),
        attacker_wins_ties_(options.at("tie") == "attacker"),
        alone_(options.at("alone") == "true"),
        all_plebs_(std::min<int>(21, std::ssize(map_.grounds()))) {}

  void list_moves(std::vector<Move>& moves) override {
    listed_.clear();
    if (is_placing_plebs()) {
      for (const std::string& ground : map_.grounds()) {
        if (!plebs_.contains(ground)) {
          listed_.push_back({"", ground});
        }
      }
    } else if (is_placing_meeples()) {
      list_starts();
    } else {
      list_steps();
    }
    for (int index = 0; index < std::ssize(listed_); ++index) {
      moves.push_back({.detail = index});
    }
  }

  void play(const Move& move) override {
    const auto& [from, to] = listed_[move.detail];
    if (is_placing_plebs()) {
      plebs_[to] = "gyk"[plebs_placed_++ % 3];
    } else if (is_placing_meeples()) {
      meeples_.push_back({meeples_placed_++ % 2, to});
    } else {
      if (!from.empty()) {
        step(from, to);
      }
      ++steps_;
      if (is_over()) {
        end_by_scores({score(0), score(1)});
      }
    }
  }

  [[nodiscard]] std::string name(const Move& move) const override {
    const auto& [from, to] = listed_[move.detail];
    return from.empty() ? to : from + "-" + to;
  }

  [[nodiscard]] std::vector<std::string> holdings() const override {
    std::vector<std::string> trains;
    for (const Meeple& meeple : meeples_) {
      std::string text = meeple.place + (meeple.train.empty() ? "" : "=");
      for (const char colour : {'g', 'y', 'k'}) {
        text.append(std::ranges::count(meeple.train, colour), colour);
      }
      trains.push_back(text + (meeple.safe ? "!" : ""));
    }
    return trains;
  }

 private:
  struct Meeple {
    int seat = 0;
    std::string place;
    std::string train;  ///< a letter for each pleb
    bool safe = false;
  };

  struct Step {
    std::string from;  ///< empty for a placement or a pass
    std::string to;
  };

  static int colours(const std::string& plebs) {
    return static_cast<int>(std::set(plebs.begin(), plebs.end()).size());
  }

  [[nodiscard]] bool is_placing_meeples() const { return meeples_placed_ < 2 * meeples_each_; }
  [[nodiscard]] bool is_placing_plebs() const {
    return plebs_placed_ < all_plebs_ && (plebs_first_ || !is_placing_meeples());
  }
  [[nodiscard]] int mover() const { return (first_ + steps_) % 2; }

  [[nodiscard]] bool is_free(const std::string& city) const {
    return std::ranges::none_of(
        meeples_, [&](const Meeple& meeple) { return meeple.safe && meeple.place == city; });
  }

  /// Returns the seat's meeple in play on `place`, or null.
  Meeple* meeple_on(const std::string& place, int seat) {
    for (Meeple& meeple : meeples_) {
      if (meeple.seat == seat && meeple.place == place && !meeple.safe) {
        return &meeple;
      }
    }
    return nullptr;
  }

  void list_starts() {
    const auto crowd = [&](const std::string& city) {
      return std::ranges::count(meeples_, city, &Meeple::place);
    };
    const auto fewest = crowd(std::ranges::min(map_.cities(), {}, crowd));
    for (const std::string& city : map_.cities()) {
      if (start_anywhere_ || crowd(city) == fewest) {
        listed_.push_back({"", city});
      }
    }
  }

  bool may_enter(const Meeple& meeple, const std::string& place) {
    if (map_.cities().contains(place)) {
      return is_free(place) && (alone_ || !meeple.train.empty());
    }
    return meeple_on(place, meeple.seat) == nullptr;
  }

  void list_steps() {
    for (const Meeple& meeple : meeples_) {
      // Of the meeples that wait in one city, the first stands for all.
      if (meeple_on(meeple.place, mover()) != &meeple) {
        continue;
      }
      for (const std::string& place : map_.beside(meeple.place)) {
        if (may_enter(meeple, place)) {
          listed_.push_back({meeple.place, place});
        }
      }
    }
    if (listed_.empty()) {
      listed_.push_back({"", "pass"});
    }
  }

  void step(const std::string& from, const std::string& to) {
    Meeple& meeple = *meeple_on(from, mover());
    meeple.place = to;
    meeple.safe = map_.cities().contains(to);
    if (plebs_.contains(to)) {
      meeple.train += plebs_[to];
      plebs_.erase(to);
    }
    if (Meeple* enemy = meeple_on(to, 1 - mover()); enemy != nullptr && !meeple.safe) {
      fight(meeple, *enemy);
    }
  }

  void fight(Meeple& attacker, Meeple& defender) {
    const std::pair attack(colours(attacker.train), attacker.train.size());
    const std::pair defence(colours(defender.train), defender.train.size());
    const bool wins = attack == defence ? attacker_wins_ties_ : attack > defence;
    Meeple& winner = wins ? attacker : defender;
    Meeple& loser = wins ? defender : attacker;
    winner.train += loser.train;
    meeples_.erase(meeples_.begin() + (&loser - meeples_.data()));
  }

  [[nodiscard]] std::string safe_plebs(int seat) const {
    std::string plebs;
    for (const Meeple& meeple : meeples_) {
      plebs += meeple.seat == seat && meeple.safe ? meeple.train : "";
    }
    return plebs;
  }

  [[nodiscard]] int score(int seat) const {
    return static_cast<int>(safe_plebs(seat).size()) + colours(safe_plebs(seat));
  }

  [[nodiscard]] bool is_over() const {
    std::array<int, 2> in_play{};
    for (const Meeple& meeple : meeples_) {
      in_play[meeple.seat] += meeple.safe ? 0 : 1;
    }
    return in_play[0] == 0 || in_play[1] == 0 || steps_ == 2 * limit_ ||
           std::ssize(safe_plebs(0) + safe_plebs(1)) == all_plebs_ ||
           std::ranges::none_of(map_.cities(), [&](const auto& city) { return is_free(city); });
  }

  Countryside map_;
  int meeples_each_;
  int limit_;
  int first_;
  bool start_anywhere_;
  bool plebs_first_;
  bool attacker_wins_ties_;
  bool alone_;
  int all_plebs_;
  std::map<std::string, char> plebs_;  ///< those in no train, by place
  std::vector<Meeple> meeples_;
  std::vector<Step> listed_;
  int plebs_placed_ = 0;
  int meeples_placed_ = 0;
  int steps_ = 0;
};

}  // namespace

std::unique_ptr<Game> carcassonne_finale(const Options& options) {
  const Words rows = words_of(options.at("map"), "ludolab-map");
  return rows.empty() ? nullptr : std::make_unique<CarcassonneFinale>(options, rows);
}

}  // namespace ludolab::reference
