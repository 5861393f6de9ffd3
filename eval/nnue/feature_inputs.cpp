#include "ludolab/eval/nnue/feature_inputs.hpp"

namespace ludolab {

FeatureInputs::FeatureInputs(const WeightLayout& features, InputLayout& inputs)
    : first_bit_(64 * inputs.words()),
      named_(std::min(features.named.size(), kMostNamed)),
      entries_(std::min(features.rows() - features.named.size(), kMostEntries)),
      bits_of_a_seat_(named_ * kBins + entries_) {
  const int seats = inputs.seats();
  const auto size = static_cast<int>(bits_of_a_seat_);
  inputs.add_bits(seats * size, [&](Seat seat, int bit) {
    return seats_between(seat, bit / size, seats) * size + bit % size;
  });
}

}  // namespace ludolab
