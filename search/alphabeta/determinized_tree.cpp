#include "ludolab/search/alphabeta/determinized_tree.hpp"

#include <cstdint>
#include <unordered_set>
#include <utility>

namespace ludolab {

DeterminizedTree::DeterminizedTree(const AnyGame& game, std::unique_ptr<SearchTree> tree,
                                   std::size_t most_samples)
    : game_(game), tree_(std::move(tree)), most_samples_(most_samples) {}

/// The samples all differ, so a view with few determinizations is likely to get each of them once.
void DeterminizedTree::begin(const Turn<AnyGame>& turn, Budget& budget) {
  constexpr std::size_t kDrawsForASample = 16;
  turn_ = &turn;
  budget_ = &budget;
  const AnyState view = game_.view(turn.state, game_.to_move(turn.state));
  std::unordered_set<std::uint64_t> hashes;
  samples_.clear();
  for (std::size_t draw = 0;
       draw < kDrawsForASample * most_samples_ && samples_.size() < most_samples_; ++draw) {
    if (const AnyState sample = game_.sample(view, turn.random);
        hashes.insert(game_.hash(sample)).second) {
      samples_.push_back(sample);
    }
  }
  begin_at(samples_.front());
  scale_ = tree_->scale();
}

void DeterminizedTree::begin_at(const AnyState& sample) {
  tree_->begin({sample, sample, {}, turn_->random, turn_->limits, turn_->stop, turn_->lines},
               *budget_);
}

Score DeterminizedTree::root_score(const AnyState& /*root*/, AnyMove move, Window /*window*/,
                                   int depth, std::size_t /*index*/) {
  double sum = 0;
  for (const AnyState& sample : samples_) {
    begin_at(sample);
    // A mean needs exact scores, so the window stays open.
    const Score score = tree_->root_score(sample, move, {}, depth, 0);
    if (budget_->exhausted()) {
      return 0;
    }
    sum += tree_->expected_result(move, score);
  }
  estimates_ = tree_->estimates();
  return scale_.from_log_odds(logit(sum / static_cast<double>(samples_.size())));
}

}  // namespace ludolab
