#include <algorithm>

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

class Othello : public Game {
 public:
  Othello() {
    board_.set({3, 4}, 0);
    board_.set({4, 3}, 0);
    board_.set({3, 3}, 1);
    board_.set({4, 4}, 1);
  }

  void list_moves(std::vector<Move>& moves) override {
    for (int index = 0; index < 64; ++index) {
      if (const Cell cell{index % 8, index / 8}; can_place(cell, side_)) {
        moves.push_back({cell, cell, kPlacement});
      }
    }
    if (moves.empty()) {
      moves.emplace_back();
    }
  }

  void play(const Move& move) override {
    if (move.detail == kPlacement) {
      for (const Cell way : kEightWays) {
        Cell cell = move.to;
        for (int left = flips(move.to, way, side_); left > 0; --left) {
          board_.set(cell = cell + way, side_);
        }
      }
      board_.set(move.to, side_);
    }
    side_ = 1 - side_;
    int lead = 0;
    for (int index = 0; index < 64; ++index) {
      const Cell cell{index % 8, index / 8};
      if (can_place(cell, 0) || can_place(cell, 1)) {
        return;
      }
      lead += board_.at(cell) == kEmpty ? 0 : 1 - 2 * board_.at(cell);
    }
    end_with(lead == 0 ? std::vector<int>() : std::vector<int>{lead > 0 ? 0 : 1});
  }

  [[nodiscard]] std::string name(const Move& move) const override {
    return move.detail == kPlacement ? move.to.name() : "pass";
  }

 private:
  static constexpr int kPlacement = 1;

  [[nodiscard]] int flips(Cell cell, Cell way, int side) const {
    int run = 0;
    while (board_.at(cell = cell + way) == 1 - side) {
      ++run;
    }
    return board_.at(cell) == side ? run : 0;
  }

  [[nodiscard]] bool can_place(Cell cell, int side) const {
    return board_.at(cell) == kEmpty &&
           std::ranges::any_of(kEightWays, [&](Cell way) { return flips(cell, way, side) > 0; });
  }

  Board board_{8};
  int side_ = 0;
};

}  // namespace

std::unique_ptr<Game> othello(const Options& /*options*/) { return std::make_unique<Othello>(); }

}  // namespace ludolab::reference
