#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "ludolab/core/games/entropy/entropy.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/entropy/inputs.hpp"
#include "ludolab/eval/games/entropy/lines.hpp"

namespace ludolab::entropy {

class Features {
  static constexpr auto kFeatures = std::to_array<Feature>({
      {"points", 0.1, "its score as Order"},
      {"chips_to_come", 0.15, "chips that have yet to be placed in its round as Order"},
      {"open_threes", 0.2,
       "as Order: like chips with one empty cell between, which any chip fills"},
      {"facing", 0.05, "as Order: like chips with more empty cells between, and nothing else"},
      {"slide", 0.2, "1 for Order when it is to slide"},
  });

  static constexpr auto kTables = std::to_array<FeatureTable>({
      {"lines", 2 * Lines::kFillings, "as Order: each row and column, by whether it is to slide"},
      {"edge_lines", Lines::kFillings, "as Order: the rows and columns at the board's edge"},
      {"stage", 2 * 3, "as Order: the round, and the step of the turn"},
  });

  static consteval std::size_t start(std::string_view name) { return start_of(kTables, name); }
  static consteval std::size_t id(std::string_view name) { return index_of(kFeatures, name); }

 public:
  using Inputs = entropy::Inputs;

  static constexpr int kPhases = 5;

  explicit Features(const Entropy& game) : board_(game.board()), size_(std::countr_one(board_)) {}

  static std::span<const Feature> declared() { return kFeatures; }

  template <class Add>
  void emit(const Entropy::State& state, Seat seat, Add&& add) const {
    if (seat == state.chaos) {
      add(id("points"), state.first_score);
      add(id("chips_to_come"), seat == 0 ? std::popcount(board_) : 0);
      return;
    }
    const Cells empty = board_ & ~state.chips.occupied();
    add(id("points"), state.chips.score());
    add(id("chips_to_come"), std::popcount(empty));
    add(id("slide"), state.phase == Entropy::Phase::kSlide ? 1 : 0);
    for (const int step : {1, kStride}) {
      Cells clear = ~Cells{0};
      for (int distance = 2; distance < kMaxSize; ++distance) {
        clear &= empty >> ((distance - 1) * step);
        add(distance == 2 ? id("open_threes") : id("facing"),
            std::popcount(clear & state.chips.matching(distance * step)));
      }
    }
  }

  static std::span<const FeatureTable> tables() { return kTables; }
  static TableShape shape_of(const FeatureTable& table);

  [[nodiscard]] PhaseScale phase_scale() const {
    return {"chips", "the chips placed in the round", 0, static_cast<double>(size_) * size_};
  }

  /// Progress is the share of the current round that has been played.
  [[nodiscard]] double progress(const Entropy::State& state) const {
    return std::popcount(state.chips.occupied()) / static_cast<double>(size_ * size_);
  }

  template <class Count>
  void look_up(const Entropy::State& state, Seat seat, Count&& count) const {
    if (seat == state.chaos) {
      return;
    }
    const std::size_t turn = state.phase == Entropy::Phase::kSlide ? Lines::kFillings : 0;
    Lines::shared().for_each(state.chips, size_, [&](int line, std::size_t filling) {
      count(start("lines") + turn + filling, 1);
      if (line == 0 || line == size_ - 1) {
        count(start("edge_lines") + filling, 1);
      }
    });
    count(start("stage") + 3 * state.chaos + static_cast<int>(state.phase), 1);
  }

  /// Order wants like chips side by side, and Chaos doesn't.
  static int prior(const Entropy::State& state, Entropy::Move move) {
    const bool slides = move.kind == Entropy::Move::Kind::kSlide;
    Chips chips = state.chips;
    const int colour = slides ? chips.at(move.from) : state.drawn;
    chips.toggle(slides ? colour : 0, move.from);
    chips.toggle(colour, move.to);
    int pairs = 0;
    for (const int distance : {1, 2, kStride, 2 * kStride}) {
      pairs += std::popcount(chips.matching(distance));
    }
    return state.phase == Entropy::Phase::kSlide ? pairs : -pairs;
  }

 private:
  Cells board_;
  int size_;
};

}  // namespace ludolab::entropy
