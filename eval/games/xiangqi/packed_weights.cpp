#include "ludolab/eval/games/xiangqi/packed_weights.hpp"

#include "ludolab/core/games/xiangqi/placement.hpp"
#include "ludolab/eval/games/xiangqi/features.hpp"
#include "ludolab/eval/linear/weight_layout.hpp"

namespace ludolab::xiangqi {
namespace {

/// A bound on the sum of a seat's features and entries. Most of it is mobility and nearness.
constexpr int kMostTermsOfASum = 256;

/// Numbers the cells of either palace from 0.
constexpr std::size_t place_in_palace(int cell) {
  return rank_of(cell) % 7 * 3 + file_of(cell) - 3;
}

/// Sums the weights of named features and of entries.
struct WeightSum {
  std::span<const PackedPair> named;
  std::span<const PackedPair> entries;
  PackedPair total{};

  void operator()(std::size_t feature, int times) { total += named[feature] * times; }
  void operator()(std::size_t entry) { total += entries[entry]; }
};

}  // namespace

bool PackedWeights::suits(std::span<const double> weights) {
  constexpr std::size_t kKnownFeatures = 17;
  constexpr std::size_t kKnownTables = 8;
  return Features::declared().size() == kKnownFeatures &&
         Features::tables().size() == kKnownTables && PackedPair::holds(weights);
}

PackedWeights::PackedWeights(std::span<const double> weights)
    : step_(PackedPair::step_for(weights, kMostTermsOfASum)), intervals_(Features::kPhases - 1) {
  for (std::size_t phase = 0; Interval & interval : intervals_) {
    for (std::size_t row = 0, early = phase++; early < weights.size(); early += Features::kPhases) {
      (row++ < Features::declared().size() ? interval.named : interval.entries)
          .emplace_back(weights[early], weights[early + 1], step_);
    }
    interval.sum_mobility();
    for (const Seat seat : {0, 1}) {
      for (int general = 0; general < kCells; ++general) {
        for (int advisors = 0; advisors <= 2 && can_stand_on(1 - seat, kGeneral, general);
             ++advisors) {
          interval.sum_piece_squares(seat, {general, advisors});
        }
      }
    }
  }
}

void PackedWeights::Interval::sum_mobility() {
  for (const Kind kind : {kChariot, kCannon, kHorse}) {
    for (int moves = 0; moves <= kMostSlides; ++moves) {
      WeightSum sum{named, entries};
      Features::emit_mobility(kind, moves, sum);
      tables::read_mobility(kind, moves, sum);
      mobility[kind][moves] = sum.total;
    }
  }
}

void PackedWeights::Interval::sum_piece_squares(Seat seat, tables::Target target) {
  PieceSquares& sums = piece_squares[seat][place_in_palace(target.general)][target.advisors];
  for (int kind = kChariot; kind <= kGeneral; ++kind) {
    for (int cell = 0; cell < kCells; ++cell) {
      WeightSum sum{named, entries};
      Features::emit_piece(seat, static_cast<Kind>(kind), cell, target.general, sum);
      tables::read_piece(seat, static_cast<Kind>(kind), cell, target, sum);
      sums[kind][cell] = sum.total;
    }
  }
}

template <Seat kSeat>
PackedPair PackedWeights::strength(const Xiangqi::State& state, const Interval& weights) {
  const Board& board = state.board;
  const Army& pieces = board.army(kSeat);
  const auto target = tables::Target::of(board, kSeat);
  WeightSum sum{weights.named, weights.entries};

  const PieceSquares& squares =
      weights.piece_squares[kSeat][place_in_palace(target.general)][target.advisors];
  pieces.for_each_slot([&](Kind kind, int cell) { sum.total += squares[kind][cell]; });

  Attackers attackers;
  Cells reached = 0;
  board.for_each_attack<kChariot, kCannon, kHorse>(kSeat, [&](Kind kind, int cell, Cells attacks) {
    const Cells reach = attacks & ~board.pieces(kSeat);
    sum.total += weights.mobility[kind][count(reach)];
    reached |= kind == kCannon ? 0 : reach;
    attackers.add(cell, attacks & board.pieces(1 - kSeat));
  });
  for (const Attackers::Attacker& piece : attackers.list()) {
    for_each_cell(piece.victims,
                  [&](int victim) { tables::read_threat(state, kSeat, piece.cell, victim, sum); });
  }

  const Cells sliders = board.pieces(kSeat, kChariot) | board.pieces(kSeat, kCannon);
  for_each_cell(sliders & kGeometry.lines[target.general], [&](int cell) {
    tables::read_aim(board, kSeat, cell, sum);
    if (board.at(cell) == kCannon) {
      Features::emit_aim(board, kSeat, cell, sum);
    }
  });
  tables::read_palace(kSeat, tables::Palace::of(board, kSeat), sum);
  tables::read_material(pieces, board.army(1 - kSeat), sum);
  Features::emit_side(state, kSeat, reached, sum);
  return sum.total;
}

[[gnu::flatten]] SeatValues PackedWeights::value(const Xiangqi::State& state) const {
  const PhaseBlend blend = PhaseBlend::at(Features::progress(state), Features::kPhases);
  const Interval& weights = intervals_[blend.phase];
  return {strength<0>(state, weights).blended(blend.late) * step_,
          strength<1>(state, weights).blended(blend.late) * step_};
}

}  // namespace ludolab::xiangqi
