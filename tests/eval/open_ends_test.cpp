#include "ludolab/eval/games/voltage/open_ends.hpp"

#include <gtest/gtest.h>

#include "ludolab/core/word_file.hpp"

#include "support/files.hpp"

namespace ludolab::test {
namespace {

using voltage::HighVoltage;

/// The cells where some tile of the set would score, by trying every placement of every kind.
voltage::Cells scoring_cells(const HighVoltage& game, HighVoltage::State state) {
  voltage::Cells cells = 0;
  std::vector<HighVoltage::Move> moves(HighVoltage::max_moves());
  for (state.drawn = 0; state.drawn < game.tiles().kinds.size(); ++state.drawn) {
    for (const auto move : std::span(moves.data(), game.moves(state, moves.data()))) {
      cells |= after(game, state, move).tokens != state.tokens ? voltage::only(move.cell) : 0;
    }
  }
  return cells;
}

TEST(OpenEnds, AreLiveWhereATileCanScoreAndSayWhereAStationDoes) {
  const auto tiles = voltage::TileSet::parse(
      pack_words("standard", bytes_of(source_path("tiles/high-voltage.txt"))));
  Random random(1);
  int unfit_stations = 0;
  for (int index = 0; index < 20; ++index) {
    const HighVoltage game({.tiles = tiles, .sides_match = index % 4 != 0});
    const voltage::OpenEnds ends(game);
    for (auto state = game.start(); game.to_move(state) != kNobody;
         game.play(state, game.draw_move(state, random))) {
      voltage::Cells live = 0;
      voltage::Cells closable = 0;
      for (const voltage::OpenEnd& end : ends.on(state.board)) {
        live |= end.is_live && end.fits_tile ? voltage::only(end.cell) : 0;
        closable |= end.is_live && end.fits_station ? voltage::only(end.cell) : 0;
      }
      const voltage::Cells scoring = scoring_cells(game, state);
      ASSERT_EQ(scoring & ~live, 0) << game.position_text(state);
      ASSERT_EQ(closable & ~scoring, 0) << game.position_text(state);
      unfit_stations += std::popcount(live & ~closable);
    }
  }
  EXPECT_GT(unfit_stations, 0);
}

}  // namespace
}  // namespace ludolab::test
