#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/eval/any_features.hpp"

namespace ludolab {

/// A shard of training data: the features of some positions, and their target results. A large data
/// set has many shards, so that threads can fill and read them in parallel.
class TrainingSet {
 public:
  /// A set for `plain` weights stores neither table entries nor progress.
  TrainingSet(const AnyFeatures& features, int seats, bool plain);

  /// Consecutive positions that are correlated, such as those of one game. A cluster may go on in
  /// the next shard, under the same id.
  struct Cluster {
    std::int64_t id;
    std::size_t end;  ///< one past its last position
  };

  /// The targets add up to 1.
  void add(const AnyState& state, const SeatValues& targets);
  /// Makes a cluster of the positions that are in none yet. Only standard errors need clusters.
  void end_cluster(std::int64_t id) { clusters_.push_back({id, positions()}); }
  void shrink_to_fit();

  /// A set of the same kind without positions.
  [[nodiscard]] TrainingSet blank() const { return {*features_, seats_, plain_}; }
  /// Copies a position of a set of the same kind.
  void add_copy(const TrainingSet& other, std::size_t position);

  [[nodiscard]] int seats() const { return seats_; }
  [[nodiscard]] std::size_t named() const { return named_; }
  [[nodiscard]] std::span<const EntryCount> all_entries() const { return entries_; }
  [[nodiscard]] std::span<const Cluster> clusters() const { return clusters_; }
  [[nodiscard]] std::size_t positions() const { return progress_.size(); }
  [[nodiscard]] double progress(std::size_t position) const { return progress_[position]; }

  [[nodiscard]] std::span<const float> targets(std::size_t position) const {
    return std::span(targets_).subspan(position * seats_, seats_);
  }

  /// Returns the features of a seat from 1 less those of seat 0, since only differences between
  /// strengths matter.
  [[nodiscard]] std::span<const float> leads(std::size_t position, Seat seat) const {
    return std::span(leads_).subspan((position * (seats_ - 1) + seat - 1) * named_, named_);
  }

  [[nodiscard]] std::span<const EntryCount> entries(std::size_t position, Seat seat) const {
    const std::size_t list = position * seats_ + seat;
    return std::span(entries_).subspan(starts_[list], starts_[list + 1] - starts_[list]);
  }

 private:
  const AnyFeatures* features_;
  int seats_;
  bool plain_;
  std::size_t named_;
  std::vector<float> progress_;
  std::vector<float> targets_;
  std::vector<float> leads_;
  std::vector<EntryCount> entries_;
  std::vector<std::uint32_t> starts_ = {0};
  std::vector<Cluster> clusters_;
  std::vector<double> difference_;
};

/// The shards of one data set, which must outlive the list.
using TrainingSets = std::vector<const TrainingSet*>;

std::size_t count_positions(const TrainingSets& sets);

}  // namespace ludolab
