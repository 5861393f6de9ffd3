#include "ludolab/eval/training_set.hpp"

#include <cmath>
#include <utility>

namespace ludolab {

TrainingSet::TrainingSet(const AnyFeatures& features, int seats)
    : features_(&features), seats_(seats), difference_(features.declared().size()) {}

void TrainingSet::add(const AnyState& state, const Outcome& outcome) {
  constexpr double kRoundingError = 1e-9;
  for (Seat seat = 1; seat < seats_; ++seat) {
    features_->accumulate(state, seat, 1, difference_);
    features_->accumulate(state, 0, -1, difference_);
    for (std::uint32_t feature = 0; feature < difference_.size(); ++feature) {
      if (const double value = std::exchange(difference_[feature], 0);
          std::abs(value) > kRoundingError) {
        terms_.push_back({feature, static_cast<float>(value)});
      }
    }
    row_starts_.push_back(terms_.size());
  }
  winners_.push_back(outcome.winners);
}

}  // namespace ludolab
