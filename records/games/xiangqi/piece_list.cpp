#include "ludolab/records/games/xiangqi/piece_list.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "ludolab/core/games/xiangqi/geometry.hpp"

namespace ludolab::xiangqi {
namespace {

constexpr std::string_view kListedPieces = "RNBAKABNRCCPPPPPrnbakabnrccppppp";

bool is_on_the_board(Point point) {
  return point.column >= 0 && point.column < kFiles && point.row >= 0 && point.row < kRanks;
}

}  // namespace

void set_position(const PieceList& pieces, std::span<const PointMove> moves, Seat to_move,
                  records::Record& record) {
  const auto letter_at = [&](Point point) {
    const auto* const piece = std::ranges::find(pieces, std::optional(point));
    return piece == pieces.end() ? '\0' : kListedPieces[piece - pieces.begin()];
  };
  for (const std::optional<Point>& point : pieces) {
    if (point && std::ranges::count(pieces, point) > 1) {
      record.reject("its position has two pieces on one point", record.line);
    }
  }
  if (!moves.empty()) {
    to_move = letter_at(moves.front().from) >= 'a' ? 1 : 0;
  }
  record.position = fmt::format("{} {}", rows_text(std::vector<int>(kRanks, kFiles), letter_at),
                                to_move == 0 ? 'w' : 'b');
}

void add_moves(std::span<const PointMove> moves, records::Record& record) {
  record.has_fixed_coordinates = true;
  for (const auto& [from, to] : moves) {
    if (!is_on_the_board(from) || !is_on_the_board(to)) {
      return record.reject(fmt::format("move {} is off the board", record.moves.size() + 1),
                           record.line);
    }
    record.add_move(
        fmt::format("{}{}{}{}", column_text(from.column), from.row, column_text(to.column), to.row),
        record.line);
  }
}

}  // namespace ludolab::xiangqi
