#include "ludolab/search/mcts/expansion.hpp"

#include <algorithm>
#include <functional>

#include "ludolab/search/mcts/visit_tables.hpp"
#include "ludolab/search/score.hpp"

namespace ludolab {
namespace {

std::span<RankedMove> moves_of_share(std::span<RankedMove> moves, RootShare share) {
  if (share.stride == 1) {
    return moves;
  }
  sort_best(moves, moves.size());
  std::size_t kept = 0;
  for (std::size_t index = share.first; index < moves.size(); index += share.stride) {
    moves[kept++] = moves[index];
  }
  return moves.first(kept);
}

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
    children[index].total = compressed_result(odds(ranks[index]));
    children[index].prior_code = VisitTables::prior_code_of(logit(ranks[index]) - std::log(sum));
  }
}

}  // namespace

void add_children(MctsTree& tree, MctsNode& node, const RankedMoves& ranked, std::uint32_t wanted,
                  RootShare share) {
  const auto own = &node == &tree.root() ? moves_of_share(ranked.moves, share) : ranked.moves;
  node.legal_moves = static_cast<std::uint32_t>(own.size());
  const std::uint32_t count = std::min(wanted, node.legal_moves);
  // Usually few of many moves are wanted, and then a heap is faster than `sort_best`.
  std::partial_sort(own.begin(), own.begin() + count, own.end(), std::greater());
  const auto fresh_ranks = own.subspan(node.children);
  const std::span<MctsNode> fresh = tree.grow(node, count);
  for (std::size_t index = 0; index < fresh.size(); ++index) {
    fresh[index].move = unranked<AnyMove>(fresh_ranks[index] ^ ranked.scramble);
  }
  if (ranked.temperature > 0) {
    set_priors(fresh, fresh_ranks, own, ranked.temperature);
  }
}

}  // namespace ludolab
