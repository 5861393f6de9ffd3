#include <algorithm>

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

class Chelma : public Game {
 public:
  explicit Chelma(const Options& options)
      : limit_(std::stoi(options.at("limit"))), deadline_(std::stoi(options.at("deadline"))) {
    for (const int side : {0, 1}) {
      for (int place = 0; place < kCorner; ++place) {
        board_.set(home(side, place), side * kKinds + std::min(place, static_cast<int>(kPawn)));
      }
    }
  }

  void list_moves(std::vector<Move>& moves) override {
    if (plies_ < kDrops) {
      return list_drops(moves);
    }
    for (int index = 0; index < 64; ++index) {
      const Cell from{index % 8, index / 8};
      if (board_.at(from) != kEmpty && board_.at(from) / kKinds == plies_ % 2) {
        list_moves_of(from, moves);
      }
    }
    if (moves.empty()) {
      moves.emplace_back();
    }
  }

  void play(const Move& move) override {
    const int side = plies_++ % 2;
    if (move.detail != 0) {
      board_.set(move.to, side * kKinds + move.detail);
      ++dropped_[side * kKinds + move.detail];
      return;
    }
    board_.move(move.from, move.to);
    bool arrived = true;
    bool at_home = false;
    for (int place = 0; place < std::ssize(kHome); ++place) {
      const auto is_own = [&](int piece) { return piece != kEmpty && piece / kKinds == side; };
      const int there = board_.at(home(1 - side, place));
      arrived = arrived && is_own(there) && (there % kKinds <= kPawn) == (place < kCorner);
      at_home = at_home || is_own(board_.at(home(side, place)));
    }
    if (arrived || (at_home && (plies_ - kDrops + 1) / 2 >= deadline_)) {
      end_with({arrived ? side : 1 - side});
    } else if (plies_ - kDrops == 2 * limit_) {
      end_with({});
    }
  }

  [[nodiscard]] std::string name(const Move& move) const override {
    return move.detail != 0 ? "KQPRBN"[move.detail] + ("@" + move.to.name()) : Game::name(move);
  }

 private:
  enum Kind { kKing, kQueen, kPawn, kRook, kBishop, kKnight, kKinds };

  static constexpr int kDrops = 12;
  static constexpr int kCorner = 4;
  static constexpr std::array<Cell, 10> kHome = {
      {{7, 0}, {6, 1}, {6, 0}, {7, 1}, {4, 0}, {5, 0}, {5, 1}, {6, 2}, {7, 2}, {7, 3}}};
  static constexpr std::array<Cell, 8> kLeaps = {
      {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};

  static Cell home(int side, int place) {
    return side == 0 ? kHome[place] : Cell{7 - kHome[place].x, 7 - kHome[place].y};
  }

  void list_drops(std::vector<Move>& moves) const {
    for (const int kind : {kRook, kBishop, kKnight}) {
      for (int place = kCorner; place < std::ssize(kHome); ++place) {
        if (const Cell cell = home(plies_ % 2, place);
            board_.at(cell) == kEmpty && dropped_[plies_ % 2 * kKinds + kind] < 2) {
          moves.push_back({cell, cell, kind});
        }
      }
    }
  }

  void list_moves_of(Cell from, std::vector<Move>& moves) const {
    static constexpr std::array<std::span<const Cell>, kKinds> kWays = {
        kEightWays, kEightWays, kDiagonal, kStraight, kDiagonal, kLeaps};
    const int kind = board_.at(from) % kKinds;
    for (const Cell way : kWays[kind]) {
      if (board_.at(from + way) == kEmpty) {
        moves.push_back({from, from + way});
      }
    }
    if (kind == kQueen || kind == kRook || kind == kBishop) {
      std::array<bool, 64> seen{};
      list_chains(from, from, kWays[kind], seen, moves);
    }
  }

  /// A chain of jumps never lands next to its origin, so the piece need not be lifted first.
  void list_chains(Cell from, Cell cell, std::span<const Cell> ways, std::array<bool, 64>& seen,
                   std::vector<Move>& moves) const {
    for (const Cell way : ways) {
      const Cell to = cell + way + way;
      if (board_.at(cell + way) >= 0 && board_.at(to) == kEmpty &&
          !std::exchange(seen[to.y * 8 + to.x], true)) {
        moves.push_back({from, to});
        list_chains(from, to, ways, seen, moves);
      }
    }
  }

  int limit_;
  int deadline_;
  Board board_{8};  ///< holds the side times `kKinds`, plus the kind
  std::array<int, 2 * std::size_t{kKinds}> dropped_{};
  int plies_ = 0;
};

}  // namespace

std::unique_ptr<Game> chelma(const Options& options) { return std::make_unique<Chelma>(options); }

}  // namespace ludolab::reference
