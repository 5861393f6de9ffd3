#pragma once

#include <cstddef>
#include <cstdint>

#include "ludolab/search/abdada.hpp"
#include "ludolab/search/alphabeta/endgame_solver.hpp"
#include "ludolab/search/alphabeta/history_tables.hpp"
#include "ludolab/search/alphabeta/selectivity.hpp"
#include "ludolab/search/alphabeta/transposition_table.hpp"

namespace ludolab {

enum class ChancePruning { kNone, kStar1, kStar2 };

struct MinimaxSettings {
  std::size_t width = SIZE_MAX;  ///< how many of a node's moves are searched deeper

  ChancePruning pruning = ChancePruning::kNone;
  bool quiescence = true;
  /// Best-reply search: between two of the searching seat's moves only one opponent moves, the one
  /// who can hurt most (Schadd and Winands, 2011).
  bool best_reply = false;
  /// The weight of the other seats' gains and losses since the root. Below 1, a seat still avoids
  /// being blocked, but gains less from blocking others.
  double rivalry = 1;
  bool eval_cache = false;
  bool fastest_first = false;
  Selectivity selectivity;
  TranspositionTable* table = nullptr;
  HistoryTables* history = nullptr;  ///< null without the history heuristic
  BusyMoves* busy_moves = nullptr;   ///< for ABDADA; null if only one thread searches
  EndgameSolver* solver = nullptr;   ///< this thread's, if `selectivity.solve` asks for one
};

struct MaxnSettings {
  std::size_t width;  ///< how many of a node's moves are searched deeper
  /// Until the game ends, a seat maximises its own strength rather than its lead over the others.
  /// In a race, seats that block each other can deadlock the game.
  bool own_strength_only;
};

}  // namespace ludolab
