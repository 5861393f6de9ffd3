#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "ludolab/stats/ratings.hpp"

namespace ludolab {

/// Counts samples, and tells repeats that had to happen from those that happened by chance.
///
/// Whether an agent is deterministic cannot be asked of an engine, so the games decide. As long as
/// the same players have always made the same moves from an opening, their rotations are one
/// cluster. Once two differ, play from there is random, and all of them are independent.
class SampleCounter {
 public:
  /// Hashes of a rotation.
  struct Identity {
    /// Of its players and its opening. Without one it is independent of all others.
    std::optional<std::uint64_t> opening;
    std::uint64_t games = 0;  ///< of its players, moves and results
    /// Of its games and their seeds, if it may have been played before with the same random
    /// numbers.
    std::optional<std::uint64_t> replay;
  };

  SampleCounter() = default;
  // A copy's clusters would point into the original's counts.
  SampleCounter(const SampleCounter&) = delete;
  SampleCounter& operator=(const SampleCounter&) = delete;
  SampleCounter(SampleCounter&&) = default;
  SampleCounter& operator=(SampleCounter&&) = default;
  ~SampleCounter() = default;

  /// Returns whether the sample is new evidence, rather than a repeat that had to happen.
  bool add(const Sample& sample, const Identity& identity);

  [[nodiscard]] const SampleCounts& counts() const { return counts_; }
  [[nodiscard]] const Frequency& total() const { return total_; }
  /// The samples that are not the first of their cluster.
  [[nodiscard]] std::int64_t forced_repeats() const { return forced_repeats_; }

 private:
  /// The rotations from one opening, while they are all alike.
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
