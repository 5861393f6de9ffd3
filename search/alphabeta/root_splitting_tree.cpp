#include "ludolab/search/alphabeta/root_splitting_tree.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "ludolab/search/threads.hpp"

namespace ludolab {

/// All threads get the same random stream, so that they draw the same determinizations.
RootSplittingTree::Worker::Worker(const Turn<AnyGame>& shared, Budget whole)
    : random(shared.random),
      turn{shared.state,  shared.start, shared.history, random,
           shared.limits, shared.stop,  shared.lines},
      budget(std::move(whole)) {}

RootSplittingTree::RootSplittingTree(std::vector<std::unique_ptr<SearchTree>> trees)
    : trees_(std::move(trees)) {}

void RootSplittingTree::begin_game() {
  for (const auto& tree : trees_) {
    tree->begin_game();
  }
}

void RootSplittingTree::begin(const Turn<AnyGame>& turn, Budget& budget) {
  budget_ = &budget;
  results_.clear();
  workers_.clear();
  for (const auto& tree : trees_) {
    Worker& worker = workers_.emplace_back(turn, budget);
    tree->begin(worker.turn, worker.budget);
  }
  turn.random = workers_.front().random;
  scale_ = trees_.front()->scale();
}

void RootSplittingTree::begin_iteration(const AnyState& root, std::span<const AnyMove> moves,
                                        int depth) {
  // A search of one ply is over before a thread has started.
  const std::size_t threads = depth == 1 ? 1 : std::min(trees_.size(), moves.size());
  for (const AnyMove move : moves) {
    results_[move].score.reset();
  }
  std::atomic<std::size_t> next = 0;
  run_on_threads(static_cast<int>(threads), {}, [&](int thread, const std::stop_token& /*stop*/) {
    Budget& budget = workers_[thread].budget = budget_->share(threads);
    for (std::size_t index = next++; index < moves.size(); index = next++) {
      const Score score = trees_[thread]->root_score(root, moves[index], {}, depth, 0);
      if (budget.exhausted()) {
        break;
      }
      results_.at(moves[index]) = {score, trees_[thread].get()};
    }
    return false;
  });
  estimates_ = 0;
  for (std::size_t thread = 0; thread < trees_.size(); ++thread) {
    budget_->spend(thread < threads ? workers_[thread].budget.nodes() : 0);
    estimates_ += trees_[thread]->estimates();
  }
}

/// If a thread's share of the nodes ran out, its move gets what the others have left.
Score RootSplittingTree::root_score(const AnyState& root, AnyMove move, Window /*window*/,
                                    int depth, std::size_t /*index*/) {
  if (!results_.at(move).score) {
    begin_iteration(root, {&move, 1}, depth);
  }
  const std::optional<Score> score = results_.at(move).score;
  if (!score) {
    budget_->exhaust();
  }
  return score.value_or(0);
}

double RootSplittingTree::expected_result(AnyMove move, Score score) const {
  return results_.at(move).tree->expected_result(move, score);
}

std::vector<AnyMove> RootSplittingTree::variation(const AnyState& root, AnyMove move, int depth) {
  return results_.at(move).tree->variation(root, move, depth);
}

}  // namespace ludolab
