#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ludolab/rl/positions.hpp"
#include "ludolab/rl/search/tree.hpp"

namespace ludolab::rl {

/// The leaves at which a batch of searches has paused.
class Leaves {
 public:
  Leaves(std::span<Tree* const> trees, int threads) : trees_(trees), threads_(threads) {}

  [[nodiscard]] std::size_t size() const { return trees_.size(); }

  // In these arrays each leaf has a row.

  void observe(std::span<float> observations) const;
  /// A row of `values` has each seat's expected share, beginning with that of the leaf's mover.
  void back_up(std::span<const float> logits, std::span<const float> values) const;

 private:
  std::span<Tree* const> trees_;
  int threads_;
};

/// Observes the leaves, and backs up its predictions for them.
using Network = std::function<void(const Leaves&)>;

struct SelfPlaySettings {
  std::size_t games = 1;
  int max_plies = 0;
  int opening_plies = 0;  ///< each game begins with from 0 to this many random plies
};

/// Runs many searches at once, so that a network evaluates one leaf of each in a single call.
/// A search's result depends on the seed and its own index, and not on the batch or the threads.
struct BatchedSearch {
  const Encoding& encoding;
  Network network;
  SearchSettings settings;
  std::size_t batch_size = 1;
  int threads = 1;
  std::uint64_t seed = 0;

  /// Searches each position, in which a seat must be to move. All stop after `seconds`.
  [[nodiscard]] std::vector<SearchResult> search(std::span<const Line> lines,
                                                 std::optional<double> seconds = {}) const;

  /// Plays whole games, and returns the positions in which a seat had more than one move.
  [[nodiscard]] Positions self_play(const SelfPlaySettings& play) const;
};

}  // namespace ludolab::rl
