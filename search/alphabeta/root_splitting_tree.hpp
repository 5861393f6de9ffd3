#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "ludolab/search/alphabeta/search_tree.hpp"

namespace ludolab {

/// Root splitting: threads take the root's moves in turn, each with a tree of its own. It suits a
/// search that ignores windows, as max-n does, since no move's search then needs another's result.
class RootSplittingTree final : public SearchTree {
 public:
  explicit RootSplittingTree(std::vector<std::unique_ptr<SearchTree>> trees);

  void begin_game() override;
  void begin(const Turn<AnyGame>& turn, Budget& budget) override;
  void begin_iteration(const AnyState& root, std::span<const AnyMove> moves, int depth) override;

  Score root_score(const AnyState& root, AnyMove move, Window window, int depth,
                   std::size_t index) override;
  [[nodiscard]] double expected_result(AnyMove move, Score score) const override;
  std::vector<AnyMove> variation(const AnyState& root, AnyMove move, int depth) override;
  [[nodiscard]] bool is_paranoid() const override { return trees_.front()->is_paranoid(); }

 private:
  struct Result {
    std::optional<Score> score;  ///< nothing if the limits ended its search
    SearchTree* tree = nullptr;
  };

  /// What one thread's tree refers to during a turn.
  struct alignas(128) Worker {
    Worker(const Turn<AnyGame>& shared, Budget whole);

    Random random;
    Turn<AnyGame> turn;
    Budget budget;
  };

  std::vector<std::unique_ptr<SearchTree>> trees_;
  std::deque<Worker> workers_;
  std::unordered_map<AnyMove, Result> results_;
};

}  // namespace ludolab
