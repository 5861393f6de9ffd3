#pragma once

#include <optional>

#include "ludolab/eval/games/race/distance_features.hpp"
#include "ludolab/eval/games/race/distance_tables.hpp"
#include "ludolab/eval/games/race/inputs.hpp"
#include "ludolab/eval/games/race/route_features.hpp"
#include "ludolab/eval/games/race/route_tables.hpp"

namespace ludolab::race {

/// Whether all pieces move alike towards compact targets, as DistanceFeatures needs.
bool has_uniform_pieces(const Rules& rules);

/// Estimates the length of a well-played game from the steps that the pieces would need.
double usual_plies(const Rules& rules);

/// Labels a table of DistanceTables or RouteTables, as seat 0 sees it.
TableShape race_table_shape(const Rules& rules, const FeatureTable& table);

/// Picks the features that fit a race's rules. One type for both keeps the searches from being
/// compiled twice.
template <int kBits>
class Features {
 public:
  using State = typename Race<kBits>::State;
  using Inputs = race::Inputs<kBits>;

  static constexpr int kPhases = 5;

  [[gnu::cold]] explicit Features(const Race<kBits>& game)
      : rules_(game.compiled().rules()), usual_plies_(usual_plies(rules_)) {
    if (has_uniform_pieces(rules_)) {
      distances_.emplace(game);
      distance_tables_.emplace(game.compiled());
    } else {
      routes_.emplace(game);
      route_tables_.emplace(game.compiled());
    }
  }

  [[nodiscard]] std::span<const Feature> declared() const {
    return distances_ ? distances_->declared() : routes_->declared();
  }

  [[nodiscard]] std::span<const FeatureTable> tables() const {
    return distances_ ? distance_tables_->tables() : route_tables_->tables();
  }

  [[nodiscard]] TableShape shape_of(const FeatureTable& table) const {
    return race_table_shape(rules_, table);
  }

  [[nodiscard]] PhaseScale phase_scale() const {
    return {"plies", "the plies played", 0, usual_plies_};
  }

  /// Progress counts plies. If it measured the pieces' advance, a seat could choose its phase by
  /// stalling.
  [[nodiscard]] double progress(const State& state) const { return state.ply / usual_plies_; }

  template <class Add>
  void emit(const State& state, Seat seat, Add&& add) const {
    distances_ ? distances_->emit(state, seat, add) : routes_->emit(state, seat, add);
  }

  template <class Count>
  void look_up(const State& state, Seat seat, Count&& count) const {
    distances_ ? distance_tables_->look_up(state, seat, count)
               : route_tables_->look_up(state, seat, count);
  }

  [[nodiscard]] int prior(const State& state, Move move) const {
    return distances_ ? distances_->prior(state, move) : routes_->prior(state, move);
  }

 private:
  const Rules& rules_;
  double usual_plies_;
  std::optional<DistanceFeatures<kBits>> distances_;
  std::optional<DistanceTables<kBits>> distance_tables_;
  std::optional<RouteFeatures<kBits>> routes_;
  std::optional<RouteTables<kBits>> route_tables_;
};

}  // namespace ludolab::race
