#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/core/line.hpp"
#include "ludolab/rl/encoding.hpp"
#include "ludolab/rl/search/gumbel.hpp"
#include "ludolab/rl/search/node.hpp"
#include "ludolab/rl/search/settings.hpp"
#include "ludolab/search/clock.hpp"

namespace ludolab::rl {

using Deadline = std::optional<std::chrono::time_point<std::chrono::steady_clock, Seconds>>;

/// What a search found. The vectors have an entry for each legal move.
struct SearchResult {
  Seat mover = 0;
  LegalMove chosen{};
  SeatValues values{};  ///< by seat, its expected share of the point
  std::vector<int> actions;
  std::vector<float> policy;  ///< the training target
  std::vector<std::uint32_t> visits;
};

/// A Monte Carlo tree search that pauses at each leaf, until it is given the network's prediction.
/// Every seat maximises its own share, as in max-n. In a game with secrets it searches one
/// determinization of the mover's view.
class Tree {
 public:
  /// Both arguments must outlive the tree.
  Tree(const Encoding& encoding, const SearchSettings& settings)
      : encoding_(&encoding), settings_(&settings) {}

  /// Begins a search, whose first leaf is the root. A seat must be to move. A deadline ends the
  /// search early, once it has made a simulation.
  void start(const Line& line, std::uint64_t seed, Deadline deadline = {});

  [[nodiscard]] bool has_leaf() const { return has_leaf_; }
  void observe_leaf(std::span<float> observation) const;
  /// Expands the leaf, backs its values up, and goes on to the next leaf if simulations are left.
  /// `values` begin with that of the leaf's mover. Throws an InputError for a wrong number.
  void back_up(std::span<const float> logits, std::span<const float> values);

  [[nodiscard]] SearchResult result();

 private:
  struct Step {
    std::uint32_t node;
    std::uint32_t edge;
  };

  std::span<Edge> edges_of(const Node& node) {
    return std::span(edges_).subspan(node.first_edge, node.edges);
  }
  [[nodiscard]] bool is_finished() const;
  void descend();
  [[nodiscard]] std::size_t select(Node& node);
  [[nodiscard]] std::size_t sample_outcome(std::uint32_t node_index);
  void prepare_root();
  void add_node();
  void add_edges(Node& node);
  void add_values(const SeatValues& values);

  const Encoding* encoding_;
  const SearchSettings* settings_;
  Random random_{0};
  std::uint64_t seed_ = 0;
  Deadline deadline_;
  bool has_leaf_ = false;
  bool samples_move_ = false;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<Step> path_;
  std::vector<SeatValues> root_sums_;  ///< by visited edge of the root
  gumbel::SequentialHalving halving_;
  History<AnyGame> history_;
  AnyState state_;  ///< at the end of the path
  AnyState root_;
};

}  // namespace ludolab::rl
