#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/games/xiangqi/xiangqi.hpp"
#include "ludolab/eval/features.hpp"
#include "ludolab/eval/games/xiangqi/inputs.hpp"
#include "ludolab/eval/games/xiangqi/packed_weights.hpp"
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
  using Packed = PackedWeights;

  static constexpr int kPhases = 3;

  explicit Features(const Xiangqi& /*game*/) {}

  static std::span<const Feature> declared() { return kFeatures; }

  template <class Add>
  static void emit(const Xiangqi::State& state, Seat seat, Add&& add) {
    const Board& board = state.board;
    Cells reached = 0;
    for_each_cell(board.pieces(seat), [&](int cell) {
      const Kind kind = board.at(cell);
      emit_piece(seat, kind, cell, board.general(1 - seat), add);
      if (kind <= kHorse) {
        const Cells reach = board.reach(seat, cell);
        emit_mobility(kind, count(reach), add);
        reached |= kind == kCannon ? 0 : reach;
      }
    });
    for_each_cell(board.pieces(seat, kCannon) & kGeometry.lines[board.general(1 - seat)],
                  [&](int cell) { emit_aim(board, seat, cell, add); });
    emit_side(state, seat, reached, add);
  }

  // The parts of `emit`, which PackedWeights sums in advance where it can.

  template <class Add>
  static void emit_piece(Seat seat, Kind kind, int cell, int enemy_general, Add&& add) {
    constexpr std::array<std::size_t, kGeneral> kMaterial = {0,
                                                             id("chariots"),
                                                             id("cannons"),
                                                             id("horses"),
                                                             id("soldiers"),
                                                             id("elephants"),
                                                             id("advisors")};
    const int rank = rank_for(seat, cell);
    if (kind == kGeneral) {
      add(id("exposed_general"), rank);
      return;
    }
    add(kMaterial[kind], 1);
    const int nearness = std::max(0, 8 - std::abs(file_of(cell) - file_of(enemy_general)) -
                                         std::abs(rank_of(cell) - rank_of(enemy_general)));
    if (kind == kHorse) {
      add(id("horse_siege"), nearness);
    } else if (kind == kSoldier && has_crossed(seat, cell) && rank < kRanks - 1) {
      add(id("crossed_soldiers"), 1);
      add(id("soldier_siege"), nearness);
    }
  }

  template <class Add>
  static void emit_mobility(Kind kind, int moves, Add&& add) {
    constexpr std::array kMoves = {id("chariot_moves"), id("cannon_moves"), id("horse_moves")};
    add(kMoves[kind - 1], moves);
  }

  /// For a cannon in line with the enemy general.
  template <class Add>
  static void emit_aim(const Board& board, Seat seat, int cell, Add&& add) {
    const Cells between = kGeometry.between[cell][board.general(1 - seat)];
    add(id("aimed_cannons"), 1);
    add(id("open_cannons"), (between & board.occupied()) == 0 ? 1 : 0);
  }

  /// `reached` has the destinations of the seat's chariots and horses.
  template <class Add>
  static void emit_side(const Xiangqi::State& state, Seat seat, Cells reached, Add&& add) {
    add(id("palace_attacks"), count(reached & kGeometry.general[state.board.general(1 - seat)]));
    add(id("turn"), state.side == seat ? 1 : 0);
  }

  static std::span<const FeatureTable> tables() { return tables::kTables; }
  static TableShape shape_of(const FeatureTable& table);

  static PhaseScale phase_scale() {
    return {"pieces", "the chariots, cannons and horses on the board, with a chariot as two", 16,
            0};
  }

  /// The share of chariots, cannons and horses that is gone. A chariot counts twice.
  static double progress(const Xiangqi::State& state) {
    const auto both = [&](Kind kind) {
      return state.board.army(0).count(kind) + state.board.army(1).count(kind);
    };
    return 1 - (2 * both(kChariot) + both(kCannon) + both(kHorse)) / 16.0;
  }

  template <class Add>
  static void look_up(const Xiangqi::State& state, Seat seat, Add&& add) {
    const Board& board = state.board;
    const auto target = tables::Target::of(board, seat);
    const auto enter = [&](std::size_t entry) { add(entry, 1); };
    for_each_cell(board.pieces(seat), [&](int cell) {
      const Kind kind = board.at(cell);
      tables::read_piece(seat, kind, cell, target, enter);
      if (kind <= kHorse) {
        const Cells reach = board.reach(seat, cell);
        tables::read_mobility(kind, count(reach), enter);
        for_each_cell(reach & board.pieces(1 - seat),
                      [&](int victim) { tables::read_threat(state, seat, cell, victim, enter); });
      }
      if (kind <= kCannon && (kGeometry.lines[target.general] & kGeometry.cell[cell]) != 0) {
        tables::read_aim(board, seat, cell, enter);
      }
    });
    tables::read_palace(seat, tables::Palace::of(board, seat), enter);
    tables::read_material(board.army(seat), board.army(1 - seat), enter);
  }

  /// Orders captures by MVV-LVA, and then moves forward. A capture that loses the static exchange
  /// is ordered like a quiet move.
  static int prior(const Xiangqi::State& state, Xiangqi::Move move) {
    const int victim = kExchangeValues[state.board.at(move.to)];
    if (victim > 0 && loses_nothing(state, move)) {
      return kCapturePrior + 16 * victim - kExchangeValues[state.board.at(move.from)];
    }
    const int advance = kGeometry.cross[move.to].rank - kGeometry.cross[move.from].rank;
    return victim + (state.side == 0 ? advance : -advance);
  }

 private:
  /// It is kept out of line, so that `prior` is small enough to be inlined.
  [[gnu::noinline, gnu::flatten]] static bool loses_nothing(const Xiangqi::State& state,
                                                            Xiangqi::Move move) {
    // Trading a cannon for a horse, or the reverse, is even.
    return Xiangqi::wins_exchange(state, move, kExchangeValues[kHorse] - kExchangeValues[kCannon]);
  }
};

}  // namespace ludolab::xiangqi
