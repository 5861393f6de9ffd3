#include "ludolab/eval/nnue/train/minibatch.hpp"

#include <algorithm>

#include "ludolab/eval/nnue/network.hpp"

namespace ludolab {

Minibatch::Minibatch(const AnyFeatures& features, std::size_t linear_rows)
    : features_(&features),
      layout_(&features.input_layout()),
      linear_rows_(linear_rows),
      bits_(layout_->words()),
      named_(features.declared().size()) {}

void Minibatch::add(const AnyState& state, const SeatValues& targets, std::size_t symmetry) {
  std::ranges::fill(bits_, 0);
  const Seat turn = features_->write_inputs(state, InputBits(bits_));
  const auto progress = static_cast<float>(features_->progress(state));
  for (Seat seat = 0; seat < seats(); ++seat) {
    layout_->append_inputs(bits_, seat, symmetry, inputs_);
    if (linear_rows_ > 0) {
      add_features(state, seat);
    }
    views_.push_back({static_cast<float>(targets[seat]), progress, head_of(seat, turn, seats()),
                      static_cast<std::uint32_t>(inputs_.size()),
                      static_cast<std::uint32_t>(values_.size())});
  }
}

void Minibatch::add_features(const AnyState& state, Seat seat) {
  std::ranges::fill(named_, 0);
  features_->accumulate(state, seat, 1, named_);
  const auto named = static_cast<std::uint32_t>(named_.size());
  for (std::uint32_t row = 0; row < named; ++row) {
    values_.push_back({row, static_cast<float>(named_[row])});
  }
  if (linear_rows_ > named) {
    entries_.clear();
    features_->append_entries(state, seat, entries_);
    for (const EntryCount count : entries_) {
      values_.push_back({named + count.entry, static_cast<float>(count.times)});
    }
  }
}

void Minibatch::append(const Minibatch& other) {
  for (View view : other.views_) {
    view.inputs_end += inputs_.size();
    view.features_end += values_.size();
    views_.push_back(view);
  }
  inputs_.insert(inputs_.end(), other.inputs_.begin(), other.inputs_.end());
  values_.insert(values_.end(), other.values_.begin(), other.values_.end());
}

void Minibatch::clear() {
  views_.clear();
  inputs_.clear();
  values_.clear();
}

}  // namespace ludolab
