#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "ludolab/core/games/voltage/voltage.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/voltage/open_ends.hpp"

namespace ludolab::voltage {

/// A line is live if it runs from a station to an empty cell. A seat's features use no secret but
/// its own.
class Features {
  using State = HighVoltage::State;

  static constexpr auto kFeatures = std::to_array<Feature>({
      {"tokens", 0.3, "the tokens that it has"},
      {"points", 0.3, "the points of its company"},
      {"live_segments", 0.05, "its company's segments in lines from a station to an empty cell"},
      {"next", 0, "1 if it lays the next tile"},
      {"station_gain", 0.2,
       "if it lays next: the most that a station would gain it, times the chance of one"},
      {"join_gain", 0.2, "if it lays next: the most that joining two live lines would gain it"},
  });

  static constexpr int kLengths = 10;
  static constexpr int kShares = 5;
  static constexpr int kGains = 16;
  static constexpr auto kTables = std::to_array<FeatureTable>({
      {"live_lines", 2 * kLengths* kShares,
       "each live line by its length, its segments of the seat's company, and the turn"},
      {"open_ends", 2 * 4 * kLengths* kShares,
       "the same for each open end, and by whether its line is live and a station fits"},
      {"next_station", kGains, "if it lays next: the best gain from a station that fits, by odds"},
      {"next_join", kGains, "if it lays next: the best gain from joining lines where a tile fits"},
  });

  static consteval std::size_t id(std::string_view name) { return index_of(kFeatures, name); }
  static consteval std::size_t start(std::string_view name) { return start_of(kTables, name); }

 public:
  static constexpr int kPhases = 4;

  explicit Features(const HighVoltage& game)
      : game_(game), open_ends_(game), tiles_(game.start().in_bag) {}

  static std::span<const Feature> declared() { return kFeatures; }

  static std::span<const FeatureTable> tables() { return kTables; }
  static TableShape shape_of(const FeatureTable& table);
  [[nodiscard]] PhaseScale phase_scale() const { return {"tiles", "the tiles drawn", 0, tiles_}; }

  [[nodiscard]] double progress(const State& state) const { return 1 - state.in_bag / tiles_; }

  /// One position's features. Its lines are followed once for all seats.
  struct OfPosition {
    const Features& features;
    OpenEndList ends;
    double station_odds;

    template <class Add>
    void emit(const State& state, Seat seat, Add&& add) const {
      const int company = state.companies[seat];
      add(id("tokens"), state.tokens[seat]);
      add(id("points"), company == HighVoltage::kUnknown ? features.expected_points(state)
                                                         : state.points[company]);
      int live_segments = 0;
      for (const OpenEnd& end : ends) {
        live_segments += end.is_live ? segments_of(end.tally, company) : 0;
      }
      add(id("live_segments"), live_segments);
      if (seat == state.layer) {
        const Gains gains = features.gains_of(ends, company, false);
        add(id("next"), 1);
        add(id("station_gain"), gains.station * station_odds);
        add(id("join_gain"), gains.join);
      }
    }

    template <class Count>
    void look_up(const State& state, Seat seat, Count&& count) const {
      const int company = state.companies[seat];
      const bool is_next = seat == state.layer;
      for (const OpenEnd& end : ends) {
        const int length = std::min(end.tally.length(), kLengths) - 1;
        const int share = std::min(segments_of(end.tally, company), kShares - 1);
        const int entry = ((is_next ? kLengths : 0) + length) * kShares + share;
        if (end.is_live) {
          count(start("live_lines") + entry, 1);
        }
        if (end.fits_tile) {
          const int kind = (end.is_live ? 2 : 0) + (end.fits_station ? 1 : 0);
          count(start("open_ends") + 4 * entry + kind, 1);
        }
      }
      if (is_next) {
        constexpr double kStepsOfOdds = 12;
        const Gains gains = features.gains_of(ends, company, true);
        count(start("next_station") + std::min(gains.station, kGains - 1),
              static_cast<int>(std::lround(kStepsOfOdds * station_odds)));
        count(start("next_join") + std::min(gains.join, kGains - 1), 1);
      }
    }
  };

  [[nodiscard]] OfPosition at(const State& state) const {
    return {*this, open_ends_.on(state.board), odds_of_a_station(state)};
  }

  template <class Add>
  void emit(const State& state, Seat seat, Add&& add) const {
    at(state).emit(state, seat, add);
  }

  template <class Count>
  void look_up(const State& state, Seat seat, Count&& count) const {
    at(state).look_up(state, seat, count);
  }

  /// Orders tiles by what they score at once, less the live lines that they leave to the next seat.
  [[nodiscard]] int prior(const State& state, HighVoltage::Move move) const {
    if (move.kind != HighVoltage::Move::Kind::kLay) {
      return 0;
    }
    Board board = state.board;
    board.lay(game_.tiles(), game_.face_of(state, move), move.cell);
    int worth = 0;
    board.for_each_line_at(game_.tiles(), move.cell, [&](const Tally& tally, End one, End other) {
      const int own = segments_of(tally, state.companies[state.layer]);
      if (links_stations(one, other)) {
        worth += 12 * (game_.tokens_for(tally.length()) + own) - 4 * (tally.length() - own);
      } else if (one.kind != other.kind && other.kind != End::Kind::kDead) {
        worth += 4 * own - 3 * tally.length();
      }
    });
    return worth;
  }

 private:
  /// The most that the next tile could gain by closing live lines.
  struct Gains {
    int station = 0;
    int join = 0;
  };

  [[nodiscard]] Gains gains_of(const OpenEndList& ends, int company, bool must_fit) const {
    Gains gains;
    std::array<std::uint8_t, 64> best_into{};  // by empty cell
    for (const OpenEnd& end : ends) {
      if (!end.is_live || (must_fit && !end.fits_tile)) {
        continue;
      }
      const int gain = game_.tokens_for(end.tally.length() + 1) + segments_of(end.tally, company);
      std::uint8_t& best = best_into[end.cell];
      gains.station = std::max(gains.station, !must_fit || end.fits_station ? gain : 0);
      gains.join = std::max(gains.join, best > 0 ? best + gain : 0);
      best = std::max<int>(best, gain);
    }
    return gains;
  }

  static int segments_of(const Tally& tally, int company) {
    return company == HighVoltage::kUnknown ? 0 : tally.segments[company];
  }

  [[nodiscard]] double expected_points(const State& state) const {
    const unsigned free = game_.unclaimed(state);
    double sum = 0;
    for_each_bit(free, [&](int company) { sum += state.points[company]; });
    return sum / std::popcount(free);
  }

  [[nodiscard]] double odds_of_a_station(const State& state) const {
    const TileSet& set = game_.tiles();
    const auto has_one = [&](std::size_t kind) {
      return set.faces[set.kinds[kind].first_face].has_station();
    };
    if (state.drawn != HighVoltage::kUnknown) {
      return has_one(state.drawn) ? 1 : 0;
    }
    int stations = 0;
    for (std::size_t kind = 0; kind < set.kinds.size(); ++kind) {
      stations += has_one(kind) ? state.bag[kind] : 0;
    }
    return stations / std::max<double>(state.in_bag, 1);
  }

  const HighVoltage& game_;
  OpenEnds open_ends_;
  double tiles_;
};

}  // namespace ludolab::voltage
