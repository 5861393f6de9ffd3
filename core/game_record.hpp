#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/game.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab {

inline constexpr std::string_view kPlyCapReason = "ply cap";
/// The reason of an imported game without a result. Such a game has no winners, but is not a draw.
inline constexpr std::string_view kUnfinishedReason = "unfinished";
/// The reason of an imported game whose komi gave it another winner than the board did.
inline constexpr std::string_view kKomiReason = "komi";

/// One game's place in a run.
struct Slot {
  std::int64_t index = 0;
  std::int64_t round = 0;     ///< a round's games share an opening and a stream of chance
  std::int64_t rotation = 0;  ///< in a rotation, each player at the table has each seat once
  std::vector<int> players;   ///< by seat
};

struct PlyRecord {
  std::string move;
  Seat mover = kChance;
  std::optional<double> score;  ///< the mover's own estimate of its result
  int depth = 0;
  std::uint64_t nodes = 0;
  std::int64_t microseconds = 0;
  std::map<std::string, std::uint32_t> visits;  ///< in self-play by MCTS, each move's simulations
  /// The principal variation, from `move` on and with spaces. Empty if it has no second move.
  std::string pv;
  std::string own_score;  ///< as `Choice::own_score`
};

/// A fact about an imported game, such as its `Event` or `Date`.
struct Tag {
  std::string name;
  std::string value;
};

/// A finished game, as it is logged.
struct GameRecord {
  Slot slot;
  std::uint64_t seed = 0;      ///< the agents' random streams derive from this
  std::string start_position;  ///< empty for the game's own start
  int opening_plies = 0;       ///< the first plies, which no agent chose
  std::vector<PlyRecord> plies;
  std::uint8_t winners = 0;
  std::optional<Seat> forfeit;  ///< the seat that lost by a fault
  std::string reason;
  std::string fault;  ///< what the forfeiting seat did, and its engine's last lines
  std::string final_position;
  std::vector<Tag> tags;  ///< in the order of their file; no name comes twice

  [[nodiscard]] int seats() const { return static_cast<int>(slot.players.size()); }
  [[nodiscard]] Outcome outcome() const { return {winners, reason}; }

  /// Whether its positions can be labelled with its result.
  [[nodiscard]] bool has_result_by_play() const {
    return !forfeit && reason != kUnfinishedReason && reason != kKomiReason;
  }

  /// Hashes the start position and all the moves, to find duplicate games.
  [[nodiscard]] std::uint64_t moves_hash() const { return first_moves_hash(plies.size()); }

  /// Hashes the start position and the first `count` moves.
  [[nodiscard]] std::uint64_t first_moves_hash(std::size_t count) const {
    std::uint64_t hash = hash_text(start_position);
    for (const PlyRecord& ply : std::span(plies).first(count)) {
      hash = combine(hash, hash_text(ply.move));
    }
    return hash;
  }

  /// Returns one field of every ply.
  template <class Field>
  [[nodiscard]] std::vector<Field> column(Field PlyRecord::*field) const {
    std::vector<Field> values;
    values.reserve(plies.size());
    for (const PlyRecord& ply : plies) {
      values.push_back(ply.*field);
    }
    return values;
  }
};

}  // namespace ludolab
