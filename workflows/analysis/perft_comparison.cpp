#include "ludolab/workflows/analysis/perft_comparison.hpp"

#include <map>

#include "ludolab/search/parallel_perft.hpp"

namespace ludolab {
namespace {

PerftComparison compare_at(const Line& line, int depth, PerftEngine& engine, int threads) {
  const AnyGame& game = line.game();
  PerftDifference here{line, depth};
  std::map<AnyMove, std::uint64_t> counts;
  for (const auto& [text, nodes] : engine.divide(line, depth)) {
    const std::optional<AnyMove> move = game.parse_move(line.state(), text);
    here.engine_nodes += nodes;
    // Some engines list the pseudo-legal moves that they reject, with a count of 0.
    if (nodes == 0 && (!move || depth == 1)) {
      continue;
    }
    if (!move) {
      here.extra.push_back(text);
    } else if (!counts.emplace(*move, nodes).second) {
      here.extra.push_back(here.repeated.emplace_back(game.move_text(*move)));
    }
  }
  std::optional<AnyMove> miscounted;
  MoveStack stack(game);
  for (const AnyMove move : stack.legal(line.state())) {
    const std::uint64_t nodes = parallel_perft(game, after(game, line.state(), move), depth - 1,
                                               LastPly::kCounted, threads);
    here.nodes += nodes;
    // An engine may leave out a move that counts 0, so only depth 1 shows that it lacks one.
    if (!counts.contains(move) && depth == 1) {
      here.missing.push_back(game.move_text(move));
    } else if (counts[move] != nodes && !miscounted) {
      miscounted = move;
    }
  }
  if (!here.missing.empty() || !here.extra.empty() || (miscounted && depth == 1)) {
    return {depth, here.nodes, here};
  }
  if (!miscounted) {
    return {depth, here.nodes};
  }
  Line next = line;
  next.play(*miscounted);
  return {depth, here.nodes,
          compare_at(next, depth - 1, engine, threads).difference.value_or(here)};
}

}  // namespace

PerftComparison compare_perft(const Line& root, int depth, PerftEngine& engine, int threads) {
  PerftComparison comparison;
  while (comparison.depth < depth && !comparison.difference) {
    comparison = compare_at(root, comparison.depth + 1, engine, threads);
  }
  return comparison;
}

}  // namespace ludolab
