#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

/// The board is turned round whenever the turn passes, so the mover always starts from row 0.
class Tab : public Game {
 public:
  explicit Tab(TabOptions options) : rules_(std::move(options)), top_(rules_.rows - 1) {
    for (int x = 0; x < rules_.columns; ++x) {
      own_[{x, 0}] = {};
      enemy_[{x, top_}] = {};
    }
  }

  [[nodiscard]] std::vector<std::string> moves() const override {
    if (winners()) {
      return {};
    }
    if (throwing_) {
      return {"1", "2", "3", "4", "6"};
    }
    std::vector<std::string> names;
    bool only_reductions = true;
    for (const auto& [name, move] : piece_moves()) {
      names.push_back(name);
      only_reductions = only_reductions && reduces(move);
    }
    if (only_reductions) {
      names.emplace_back("pass");
    }
    return names;
  }

  void play(const std::string& move) override {
    if (throwing_) {
      hand_.insert(std::stoi(move));
      last_throw_ = move == "2" || move == "3";
      throwing_ = rules_.pool && !last_throw_;
      return;
    }
    if (move == "pass") {
      hand_.clear();
    } else {
      make(piece_moves().at(move));
    }
    throwing_ = hand_.empty();
    if (throwing_ && last_throw_) {
      side_ = 1 - side_;
      own_ = turned(std::exchange(enemy_, turned(own_)));
    }
  }

  [[nodiscard]] std::optional<std::vector<int>> winners() const override {
    if (own_.empty() || enemy_.empty()) {
      return std::vector<int>{own_.empty() ? 1 - side_ : side_};
    }
    return std::nullopt;
  }

 private:
  struct Stack {
    int height = 1;
    int reach = 0;
  };
  using Stacks = std::map<Cell, Stack>;

  struct Move {
    Cell from;
    Cell to;
    int steps;
    bool split;
  };

  [[nodiscard]] Cell turned(Cell cell) const {
    return {rules_.columns - 1 - cell.x, top_ - cell.y};
  }

  [[nodiscard]] Stacks turned(const Stacks& stacks) const {
    Stacks result;
    for (const auto& [cell, stack] : stacks) {
      result[turned(cell)] = stack;
    }
    return result;
  }

  static bool in_row(const Stacks& stacks, int row) {
    return std::ranges::any_of(stacks, [&](const auto& entry) { return entry.first.y == row; });
  }

  [[nodiscard]] std::vector<Cell> successors(Cell cell, int reach) const {
    const int x = cell.x + (cell.y % 2 == 0 ? 1 : -1);
    if (x >= 0 && x < rules_.columns) {
      return {{x, cell.y}};
    }
    const bool invades = reach <= top_ && (rules_.invade == "always" || in_row(enemy_, top_));
    std::vector<Cell> cells;
    const auto turn = [&](bool allowed, int from_row, int to_row) {
      if (allowed && cell.y == from_row) {
        cells.push_back({cell.x, to_row});
      }
    };
    const bool four = rules_.rows == 4;
    turn(true, 0, 1);
    turn(four || invades, 1, 2);
    turn(rules_.reenter || (!four && !invades), 1, 0);
    turn(true, 2, 1);
    turn(four && invades, 2, 3);
    turn(true, 3, 2);
    return cells;
  }

  [[nodiscard]] std::vector<Cell> ends(Cell cell, int steps, int reach) const {
    if (steps == 0) {
      const bool barred = own_.contains(cell) && own_.at(cell).reach == 0;
      return barred ? std::vector<Cell>() : std::vector<Cell>{cell};
    }
    std::vector<Cell> all;
    for (const Cell next : successors(cell, reach)) {
      std::ranges::copy(ends(next, steps - 1, reach), std::back_inserter(all));
    }
    return all;
  }

  [[nodiscard]] bool may_move(Cell from, int steps) const {
    if (own_.at(from).reach > 0) {
      return from.y != top_ || !in_row(own_, 0);
    }
    return steps == 1 && std::ranges::none_of(own_, [&](const auto& other) {
             return other.second.reach == 0 && other.first.x > from.x;
           });
  }

  [[nodiscard]] std::map<std::string, Move> piece_moves() const {
    const auto name = [&](Cell cell) { return (side_ == 0 ? cell : turned(cell)).name(); };
    std::map<std::string, Move> found;
    for (const int steps : hand_) {
      for (const auto& [from, stack] : own_) {
        for (const Cell to :
             may_move(from, steps) ? ends(from, steps, stack.reach) : std::vector<Cell>()) {
          found[name(from) + "-" + name(to)] = {from, to, steps, false};
          if (steps == 1 && stack.height > 1) {
            found[name(from) + "/" + name(to)] = {from, to, steps, true};
          }
        }
      }
    }
    return found;
  }

  [[nodiscard]] bool reduces(const Move& move) const {
    const Stack stack = own_.at(move.from);
    return !move.split && stack.height > 1 && move.to.y != move.from.y &&
           move.to.y + 1 <= stack.reach;
  }

  void make(const Move& move) {
    Stack moved = own_.at(move.from);
    moved.height = move.split || reduces(move) ? 1 : moved.height;
    moved.reach = std::max(moved.reach, move.to.y + 1);
    if (move.split) {
      --own_[move.from].height;
    } else {
      own_.erase(move.from);
    }
    if (own_.contains(move.to)) {
      moved = {moved.height + own_[move.to].height, std::max(moved.reach, own_[move.to].reach)};
    }
    own_[move.to] = moved;
    enemy_.erase(move.to);
    hand_.erase(hand_.find(move.steps));
  }

  TabOptions rules_;
  int top_;
  Stacks own_;
  Stacks enemy_;
  std::multiset<int> hand_;
  int side_ = 0;
  bool throwing_ = true;
  bool last_throw_ = false;
};

}  // namespace

std::unique_ptr<Game> tab(const TabOptions& options) { return std::make_unique<Tab>(options); }

}  // namespace ludolab::reference
