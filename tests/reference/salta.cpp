#include <algorithm>
#include <cstdlib>

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

class Salta : public Game {
 public:
  explicit Salta(const Options& options)
      : limit_(std::stoi(options.at("limit"))), handicap_(std::stoi(options.at("handicap"))) {
    for (int piece = 0; piece < kPieces; ++piece) {
      const int row = piece / 5;
      const Cell start{piece % 5 * 2 + row % 2, row};
      const Cell goal{piece % 5 * 2 + 1 - row % 2, row + 7};
      cells_[piece] = start;
      goals_[piece] = goal;
      cells_[kPieces + piece] = {9 - start.x, 9 - start.y};
      goals_[kPieces + piece] = {9 - goal.x, 9 - goal.y};
      board_.set(cells_[piece], piece);
      board_.set(cells_[kPieces + piece], kPieces + piece);
    }
  }

  void list_moves(std::vector<Move>& moves) override {
    const int side = plies_ % 2;
    for (const bool jumping : {true, false}) {
      for (const Cell from : pieces(side)) {
        for (const Cell way : kDiagonal) {
          const Cell to = jumping ? from + way + way : from + way;
          if ((jumping ? can_jump(side, from, way) : board_.at(to) == kEmpty) &&
              !blocks(side, from, to)) {
            moves.push_back({from, to});
          }
        }
      }
      if (!moves.empty()) {
        return;
      }
    }
    moves.emplace_back();
  }

  void play(const Move& move) override {
    const int side = plies_++ % 2;
    if (move.from != move.to) {
      cells_[board_.at(move.from)] = move.to;
      board_.move(move.from, move.to);
    }
    if (need(side) == 0) {
      end_with({need(1 - side) <= credit(1 - side) ? 1 - side : side});
    } else if (plies_ == 2 * limit_) {
      const int lag = need(0) + 1 - credit(0) - (need(1) - credit(1));
      end_with(lag == 0 ? std::vector<int>() : std::vector<int>{lag < 0 ? 0 : 1});
    }
  }

 private:
  static constexpr int kPieces = 15;

  [[nodiscard]] std::span<const Cell> pieces(int side) const {
    return std::span(cells_).subspan(side * kPieces, kPieces);
  }

  [[nodiscard]] bool can_jump(int side, Cell from, Cell way) const {
    const int over = board_.at(from + way);
    return way.y == 1 - 2 * side && over >= 0 && over / kPieces != side &&
           board_.at(from + way + way) == kEmpty;
  }

  bool blocks(int side, Cell from, Cell to) {
    board_.move(from, to);
    const bool can_move = std::ranges::any_of(pieces(1 - side), [&](Cell cell) {
      return std::ranges::any_of(kDiagonal, [&](Cell way) {
        return board_.at(cell + way) == kEmpty || can_jump(1 - side, cell, way);
      });
    });
    board_.move(to, from);
    return !can_move;
  }

  [[nodiscard]] int need(int side) const {
    int sum = 0;
    for (int piece = side * kPieces; piece < (side + 1) * kPieces; ++piece) {
      sum += std::max(std::abs(cells_[piece].x - goals_[piece].x),
                      std::abs(cells_[piece].y - goals_[piece].y));
    }
    return sum;
  }

  [[nodiscard]] int credit(int side) const {
    return std::max(side == 0 ? -handicap_ : handicap_, 0);
  }

  int limit_;
  int handicap_;
  Board board_{10};  ///< holds piece numbers, Blue's first
  std::array<Cell, 2 * kPieces> cells_;
  std::array<Cell, 2 * kPieces> goals_;
  int plies_ = 0;
};

}  // namespace

std::unique_ptr<Game> salta(const Options& options) { return std::make_unique<Salta>(options); }

}  // namespace ludolab::reference
