#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/bits.hpp"
#include "ludolab/core/game.hpp"

namespace ludolab::rl {

inline constexpr int kNone = -1;

/// By a game's own number of a cell, its image or kNone.
using CellMap = std::vector<int>;

struct PlaneName {
  std::string_view what;
  int owner = kNone;  ///< in seats after the viewer
  int number = kNone;
};

/// One plane of an observation, which starts as zeros. It takes the game's own numbers of cells.
class Plane {
 public:
  Plane(std::span<float> squares, const CellMap& view) : squares_(squares), view_(view.data()) {}

  float& operator[](int cell) const { return squares_[view_[cell]]; }

  void mark(std::uint64_t cells) const {
    for_each_bit(cells, [&](int cell) { (*this)[cell] = 1; });
  }
  template <int kBits>
  void mark(const Bitboard<kBits>& cells) const {
    cells.for_each([&](int cell) { (*this)[cell] = 1; });
  }

  /// For 64 squares that every seat sees in the order of the cells. Unlike `mark`, it has no
  /// branch.
  void assign(std::uint64_t cells) const {
    static constexpr auto kRows = [] {
      std::array<std::array<float, 8>, 256> rows{};
      for (unsigned bit = 0; bit < 8 * rows.size(); ++bit) {
        rows[bit / 8][bit % 8] = static_cast<float>((bit / 8 >> bit % 8) & 1);
      }
      return rows;
    }();
    float* const squares = squares_.data();
    for (int first = 0; first < 64; first += 8) {
      std::memcpy(squares + first, kRows[(cells >> first) & 255].data(), sizeof kRows[0]);
    }
  }

  /// Writes `amount / unit` to every square.
  void fill(int amount, int unit) const {
    if (amount != 0) {
      std::ranges::fill(squares_, static_cast<float>(amount) / static_cast<float>(unit));
    }
  }
  void fill_if(bool holds) const { fill(holds ? 1 : 0, 1); }

 private:
  std::span<float> squares_;
  const int* view_;
};

/// Hands out the planes of an observation, one after another.
class PlaneWriter {
 public:
  /// With `names`, it only lists the planes, which then all share `first_plane`.
  PlaneWriter(std::span<float> first_plane, const CellMap& view, Seat viewer, int seats,
              std::vector<PlaneName>* names = nullptr)
      : next_(first_plane), view_(view), viewer_(viewer), seats_(seats), names_(names) {}

  [[nodiscard]] int seats() const { return seats_; }
  /// The seat that comes `later` turns after the viewer.
  [[nodiscard]] Seat seat(int later) const {
    return viewer_ + later - (viewer_ + later < seats_ ? 0 : seats_);
  }

  Plane add(std::string_view what, int owner = kNone, int number = kNone) {
    const Plane plane(next_, view_);
    if (names_ != nullptr) [[unlikely]] {
      list({what, owner, number});
    } else {
      next_ = {next_.data() + next_.size(), next_.size()};
    }
    return plane;
  }

 private:
  [[gnu::noinline]] void list(const PlaneName& name) { names_->push_back(name); }

  std::span<float> next_;
  const CellMap& view_;
  Seat viewer_;
  int seats_;
  std::vector<PlaneName>* names_;
};

}  // namespace ludolab::rl
