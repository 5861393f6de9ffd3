#pragma once

#include <array>
#include <optional>
#include <span>

#include "ludolab/core/notation.hpp"
#include "ludolab/records/record.hpp"

// XQF and DhtmlXQ both give a position as the points of 32 pieces, and a move as two points.

namespace ludolab::xiangqi {

/// Each side has its back rank from one corner to the other, its cannons and its soldiers. Red is
/// first. A piece that is off the board has no point.
using PieceList = std::array<std::optional<Point>, 32>;

struct PointMove {
  Point from;
  Point to;
};

/// Sets a record's position. The side that makes the first move is to move, or else `to_move`.
void set_position(const PieceList& pieces, std::span<const PointMove> moves, Seat to_move,
                  records::Record& record);

void add_moves(std::span<const PointMove> moves, records::Record& record);

}  // namespace ludolab::xiangqi
