#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/games/xiangqi/xiangqi.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/xiangqi/inputs.hpp"
#include "ludolab/eval/games/xiangqi/tables.hpp"

namespace ludolab::xiangqi {

class Features {
  static constexpr auto kFeatures = std::to_array<Feature>({
      {"chariots", 3.6, "chariots"},
      {"cannons", 1.7, "cannons"},
      {"horses", 1.5, "horses"},
      {"soldiers", 0.25, "soldiers"},
      {"elephants", 0.6, "elephants"},
      {"advisors", 0.6, "advisors"},
      {"crossed_soldiers", 0.25, "soldiers across the river, short of the last rank"},
      {"chariot_moves", 0.02, "cells that the chariots reach"},
      {"cannon_moves", 0.005, "cells that the cannons reach"},
      {"horse_moves", 0.05, "cells that the horses reach"},
      {"soldier_siege", 0.04, "how near the crossed soldiers are to the enemy general"},
      {"horse_siege", 0.015, "how near the horses are to the enemy general"},
      {"palace_attacks", 0.04, "cells beside the enemy general that chariots and horses reach"},
      {"aimed_cannons", 0.1, "cannons on the enemy general's rank or file"},
      {"open_cannons", 0.5, "cannons in line with the enemy general, with nothing in between"},
      {"exposed_general", -0.15, "ranks that the own general has come forward"},
      {"turn", 0.03, "1 for the side to move"},
  });

  static consteval std::size_t id(std::string_view name) { return index_of(kFeatures, name); }

 public:
  using Inputs = xiangqi::Inputs;

  static constexpr int kPhases = 3;

  explicit Features(const Xiangqi& /*game*/) {}

  static std::span<const Feature> declared() { return kFeatures; }

  template <class Add>
  void emit(const Xiangqi::State& state, Seat seat, Add&& add) const {
    const Board& board = state.board;
    const int general = board.general(1 - seat);
    const auto nearness = [&](int cell) {
      return std::max(0, 8 - std::abs(file_of(cell) - file_of(general)) -
                             std::abs(rank_of(cell) - rank_of(general)));
    };
    Cells reached = 0;
    for_each_cell(board.pieces(seat, kChariot), [&](int cell) {
      const Cells reach = board.reach<kChariot>(seat, cell);
      reached |= reach;
      add(id("chariots"), 1);
      add(id("chariot_moves"), count(reach));
    });
    for_each_cell(board.pieces(seat, kHorse), [&](int cell) {
      const Cells reach = board.reach<kHorse>(seat, cell);
      reached |= reach;
      add(id("horses"), 1);
      add(id("horse_moves"), count(reach));
      add(id("horse_siege"), nearness(cell));
    });
    for_each_cell(board.pieces(seat, kCannon), [&](int cell) {
      const bool aimed = (kGeometry.lines[general] & kGeometry.cell[cell]) != 0;
      add(id("cannons"), 1);
      add(id("cannon_moves"), count(board.reach<kCannon>(seat, cell)));
      add(id("aimed_cannons"), aimed ? 1 : 0);
      add(id("open_cannons"),
          aimed && (kGeometry.between[cell][general] & board.occupied()) == 0 ? 1 : 0);
    });
    for_each_cell(board.pieces(seat, kSoldier) & kSoldierGround[seat], [&](int cell) {
      add(id("crossed_soldiers"), 1);
      add(id("soldier_siege"), nearness(cell));
    });
    add(id("soldiers"), count(board.pieces(seat, kSoldier)));
    add(id("elephants"), count(board.pieces(seat, kElephant)));
    add(id("advisors"), count(board.pieces(seat, kAdvisor)));
    add(id("palace_attacks"), count(reached & kGeometry.general[general]));
    add(id("exposed_general"), rank_for(seat, board.general(seat)));
    add(id("turn"), state.side == seat ? 1 : 0);
  }

  static std::span<const FeatureTable> tables() { return kTables; }
  static TableShape shape_of(const FeatureTable& table);

  static PhaseScale phase_scale() {
    return {"pieces", "the chariots, cannons and horses on the board, with a chariot as two", 16,
            0};
  }

  /// The share of chariots, cannons and horses that is gone. A chariot counts twice.
  static double progress(const Xiangqi::State& state) {
    const auto both = [&](Kind kind) {
      return count(state.board.pieces(0, kind) | state.board.pieces(1, kind));
    };
    return 1 - (2 * both(kChariot) + both(kCannon) + both(kHorse)) / 16.0;
  }

  template <class Count>
  void look_up(const Xiangqi::State& state, Seat seat, Count&& count) const {
    TableReader(state, seat, count).read();
  }

  /// Orders captures by MVV-LVA, and then moves forward. A capture that loses the static exchange
  /// is ordered like a quiet move.
  static int prior(const Xiangqi::State& state, Xiangqi::Move move) {
    // Trading a cannon for a horse, or the reverse, loses nothing.
    constexpr int kEvenTrade = kExchangeValues[kHorse] - kExchangeValues[kCannon];
    const int victim = kExchangeValues[state.board.at(move.to)];
    if (victim > 0 && Xiangqi::wins_exchange(state, move, kEvenTrade)) {
      return kCapturePrior + 16 * victim - kExchangeValues[state.board.at(move.from)];
    }
    return victim + rank_for(state.side, move.to) - rank_for(state.side, move.from);
  }

 private:
  static constexpr Cells kFourRanks = (Cells{1} << (4 * kFiles)) - 1;
  static constexpr std::array<Cells, 2> kSoldierGround = {kFourRanks << (5 * kFiles),
                                                          kFourRanks << kFiles};
};

}  // namespace ludolab::xiangqi
