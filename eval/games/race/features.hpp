#pragma once

#include <optional>

#include "ludolab/eval/games/race/route_features.hpp"
#include "ludolab/eval/games/race/route_tables.hpp"
#include "ludolab/eval/games/race/swarm_features.hpp"
#include "ludolab/eval/games/race/swarm_tables.hpp"

namespace ludolab::race {

/// Picks the features that fit a race's rules. One type for both keeps the searches from being
/// compiled twice.
template <int kBits>
class Features {
 public:
  using State = typename Race<kBits>::State;

  static constexpr int kPhases = 5;

  explicit Features(const Race<kBits>& game) : usual_plies_(usual_plies(game.course().rules())) {
    if (const Rules& rules = game.course().rules(); is_a_swarm(rules)) {
      swarm_.emplace(game);
      swarm_tables_.emplace(game.course());
    } else {
      routes_.emplace(game);
      route_tables_.emplace(game.course());
    }
  }

  [[nodiscard]] std::span<const Feature> declared() const {
    return swarm_ ? swarm_->declared() : routes_->declared();
  }

  [[nodiscard]] std::span<const FeatureTable> tables() const {
    return swarm_ ? swarm_tables_->tables() : route_tables_->tables();
  }

  /// By the clock, not by the pieces: else a seat could change its weights by dawdling.
  [[nodiscard]] double progress(const State& state) const { return state.ply / usual_plies_; }

  template <class Add>
  void emit(const State& state, Seat seat, Add&& add) const {
    swarm_ ? swarm_->emit(state, seat, add) : routes_->emit(state, seat, add);
  }

  template <class Count>
  void look_up(const State& state, Seat seat, Count&& count) const {
    swarm_ ? swarm_tables_->look_up(state, seat, count)
           : route_tables_->look_up(state, seat, count);
  }

  [[nodiscard]] int prior(const State& state, typename Race<kBits>::Move move) const {
    return swarm_ ? swarm_->prior(state, move) : routes_->prior(state, move);
  }

 private:
  static bool is_a_swarm(const Rules& rules) {
    return rules.movements.size() == 1 && !rules.has_drops() &&
           std::ranges::all_of(rules.armies, [&](const Army& army) {
             return lies_round_its_tip(rules.grid, army);
           });
  }

  /// About how long a good game lasts, from the steps that the pieces would need.
  static double usual_plies(const Rules& rules) {
    double steps = 0;
    for (const Army& army : rules.armies) {
      const Point from = army.in_hand > 0 ? army.drop_cells.front() : army.start.back();
      steps += army.size() * rules.grid.steps_between(from, army.tip);
    }
    if (rules.arrivals_to_win) {
      return 0.15 * steps;
    }
    if (rules.movements.size() > 1) {
      return 0.9 * steps;
    }
    return (rules.movements.front().jump == Jump::kShort ? 0.3 : 0.2) * steps;
  }

  double usual_plies_;
  std::optional<SwarmFeatures<kBits>> swarm_;
  std::optional<SwarmTables<kBits>> swarm_tables_;
  std::optional<RouteFeatures<kBits>> routes_;
  std::optional<RouteTables<kBits>> route_tables_;
};

}  // namespace ludolab::race
