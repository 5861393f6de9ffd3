#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "ludolab/search/alphabeta/search_tree.hpp"

namespace ludolab {

/// Perfect-information Monte Carlo (PIMC): a root move's expected result is the mean of those that
/// another tree finds in several determinizations of the mover's view.
class DeterminizedTree final : public SearchTree {
 public:
  DeterminizedTree(const AnyGame& game, std::unique_ptr<SearchTree> tree, std::size_t most_samples);

  void begin_game() override { tree_->begin_game(); }
  void begin(const Turn<AnyGame>& turn, Budget& budget) override;
  Score root_score(const AnyState& root, AnyMove move, Window window, int depth,
                   std::size_t index) override;
  /// Each determinization has its own line, and only the first move is common to them.
  std::vector<AnyMove> variation(const AnyState& /*root*/, AnyMove move, int /*depth*/) override {
    return {move};
  }
  [[nodiscard]] bool is_paranoid() const override { return false; }

 private:
  void begin_at(const AnyState& sample);

  const AnyGame& game_;
  std::unique_ptr<SearchTree> tree_;
  std::size_t most_samples_;
  std::vector<AnyState> samples_;
  const Turn<AnyGame>* turn_ = nullptr;
};

}  // namespace ludolab
