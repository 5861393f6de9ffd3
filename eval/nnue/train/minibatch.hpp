#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/eval/any_features.hpp"

namespace ludolab {

/// Positions as a network's trainer reads them. A position has one view for each seat, in a row.
class Minibatch {
 public:
  struct View {
    float target;
    float progress;
    int head;
    std::uint32_t inputs_end;
    std::uint32_t features_end;
  };

  /// A row of the linear weights, and what it is multiplied by.
  struct FeatureValue {
    std::uint32_t row;
    float value;
  };

  /// `linear_rows` is the number of rows in the linear part, which may be 0.
  Minibatch(const AnyFeatures& features, std::size_t linear_rows);

  /// Adds the position's image under one of the symmetries.
  void add(const AnyState& state, const SeatValues& targets, std::size_t symmetry);
  void append(const Minibatch& other);
  void clear();

  [[nodiscard]] int seats() const { return layout_->seats(); }
  [[nodiscard]] std::size_t positions() const { return views_.size() / seats(); }
  [[nodiscard]] std::span<const View> views() const { return views_; }

  [[nodiscard]] std::span<const std::uint32_t> inputs(std::size_t view) const {
    return part_of(inputs_, view, &View::inputs_end);
  }
  [[nodiscard]] std::span<const FeatureValue> features(std::size_t view) const {
    return part_of(values_, view, &View::features_end);
  }

 private:
  template <class Item>
  [[nodiscard]] std::span<const Item> part_of(const std::vector<Item>& items, std::size_t view,
                                              std::uint32_t View::*end) const {
    return {items.data() + (view == 0 ? 0 : views_[view - 1].*end),
            items.data() + views_[view].*end};
  }

  void add_features(const AnyState& state, Seat seat);

  const AnyFeatures* features_;
  const InputLayout* layout_;
  std::size_t linear_rows_;
  std::vector<View> views_;
  std::vector<std::uint32_t> inputs_;
  std::vector<FeatureValue> values_;
  // These three are scratch space.
  std::vector<std::uint64_t> bits_;
  std::vector<double> named_;
  std::vector<EntryCount> entries_;
};

}  // namespace ludolab
