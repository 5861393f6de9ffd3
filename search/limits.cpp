#include "ludolab/search/limits.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace ludolab {
namespace {

constexpr std::int64_t kMaxNodes = 1'000'000'000'000;
constexpr std::int64_t kMaxPlayouts = 1'000'000'000;

/// Reading the clock costs as much as a fast node; a slow node takes some microseconds.
constexpr std::uint64_t kNodesBetweenChecks = 64;

}  // namespace

Limits Limits::from(const Options& options) {
  Limits limits;
  if (options.has("depth")) {
    limits.depth = static_cast<int>(options.integer("depth"));
  }
  if (options.has("nodes")) {
    limits.nodes = options.integer("nodes");
  }
  if (options.has("playouts")) {
    limits.playouts = options.integer("playouts");
  }
  if (options.has("time")) {
    limits.time = options.duration("time");
  }
  if (options.has("tc") && options.text("tc") != kNoClock) {
    limits.clocks.emplace_back(TimeControl::parse(options.text("tc")));
  }
  return limits;
}

std::optional<Seconds> Limits::search_time() const {
  return clocks.empty() ? time
                        : std::min(time.value_or(Seconds::max()), clocks.front().optimum_time());
}

Option depth_option() {
  return Option::integer("depth", {1, kMaxDepth}, {}, "decisions to look ahead");
}

Option nodes_option() {
  return Option::integer("nodes", {1, kMaxNodes}, {}, "positions to visit for a move");
}

Option playouts_option() {
  return Option::integer("playouts", {1, kMaxPlayouts}, {}, "simulations for a move");
}

Option time_option() { return Option::duration("time", "time for a move"); }

Budget::Budget(const Limits& limits, std::stop_token stop)
    : max_nodes_(limits.nodes.value_or(std::numeric_limits<std::uint64_t>::max())),
      stop_(std::move(stop)) {
  if (const auto time = limits.search_time()) {
    deadline_ = Time::now() + std::chrono::duration_cast<Time::duration>(*time);
  }
}

Budget Budget::share(std::uint64_t parts) const {
  Budget part = *this;
  part.max_nodes_ = (max_nodes_ - std::min(nodes_, max_nodes_)) / parts;
  part.nodes_ = 0;
  part.next_check_ = 0;
  return part;
}

bool Budget::check() {
  exhausted_ = exhausted_ || nodes_ >= max_nodes_ || stop_.stop_requested() ||
               (deadline_ && Time::now() >= *deadline_);
  if (!exhausted_) {
    next_check_ = std::min(nodes_ + kNodesBetweenChecks, max_nodes_);
  }
  return !exhausted_;
}

}  // namespace ludolab
