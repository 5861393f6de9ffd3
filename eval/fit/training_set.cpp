#include "ludolab/eval/fit/training_set.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace ludolab {

TrainingSet::TrainingSet(const AnyFeatures& features, int seats, bool plain)
    : features_(&features),
      seats_(seats),
      plain_(plain),
      named_(features.declared().size()),
      difference_(named_) {}

void TrainingSet::add(const AnyState& state, const SeatValues& targets) {
  constexpr double kRoundingError = 1e-9;
  progress_.push_back(plain_ ? 0 : static_cast<float>(features_->progress(state)));
  for (Seat seat = 0; seat < seats_; ++seat) {
    targets_.push_back(static_cast<float>(targets[seat]));
    if (!plain_) {
      features_->append_entries(state, seat, entries_);
    }
    starts_.push_back(entries_.size());
  }
  for (Seat seat = 1; seat < seats_; ++seat) {
    features_->accumulate(state, seat, 1, difference_);
    features_->accumulate(state, 0, -1, difference_);
    for (double& lead : difference_) {
      leads_.push_back(std::abs(lead) > kRoundingError ? static_cast<float>(lead) : 0);
      lead = 0;
    }
  }
}

void TrainingSet::add_copy(const TrainingSet& other, std::size_t position) {
  progress_.push_back(other.progress_[position]);
  std::ranges::copy(other.targets(position), std::back_inserter(targets_));
  for (Seat seat = 0; seat < seats_; ++seat) {
    std::ranges::copy(other.entries(position, seat), std::back_inserter(entries_));
    starts_.push_back(entries_.size());
    if (seat > 0) {
      std::ranges::copy(other.leads(position, seat), std::back_inserter(leads_));
    }
  }
}

void TrainingSet::shrink_to_fit() {
  progress_.shrink_to_fit();
  targets_.shrink_to_fit();
  leads_.shrink_to_fit();
  entries_.shrink_to_fit();
  starts_.shrink_to_fit();
}

std::size_t count_positions(const TrainingSets& sets) {
  std::size_t count = 0;
  for (const TrainingSet* set : sets) {
    count += set->positions();
  }
  return count;
}

}  // namespace ludolab
