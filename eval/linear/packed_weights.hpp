#pragma once

#include <concepts>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "ludolab/core/game.hpp"
#include "ludolab/eval/weights.hpp"

namespace ludolab {

/// Optional: `F::Packed` rearranges full weights for the speed of one game. Its `value` is that of
/// a LinearEvaluator, up to rounding, for the weights that it `suits`.
template <class F, class G>
concept PacksWeights = requires(const typename F::Packed& packed, const StateOf<G>& state) {
  requires std::constructible_from<typename F::Packed, std::span<const double>>;
  { F::Packed::suits(std::span<const double>()) } -> std::same_as<bool>;
  { packed.value(state) } -> std::same_as<SeatValues>;
};

/// Packs weights only once, however many evaluators use them. Returns null if they do not suit.
template <class Packed>
[[gnu::cold]] std::shared_ptr<const Packed> shared_packing(const SharedWeights& weights) {
  struct Entry {
    std::weak_ptr<const Weights> weights;
    std::shared_ptr<const Packed> packed;
  };
  static std::mutex mutex;
  static std::vector<Entry> entries;
  const std::scoped_lock lock(mutex);
  std::erase_if(entries, [](const Entry& entry) { return entry.weights.expired(); });
  for (const Entry& entry : entries) {
    if (entry.weights.lock() == weights) {
      return entry.packed;
    }
  }
  const bool suits = Packed::suits(weights->values);
  entries.push_back({weights, suits ? std::make_shared<const Packed>(weights->values) : nullptr});
  return entries.back().packed;
}

}  // namespace ludolab
