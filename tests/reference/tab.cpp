#include <algorithm>

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

/// Moves are in the mover's view, in which it starts from row 0. A move's `detail` is its throw,
/// negative for a split.
class Tab : public Game {
 public:
  explicit Tab(const Options& options)
      : columns_(std::stoi(options.at("columns"))),
        top_(std::stoi(options.at("rows")) - 1),
        reenter_(options.at("reenter") == "true"),
        pool_(options.at("pool") == "true"),
        always_invade_(options.at("invade") == "always"),
        pieces_{columns_, columns_} {
    for (int x = 0; x < columns_; ++x) {
      at({x, 0}) = {0, 1, 0};
      at({x, top_}) = {1, 1, 0};
    }
  }

  void list_moves(std::vector<Move>& moves) override {
    if (throwing_) {
      for (const auto& [steps, weight] : {std::pair(1, 4), {2, 6}, {3, 4}, {4, 1}, {6, 1}}) {
        moves.push_back({.detail = steps, .weight = weight});
      }
      return;
    }
    for (int steps = 1; steps <= 6; ++steps) {
      for (int y = 0; y <= top_ && hand_[steps] > 0; ++y) {
        for (int x = 0; x < columns_; ++x) {
          if (at({x, y}).side == side_ && may_move({x, y}, steps)) {
            walk({{x, y}, {x, y}, steps}, steps, moves);
          }
        }
      }
    }
    if (std::ranges::all_of(moves, [&](const Move& move) { return reduces(move); })) {
      moves.emplace_back();
    }
  }

  void play(const Move& move) override {
    if (throwing_) {
      ++hand_[move.detail];
      last_throw_ = move.detail == 2 || move.detail == 3;
      throwing_ = pool_ && !last_throw_;
      return;
    }
    if (move.detail == 0) {
      hand_ = {};
    } else {
      make(move);
    }
    if (pieces_[1 - side_] == 0) {
      end_with({side_});
    }
    throwing_ = hand_ == decltype(hand_){};
    side_ = throwing_ && last_throw_ ? 1 - side_ : side_;
  }

  [[nodiscard]] std::string name(const Move& move) const override {
    if (throwing_ || move.detail == 0) {
      return throwing_ ? std::to_string(move.detail) : "pass";
    }
    return on_board(move.from).name() + (move.detail < 0 ? "/" : "-") + on_board(move.to).name();
  }

 private:
  struct Stack {
    int side = kEmpty;
    int height = 0;
    int reach = 0;
  };

  [[nodiscard]] Cell on_board(Cell cell) const {
    return side_ == 0 ? cell : Cell{columns_ - 1 - cell.x, top_ - cell.y};
  }
  Stack& at(Cell cell) { return stacks_[on_board(cell).y][on_board(cell).x]; }

  bool in_row(int side, int row) {
    for (int x = 0; x < columns_; ++x) {
      if (at({x, row}).side == side) {
        return true;
      }
    }
    return false;
  }

  bool is_unconverted(Cell cell) { return at(cell).side == side_ && at(cell).reach == 0; }

  bool may_move(Cell from, int steps) {
    if (at(from).reach > 0) {
      return from.y != top_ || !in_row(side_, 0);
    }
    bool first = steps == 1;
    for (int x = from.x + 1; x < columns_ && first; ++x) {
      first = !is_unconverted({x, 0});
    }
    return first;
  }

  void walk(Move move, int steps, std::vector<Move>& moves) {
    const Cell cell = move.to;
    const auto go_if = [&](bool allowed, Cell next) {
      if (allowed) {
        walk({move.from, next, move.detail}, steps - 1, moves);
      }
    };
    if (steps == 0) {
      if (!is_unconverted(cell)) {
        moves.push_back(move);
        if (move.detail == 1 && at(move.from).height > 1) {
          moves.push_back({move.from, cell, -1});
        }
      }
    } else if (const int x = cell.x + (cell.y % 2 == 0 ? 1 : -1); x >= 0 && x < columns_) {
      go_if(true, {x, cell.y});
    } else {
      const bool invades =
          at(move.from).reach <= top_ && (always_invade_ || in_row(1 - side_, top_));
      go_if(cell.y < top_ - 1 || (cell.y == top_ - 1 && invades), {cell.x, cell.y + 1});
      go_if(cell.y > 1 || (cell.y == 1 && (reenter_ || (top_ == 2 && !invades))),
            {cell.x, cell.y - 1});
    }
  }

  bool reduces(const Move& move) {
    return move.detail > 0 && at(move.from).height > 1 && move.to.y != move.from.y &&
           move.to.y + 1 <= at(move.from).reach;
  }

  void make(const Move& move) {
    Stack& from = at(move.from);
    Stack& to = at(move.to);
    const int leaving = move.detail < 0 ? 1 : from.height;
    const int arriving = reduces(move) ? 1 : leaving;
    pieces_[side_] -= leaving - arriving;
    if (to.side != side_) {
      pieces_[1 - side_] -= std::exchange(to, {side_}).height;
    }
    to = {side_, to.height + arriving, std::max({to.reach, from.reach, move.to.y + 1})};
    from = leaving == from.height ? Stack{} : Stack{side_, from.height - 1, from.reach};
    --hand_[std::abs(move.detail)];
  }

  int columns_;
  int top_;
  bool reenter_;
  bool pool_;
  bool always_invade_;
  std::array<int, 2> pieces_;
  std::array<std::array<Stack, 29>, 4> stacks_{};
  std::array<int, 7> hand_{};  ///< by throw
  int side_ = 0;
  bool throwing_ = true;
  bool last_throw_ = false;
};

}  // namespace

std::unique_ptr<Game> tab(const Options& options) { return std::make_unique<Tab>(options); }

}  // namespace ludolab::reference
