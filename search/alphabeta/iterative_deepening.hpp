#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "ludolab/search/abdada.hpp"
#include "ludolab/search/alphabeta/search_tree.hpp"

namespace ludolab {

struct RootSettings {
  std::size_t width = SIZE_MAX;  ///< how many root moves are searched beyond depth 1
  /// A move's penalty, in log-odds, for each earlier occurrence of the layout that it gives the
  /// seat's pieces.
  double repetition_penalty = 0;
  /// Half the width of the first aspiration window, in log-odds; 0 searches with a full window.
  double aspiration = 0;
  BusyMoves* busy_moves = nullptr;  ///< for ABDADA; null if only one thread searches
};

/// Iterative deepening: searches one decision deeper each time, until a limit or a proof ends the
/// search. It keeps the root moves sorted, and finds exact scores for as many as the turn asks for
/// (multi-PV).
class alignas(128) IterativeDeepening {
 public:
  IterativeDeepening(const AnyGame& game, const AnyEvaluator& evaluator,
                     const RootSettings& settings, std::unique_ptr<SearchTree> tree);

  void begin_game() { tree_->begin_game(); }
  Choice<AnyMove> choose(const Turn<AnyGame>& turn);

 private:
  struct RootMove {
    AnyMove move;
    Score score;        ///< less the penalty, unless it is proven
    Score penalty = 0;  ///< for repeating a layout
  };

  void list_root_moves(const Turn<AnyGame>& turn);
  void count_past_layouts(const Turn<AnyGame>& turn);
  std::size_t search_root(const AnyState& state, int depth, std::size_t multi_pv,
                          std::size_t move_count, const Budget& budget);
  Score aspiration_search(const AnyState& state, const RootMove& root, int depth,
                          const Budget& budget);
  [[nodiscard]] bool are_proven(std::size_t count) const;
  [[nodiscard]] bool is_proof(Score score, bool complete) const;
  Choice<AnyMove> report(const Turn<AnyGame>& turn, int depth, std::size_t multi_pv,
                         bool searched_all, bool complete);

  const AnyGame& game_;
  const AnyEvaluator& evaluator_;
  RootSettings settings_;
  MoveStack<AnyGame> moves_;
  std::unique_ptr<SearchTree> tree_;
  std::vector<RootMove> roots_;
  std::vector<AnyMove> order_;  ///< the moves of the current iteration, as it began
  std::unordered_map<std::uint64_t, int> past_layouts_;
  std::size_t counted_plies_ = 0;
  AnyState counted_state_;
};

}  // namespace ludolab
