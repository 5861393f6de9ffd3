#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "ludolab/stats/ratings.hpp"

namespace ludolab {

/// Counts samples, and tells forced repeats from those that happened by chance.
///
/// An engine cannot be asked whether it is deterministic, so this is inferred from the games. As
/// long as the same players have always made the same moves from an opening, their rotations are
/// one cluster. Once two differ, play from that opening is random, and all its rotations are
/// independent.
class SampleCounter {
 public:
  /// The hashes that identify a rotation.
  struct Identity {
    /// The hash of the players and the opening. A rotation without one is independent of all
    /// others.
    std::optional<std::uint64_t> opening;
    std::uint64_t games = 0;  ///< the hash of the players, moves and results
    /// The hash of the games and their seeds, if another run may have played them with the same
    /// seed.
    std::optional<std::uint64_t> replay;
  };

  SampleCounter() = default;
  // A copy's clusters would point into the original's counts.
  SampleCounter(const SampleCounter&) = delete;
  SampleCounter& operator=(const SampleCounter&) = delete;
  SampleCounter(SampleCounter&&) = default;
  SampleCounter& operator=(SampleCounter&&) = default;
  ~SampleCounter() = default;

  /// Returns whether the sample is new evidence rather than a forced repeat.
  bool add(const Sample& sample, const Identity& identity);

  [[nodiscard]] const SampleCounts& counts() const { return counts_; }
  [[nodiscard]] const Frequency& total() const { return total_; }
  /// The samples that are not the first of their cluster.
  [[nodiscard]] std::int64_t forced_repeats() const { return forced_repeats_; }

 private:
  /// The rotations from one opening, for as long as they are all identical.
  struct Cluster {
    std::uint64_t games = 0;
    Frequency* seen = nullptr;  ///< null once they have differed
    std::uint32_t size = 0;
    std::uint32_t replays = 0;
    double squares_if_random = 0;
  };

  void count(Frequency& seen, const Frequency& change);

  SampleCounts counts_;
  Frequency total_;
  std::int64_t forced_repeats_ = 0;
  std::unordered_map<std::uint64_t, Cluster> clusters_;
  std::unordered_map<std::uint64_t, std::uint32_t> replays_;
};

}  // namespace ludolab
