#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "ludolab/core/bits.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/picture.hpp"

namespace ludolab::entropy {

/// Rows are 8 bits apart, so an empty column keeps runs from wrapping round.
using Cells = std::uint64_t;
inline constexpr int kStride = 8;
inline constexpr int kMaxSize = 7;

/// The chips as three bit planes, one for each bit of a chip's colour. Colours count from 1.
class Chips {
 public:
  [[nodiscard]] Cells occupied() const { return bits_[0] | bits_[1] | bits_[2]; }

  [[nodiscard]] const std::array<Cells, 3>& planes() const { return bits_; }

  /// Returns the chip's colour, or 0 for an empty cell.
  [[nodiscard]] int at(int cell) const {
    return static_cast<int>(((bits_[0] >> cell) & 1) | ((bits_[1] >> cell) & 1) << 1 |
                            ((bits_[2] >> cell) & 1) << 2);
  }

  /// Adds a chip to an empty cell, or removes it again.
  void toggle(int colour, int cell) {
    for (std::size_t bit = 0; bit < bits_.size(); ++bit) {
      bits_[bit] ^= Cells{(static_cast<unsigned>(colour) >> bit) & 1} << cell;
    }
  }

  [[nodiscard]] Cells of_colour(int colour) const {
    Cells cells = ~Cells{0};
    for (std::size_t bit = 0; bit < bits_.size(); ++bit) {
      cells &= ((colour >> bit) & 1) != 0 ? bits_[bit] : ~bits_[bit];
    }
    return cells;
  }

  [[nodiscard]] int count(int colour) const { return std::popcount(of_colour(colour)); }

  /// Returns the chips that have a chip of the same colour `distance` bits above them.
  [[nodiscard]] Cells matching(int distance) const {
    Cells same = occupied();
    for (const Cells bit : bits_) {
      same &= ~(bit ^ (bit >> distance));
    }
    return same;
  }

  /// Sums the lengths of all palindromes. Each is a shorter palindrome between two matching chips.
  [[nodiscard]] int score() const {
    int total = 0;
    for (const int step : {1, kStride}) {
      std::array<Cells, 2> starts = {~Cells{0}, occupied()};
      for (int length = 2; length <= kMaxSize; ++length) {
        Cells& runs = starts[length % 2];
        runs = (runs >> step) & matching((length - 1) * step);
        total += length * std::popcount(runs);
      }
    }
    return total;
  }

  [[nodiscard]] std::uint64_t hash() const {
    return combine(combine(mix(bits_[0]), bits_[1]), bits_[2]);
  }

 private:
  std::array<Cells, 3> bits_{};
};

class Entropy {
 public:
  struct Move {
    enum class Kind : std::uint8_t { kDraw, kPlace, kSlide, kPass };

    Kind kind;
    std::uint8_t colour;
    std::uint8_t from;
    std::uint8_t to;

    friend bool operator==(Move, Move) = default;
  };

  enum class Phase : std::uint8_t { kDraw, kPlace, kSlide };

  struct State {
    Chips chips;
    Phase phase = Phase::kDraw;
    int drawn = 0;   ///< the colour to be placed
    Seat chaos = 0;  ///< the seat that plays Chaos, which is also the round from 0
    int first_score = 0;
  };

  explicit Entropy(int size) : size_(size) {
    for (int row = 0; row < size; ++row) {
      board_ |= ((Cells{1} << size) - 1) << (row * kStride);
    }
  }

  [[nodiscard]] Cells board() const { return board_; }

  static int seats() { return 2; }

  /// At most four chips can slide to any one cell.
  [[nodiscard]] std::size_t max_moves() const { return 4 * size_ * size_; }

  static State start() { return {}; }

  [[nodiscard]] Seat to_move(const State& state) const {
    if (state.phase == Phase::kDraw) {
      return state.chips.occupied() == board_ ? kNobody : kChance;
    }
    return state.phase == Phase::kPlace ? state.chaos : 1 - state.chaos;
  }

  [[nodiscard]] int chance_weight(const State& state, Move outcome) const {
    return size_ - state.chips.count(outcome.colour);
  }

  [[nodiscard]] std::size_t count_moves(const State& state) const {
    const Cells empty = board_ & ~state.chips.occupied();
    std::size_t count = 0;
    if (state.phase == Phase::kDraw) {
      for (int colour = 1; colour <= size_; ++colour) {
        count += state.chips.count(colour) < size_ ? 1 : 0;
      }
    } else if (state.phase == Phase::kPlace) {
      count = std::popcount(empty);
    } else {
      count = 1;
      for_each_slide(state, [&](Cells ends, int /*distance*/) { count += std::popcount(ends); });
    }
    return count;
  }

  Move* moves(const State& state, Move* out) const {
    const Cells empty = board_ & ~state.chips.occupied();
    if (state.phase == Phase::kDraw) {
      for (int colour = 1; colour <= size_; ++colour) {
        if (state.chips.count(colour) < size_) {
          *out++ = {Move::Kind::kDraw, byte(colour), 0, 0};
        }
      }
    } else if (state.phase == Phase::kPlace) {
      for_each_bit(empty, [&](int cell) { *out++ = {Move::Kind::kPlace, 0, 0, byte(cell)}; });
    } else {
      *out++ = {Move::Kind::kPass, 0, 0, 0};
      for_each_slide(state, [&](Cells ends, int distance) {
        for_each_bit(ends, [&](int to) {
          *out++ = {Move::Kind::kSlide, 0, byte(to - distance), byte(to)};
        });
      });
    }
    return out;
  }

  void play(State& state, Move move) const {
    if (move.kind == Move::Kind::kDraw) {
      state.drawn = move.colour;
      state.phase = Phase::kPlace;
    } else if (move.kind == Move::Kind::kPlace) {
      place(state, move.to);
    } else {
      const int colour = move.kind == Move::Kind::kSlide ? state.chips.at(move.from) : 0;
      state.chips.toggle(colour, move.from);
      state.chips.toggle(colour, move.to);
      state.phase = Phase::kDraw;
    }
  }

  static Outcome outcome(const State& state) {
    const int lead = state.chips.score() - state.first_score;
    return lead == 0 ? Outcome::draw("equal scores")
                     : Outcome::win(lead > 0 ? 0 : 1, "higher score");
  }

  static std::uint64_t hash(const State& state) {
    const int rest = ((state.first_score * 2 + state.chaos) * 8 + state.drawn) * 4;
    return combine(state.chips.hash(), rest + static_cast<int>(state.phase));
  }

  static std::string move_text(Move move);
  [[nodiscard]] std::string position_text(const State& state) const;
  [[nodiscard]] State parse_position(std::string_view text) const;
  [[nodiscard]] std::string diagram(const State& state) const;
  [[nodiscard]] Scenery scenery() const;
  [[nodiscard]] std::vector<Token> tokens(const State& state) const;

 private:
  static std::uint8_t byte(int number) { return static_cast<std::uint8_t>(number); }

  /// Visits the cells where slides end, for each direction and signed distance in bits.
  template <class Visit>
  void for_each_slide(const State& state, Visit visit) const {
    const Cells empty = board_ & ~state.chips.occupied();
    for (const int step : {1, -1, kStride, -kStride}) {
      Cells sliding = state.chips.occupied();
      for (int gone = step; (sliding = std::rotl(sliding, step) & empty) != 0; gone += step) {
        visit(sliding, gone);
      }
    }
  }

  void place(State& state, int cell) const {
    state.chips.toggle(state.drawn, cell);
    state.drawn = 0;
    const bool full = state.chips.occupied() == board_;
    state.phase = full ? Phase::kDraw : Phase::kSlide;
    if (full && state.chaos == 0) {
      state = {.chaos = 1, .first_score = state.chips.score()};
    }
  }

  [[nodiscard]] Chips parse_chips(std::string_view text) const;

  int size_;
  Cells board_ = 0;
};

static_assert(HasNotation<Entropy> && HasChance<Entropy>);

}  // namespace ludolab::entropy
