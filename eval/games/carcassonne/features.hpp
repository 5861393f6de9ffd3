#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/core/games/carcassonne/finale.hpp"
#include "ludolab/eval/features.hpp"

namespace ludolab::carcassonne {

/// The features use only graph distances, so that weights carry over to any map.
class Features {
  using State = Finale::State;
  /// Steps to each place, up to kFar.
  using Distances = std::array<std::uint8_t, kMostPlaces>;
  static constexpr int kFar = 15;

  static constexpr auto kFeatures = std::to_array<Feature>({
      {"score", 0.5, "the score of its safe plebs and their colours"},
      {"carried", 0.35, "plebs in the trains of its meeples in play"},
      {"new_colours", 0.2, "colours that it carries and has not yet saved"},
      {"meeples", 0.4, "its meeples in play"},
      {"nearness", 0.3, "for each pleb that it would reach first, 1 / (1 + steps)"},
      {"way_home", -0.02, "for each pleb that it carries, the steps to a free city"},
      {"lateness", -0.35, "plebs that it carries, times the share of its moves that they need"},
      {"prey", 0.2, "when to move, 1 plus the longest enemy train that it can beat at once"},
      {"to_move", 0.1, "1 for the seat to move"},
  });

  static constexpr int kSteps = 6;
  static constexpr int kTrains = 5;
  static constexpr auto kTables = std::to_array<FeatureTable>({
      {"plebs", 2 * kSteps* kSteps, "each pleb by both seats' steps to it, and by the turn"},
      {"trains", kTrains* kSteps, "each train by its length and its steps to a free city"},
      {"lead", kMostMeeples * 7, "by its meeples in play, and its lead from -3 to 3"},
  });

  static consteval std::size_t start(std::string_view name) { return start_of(kTables, name); }
  static consteval std::size_t id(std::string_view name) { return index_of(kFeatures, name); }

 public:
  static constexpr int kPhases = 3;

  explicit Features(const Finale& game) : game_(game) {
    for (int place = 0; place < std::ssize(game.map().places()); ++place) {
      distances_.push_back(distances_from(game.map(), place));
    }
  }

  static std::span<const Feature> declared() { return kFeatures; }

  /// One position's features. The distances are found once for both seats.
  class OfPosition {
   public:
    OfPosition(const Features& features, const State& state)
        : features_(features),
          mover_(features.game_.to_move(state)),
          saved_{state.saved(0), state.saved(1)},
          home_(features.steps_from(state.free_cities)),
          reach_{features.reach_of(state, 0), features.reach_of(state, 1)} {
      state.all_plebs().for_each([&](int place) {
        steps_to_plebs_[plebs_++] = {reach_[0][place], reach_[1][place]};
      });
    }

    template <class Add>
    void emit(const State& state, Seat seat, Add&& add) const {
      const bool is_to_move = mover_ == seat;
      const Train saved = saved_[seat];
      Train held = saved;
      int meeples = 0;
      int way_home = 0;
      int all_steps_home = 0;
      for_each_in_play(state, seat, [&](const Meeple& meeple) {
        held += meeple.train;
        ++meeples;
        way_home += meeple.train.length() * home_[meeple.place];
        all_steps_home += meeple.train.length() > 0 ? home_[meeple.place] : 0;
      });
      const int carried = held.length() - saved.length();
      const double moves_left = (features_.game_.last_ply() - state.ply + 1) / 2.0;
      double nearness = 0;
      for (const auto& steps : std::span(steps_to_plebs_).first(plebs_)) {
        const bool is_first = steps[seat] < steps[1 - seat] + (is_to_move ? 1 : 0);
        nearness += kNearness[is_first ? 1 + steps[seat] : 0];
      }
      add(id("score"), saved.score());
      add(id("carried"), carried);
      add(id("new_colours"), held.colours() - saved.colours());
      add(id("meeples"), meeples);
      add(id("nearness"), nearness);
      add(id("way_home"), way_home);
      add(id("lateness"), carried * std::min(all_steps_home / moves_left, 1.0));
      add(id("prey"), is_to_move ? features_.best_prey(state, seat, reach_[seat]) : 0);
      add(id("to_move"), is_to_move ? 1 : 0);
    }

    template <class Count>
    void look_up(const State& state, Seat seat, Count&& count) const {
      const auto index = [](int steps) { return std::clamp(steps, 1, kSteps) - 1; };
      const int turn = mover_ == seat ? kSteps : 0;
      for (const auto& steps : std::span(steps_to_plebs_).first(plebs_)) {
        count(start("plebs") + (turn + index(steps[seat])) * kSteps + index(steps[1 - seat]), 1);
      }
      int in_play = 0;
      for_each_in_play(state, seat, [&](const Meeple& meeple) {
        ++in_play;
        if (const int length = std::min(meeple.train.length(), kTrains); length > 0) {
          count(start("trains") + (length - 1) * kSteps + index(home_[meeple.place]), 1);
        }
      });
      if (in_play > 0) {
        const int lead = std::clamp(saved_[seat].score() - saved_[1 - seat].score(), -3, 3);
        count(start("lead") + (in_play - 1) * 7 + lead + 3, 1);
      }
    }

   private:
    /// The reciprocals, after a 0 for a pleb that the other seat reaches first.
    static constexpr auto kNearness = [] {
      std::array<double, kFar + 2> reciprocals{};
      for (int number = 1; number <= kFar + 1; ++number) {
        reciprocals[number] = 1.0 / number;
      }
      return reciprocals;
    }();

    const Features& features_;
    Seat mover_;
    std::array<Train, 2> saved_;
    Distances home_;                  ///< to the nearest free city
    std::array<Distances, 2> reach_;  ///< from the nearest meeple of each seat
    std::size_t plebs_ = 0;
    /// Each seat's least steps to each pleb.
    std::array<std::array<std::uint8_t, 2>, std::size_t{kPlebColours} * kPlebsOfAColour>
        steps_to_plebs_;
  };

  [[nodiscard]] OfPosition at(const State& state) const { return {*this, state}; }

  template <class Add>
  void emit(const State& state, Seat seat, Add&& add) const {
    at(state).emit(state, seat, add);
  }

  static std::span<const FeatureTable> tables() { return kTables; }
  static TableShape shape_of(const FeatureTable& table);

  [[nodiscard]] PhaseScale phase_scale() const {
    return {"plebs", "the plebs picked up", 0, static_cast<double>(game_.plebs())};
  }

  /// Progress is the share of the plebs that have been picked up.
  [[nodiscard]] double progress(const State& state) const {
    return state.ply < game_.first_step_ply()
               ? 0
               : 1 - static_cast<double>(state.all_plebs().count()) / game_.plebs();
  }

  template <class Count>
  void look_up(const State& state, Seat seat, Count&& count) const {
    at(state).look_up(state, seat, count);
  }

  /// Orders winning conflicts first, then picking up plebs, and then entering cities.
  [[nodiscard]] int prior(const State& state, Finale::Move move) const {
    if (move.kind != Finale::Move::Kind::kStep) {
      return 0;
    }
    const Seat seat = game_.to_move(state);
    const Meeple& mover = *Finale::meeple_at(state.meeples[seat], move.from);
    if (state.free_cities.has(move.to)) {
      return mover.train.length();
    }
    if (const Meeple* const enemy = Finale::meeple_at(state.meeples[1 - seat], move.to)) {
      return game_.beats(mover, *enemy) ? 50 + enemy->train.length() : -50;
    }
    return state.all_plebs().has(move.to) ? 25 : 0;
  }

 private:
  /// A breadth-first search, in which no path leads through a city.
  static Distances distances_from(const Map& map, int place) {
    Distances steps;
    steps.fill(kFar);
    Places reached = Places::of(place);
    Places frontier = reached;
    for (std::uint8_t step = 0; step < kFar; ++step) {
      Places next;
      frontier.for_each([&](int from) {
        steps[from] = step;
        next |= step == 0 || !map.cities().has(from) ? map.places()[from].neighbours : Places();
      });
      frontier = next - reached;
      reached |= next;
    }
    return steps;
  }

  template <class Visit>
  static void for_each_in_play(const State& state, Seat seat, Visit&& visit) {
    for (const Meeple& meeple : state.meeples[seat]) {
      if (meeple.in_play()) {
        visit(meeple);
      }
    }
  }

  /// Lowers `nearest` to the distances from `place`.
  void include(Distances& nearest, int place) const {
    const Distances& steps = distances_[place];
    // GCC vectorises this loop, but not std::transform.
    for (std::size_t other = 0; other < nearest.size(); ++other) {
      nearest[other] = nearest[other] < steps[other] ? nearest[other] : steps[other];
    }
  }

  [[nodiscard]] Distances reach_of(const State& state, Seat seat) const {
    Distances nearest;
    nearest.fill(kFar);
    for_each_in_play(state, seat, [&](const Meeple& meeple) { include(nearest, meeple.place); });
    return nearest;
  }

  [[nodiscard]] Distances steps_from(Places places) const {
    Distances nearest;
    nearest.fill(kFar);
    places.for_each([&](int place) { include(nearest, place); });
    return nearest;
  }

  [[nodiscard]] int best_prey(const State& state, Seat seat, const Distances& reach) const {
    int best = 0;
    for_each_in_play(state, 1 - seat, [&](const Meeple& enemy) {
      if (reach[enemy.place] > 1 || game_.map().cities().has(enemy.place)) {
        return;
      }
      for_each_in_play(state, seat, [&](const Meeple& attacker) {
        if (distances_[attacker.place][enemy.place] == 1 && game_.beats(attacker, enemy)) {
          best = std::max(best, 1 + enemy.train.length());
        }
      });
    });
    return best;
  }

  const Finale& game_;
  std::vector<Distances> distances_;  ///< from each place
};

}  // namespace ludolab::carcassonne
