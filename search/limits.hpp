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
  /// None, or the mover's clock and perhaps those of the seats after it, in turn order.
  std::vector<Clock> clocks;
  Seconds margin = kDefaultMargin;  ///< by which the referee lets a clock or an engine overrun

  /// From the options of the same names, and `tc`.
  static Limits from(const Options& options);

  /// The lesser of `time` and what the clock allots.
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

  /// Counts nodes that were visited without asking, such as a playout's.
  void spend(std::uint64_t nodes) { nodes_ += nodes; }

  /// Whether `visit` has refused.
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
