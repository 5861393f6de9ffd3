#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "ludolab/core/options.hpp"
#include "ludolab/search/clock.hpp"

namespace ludolab {

inline constexpr int kMaxDepth = 100;
inline constexpr Seconds kDefaultMargin = std::chrono::milliseconds(200);

/// How long one move may be searched. The first limit to be reached ends the search.
struct Limits {
  std::optional<int> depth;               ///< decisions, not chance plies
  std::optional<std::uint64_t> nodes;     ///< positions visited
  std::optional<std::uint64_t> playouts;  ///< simulations
  std::optional<Seconds> time;
  /// Empty without a time control. Otherwise the mover's clock, optionally followed by those of the
  /// other seats in turn order.
  std::vector<Clock> clocks;
  Seconds margin = kDefaultMargin;  ///< the overrun that the referee tolerates

  /// Reads the options `depth`, `nodes`, `playouts`, `time` and `tc`.
  static Limits from(const Options& options);

  /// The lesser of `time` and the clock's optimum time.
  [[nodiscard]] std::optional<Seconds> search_time() const;
  [[nodiscard]] bool any() const { return depth || nodes || playouts || time || !clocks.empty(); }
};

// A search declares the limits that it honours as these options.
Option depth_option();
Option nodes_option();
Option playouts_option();
Option time_option();

/// Counts a search's nodes, and says when the node limit, the time or a stop request ends it.
class Budget {
 public:
  Budget(const Limits& limits, std::stop_token stop);

  /// Counts one more node, unless the search must end.
  [[nodiscard]] bool visit() {
    if (nodes_ >= next_check_ && !check()) {
      return false;
    }
    ++nodes_;
    return true;
  }

  /// Counts nodes without checking the limits, as for a playout.
  void spend(std::uint64_t nodes) { nodes_ += nodes; }

  /// A budget with the same deadline, and one of so many equal parts of the nodes that are left.
  [[nodiscard]] Budget share(std::uint64_t parts) const;
  void exhaust() {
    exhausted_ = true;
    next_check_ = 0;
  }

  /// Whether the search must end, as `visit` has found.
  [[nodiscard]] bool exhausted() const { return exhausted_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  using Time = std::chrono::steady_clock;

  bool check();

  std::uint64_t nodes_ = 0;
  std::uint64_t next_check_ = 0;
  std::uint64_t max_nodes_;
  std::optional<Time::time_point> deadline_;
  std::stop_token stop_;
  bool exhausted_ = false;
};

}  // namespace ludolab
