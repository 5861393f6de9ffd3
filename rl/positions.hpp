#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/core/game_record.hpp"
#include "ludolab/rl/encoding.hpp"

namespace ludolab::rl {

/// Writes a value for each seat, beginning with the mover's and going on in turn order.
void write_from_mover(const SeatValues& by_seat, Seat mover, std::span<float> row);

/// A position in which a seat chose a move.
struct Decision {
  const AnyState& state;
  std::int64_t game;
  std::size_t ply;
  int action;
  std::span<const int> legal_actions;
  std::span<const float> policy;  ///< by legal action
  SeatValues values;              ///< by seat, as the search estimated them
};

/// Training data, as arrays with a row for each position. A row of `values` or `results` has a
/// share of the point for each seat, beginning with the mover's.
struct Positions {
  std::vector<float> observations;
  std::vector<std::int32_t> to_move;
  std::vector<std::int32_t> actions;
  std::vector<std::int64_t> games;
  std::vector<std::int32_t> plies;
  std::vector<float> values;
  std::vector<float> results;

  // Few of a game's actions are legal at once, so these list only those, position by position.
  std::vector<std::int32_t> legal_counts;
  std::vector<std::int32_t> legal_actions;
  std::vector<float> legal_policies;

  void add(const Encoding& encoding, const Decision& decision);
  /// Gives this result to the positions that have none yet.
  void add_results(const Encoding& encoding, const SeatValues& shares);
  void append(const Positions& more);

  /// Adds the positions of a logged game whose moves an agent chose, as game number `game`. The
  /// policy is the search's visits if the log has them, and else the move. What is unknown is NaN.
  void add_logged_game(const Encoding& encoding, const GameRecord& record, std::int64_t game,
                       bool has_random_moves);
};

}  // namespace ludolab::rl
