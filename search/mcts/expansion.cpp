#include "ludolab/search/mcts/expansion.hpp"

#include <algorithm>
#include <functional>

#include "ludolab/search/mcts/visit_tables.hpp"
#include "ludolab/search/score.hpp"

namespace ludolab {
namespace {

/// Sets PUCT's priors and first-play values. `ranks` belong to `children`; `all` has every move's
/// rank, the best first.
void set_priors(std::span<MctsNode> children, std::span<const RankedMove> ranks,
                std::span<const RankedMove> all, double temperature) {
  const auto odds = [](RankedMove rank) { return ScoreScale::to_log_odds(rank_in(rank)); };
  const auto logit = [&](RankedMove rank) {
    return (odds(rank) - odds(all.front())) / temperature;
  };
  double sum = 0;
  for (const RankedMove rank : all) {
    sum += std::exp(logit(rank));
  }
  for (std::size_t index = 0; index < children.size(); ++index) {
    children[index].total.store(compressed_result(odds(ranks[index])));
    children[index].prior_code = VisitTables::prior_code_of(logit(ranks[index]) - std::log(sum));
  }
}

}  // namespace

void add_children(MctsTree& tree, NodeAllocator& allocator, BlockLink& link,
                  const RankedMoves& ranked, std::uint32_t known, std::uint32_t wanted) {
  const std::span<RankedMove> moves = ranked.moves;
  const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(wanted, moves.size()));
  const std::span<MctsNode> block = allocator.allocate(count - known);
  if (block.empty()) {
    return;
  }
  // Usually few of many moves are wanted, and then a heap is faster than `sort_best`.
  std::partial_sort(moves.begin(), moves.begin() + count, moves.end(), std::greater());
  const auto ranks = moves.subspan(known);
  for (std::size_t index = 0; index < block.size(); ++index) {
    block[index].move = unranked<AnyMove>(ranks[index] ^ ranked.scramble);
  }
  if (ranked.temperature > 0) {
    set_priors(block, ranks, moves, ranked.temperature);
  }
  block.back().ends_block = true;
  if (count == moves.size()) {
    block.back().next_block.store(MctsNode::kNoMoreMoves);
  }
  std::uint32_t expected = MctsNode::kUnexpanded;
  if (!link.atomic().compare_exchange_strong(expected, tree.index_of(block.front()),
                                             std::memory_order_acq_rel)) {
    allocator.deallocate(block);
  }
}

MctsNode* find_or_add_set(MctsTree& tree, NodeAllocator& allocator, std::uint64_t key) {
  InformationSets& sets = tree.information_sets();
  if (const auto known = sets.find(key)) {
    return &tree[*known];
  }
  const std::span<MctsNode> fresh = allocator.allocate(1);
  return fresh.empty() ? nullptr : &tree[sets.insert(key, tree.index_of(fresh.front()))];
}

}  // namespace ludolab
