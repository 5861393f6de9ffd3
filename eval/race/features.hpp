#pragma once

#include <optional>

#include "ludolab/eval/race/route_features.hpp"
#include "ludolab/eval/race/swarm_features.hpp"

namespace ludolab::race {

/// Picks the features that fit a race's rules. One type for both keeps the searches from being
/// compiled twice.
template <int kBits>
class Features {
 public:
  using State = typename Race<kBits>::State;

  explicit Features(const Race<kBits>& game) {
    if (game.course().rules().movements.size() == 1) {
      swarm_.emplace(game);
    } else {
      routes_.emplace(game);
    }
  }

  [[nodiscard]] std::span<const Feature> declared() const {
    return swarm_ ? swarm_->declared() : routes_->declared();
  }

  template <class Add>
  void emit(const State& state, Seat seat, Add&& add) const {
    swarm_ ? swarm_->emit(state, seat, add) : routes_->emit(state, seat, add);
  }

  [[nodiscard]] int prior(const State& state, typename Race<kBits>::Move move) const {
    return swarm_ ? swarm_->prior(state, move) : routes_->prior(state, move);
  }

 private:
  std::optional<SwarmFeatures<kBits>> swarm_;
  std::optional<RouteFeatures<kBits>> routes_;
};

}  // namespace ludolab::race
