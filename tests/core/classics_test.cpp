#include <set>

#include <gmock/gmock.h>

#include "ludolab/core/rules/language/rules.hpp"
#include "ludolab/util/error.hpp"

#include "examples/pig.hpp"
#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

std::string position_after(std::string_view spec, std::string_view position,
                           std::string_view moves) {
  const LoadedGame game = load(spec);
  return game.rules->position_text(line_of(game, position, moves).state());
}

TEST(Classics, AColumnStandsForADrop) {
  EXPECT_EQ(position_after("connect-four", "", "d D d3"), "7/7/7/3X3/3O3/3X3 1");
}

TEST(Classics, MovesInAnotherNotationAreRefused) {
  for (const auto& [given, cause] : {std::pair("connect-four --moves 4,4,5,3", "move 1, '4',"),
                                     {"connect-four --moves d,4,5", "move 2, '4',"},
                                     {"english-draughts --moves 11-15", "move 1, '11-15',"},
                                     {"morris --moves a1,b2,d1,d2,g1", "g1xd2"}}) {
    EXPECT_THAT(run(std::string("show ") + given).err, testing::HasSubstr(cause));
  }
}

TEST(Classics, ChainsWithTheSameEndsAreToldApartByNumberOrPath) {
  const std::string_view position = "8/8/8/8/1m1m4/8/1m1m4/2M5 0";
  EXPECT_THAT(legal_at("english-draughts", position), testing::ElementsAre("c1xc5", "c1xc5_2"));
  for (const auto& [typed, rows] : {std::pair("c1xc5", "8/8/8/2M5/3m4/8/3m4/8"),
                                    {"C1xA3xC5", "8/8/8/2M5/3m4/8/3m4/8"},
                                    {"c1xc5_2", "8/8/8/2M5/1m6/8/1m6/8"},
                                    {"c1xe3xc5", "8/8/8/2M5/1m6/8/1m6/8"}}) {
    EXPECT_THAT(position_after("english-draughts", position, typed), testing::StartsWith(rows));
  }
  EXPECT_THROW(position_after("english-draughts", position, "c1xc3xc5"), InputError);
}

TEST(Classics, AWrongPositionIsRefusedWithItsCause) {
  for (const auto& [position, cause] : {std::pair("6/8/6", "the seat to move"),
                                        {"6/8/6 2", "the seat to move"},
                                        {"6/8/5Q 0", "'Q' is not a piece"},
                                        {"6/8/6 0 hand=7", "hand takes 2 numbers"},
                                        {"6/8/6 0 hnad=7,7", "did you mean 'hand'"},
                                        {"6/8/6 0 throw=5", "throw"},
                                        {"6/8/6 0 throw=1 throw=2", "twice"},
                                        {"X5/8/6 0 hand=7,7", "can never have more than 7"}}) {
    EXPECT_THAT([text = position] { std::ignore = load("ur").rules->parse_position(text); },
                refuses(cause));
  }
}

TEST(Classics, ARepetitionIsJudgedByItsEnding) {
  const LoadedGame oware = load("oware");
  Line line = line_of(oware, "6/6 0 seeds=0,0,0,0,0,1,1,0,0,0,0,0 score=24,22");
  while (line.to_move() != kNobody) {
    line.play(oware.rules->legal_moves(line.state()).front());
  }
  EXPECT_EQ(line.moves().size(), 24);
  EXPECT_EQ(line.outcome().reason, "repetition");
  EXPECT_THAT(line.outcome().winning_seats(), testing::ElementsAre(0));
}

TEST(Classics, FeaturesMeasureWhatTheySay) {
  EXPECT_EQ(feature_at("connect-four", "7/7/7/7/1OO4/1XXX3 1", "line4_threats"), 2);
  EXPECT_EQ(feature_at("hex:size=4", "4/X3/X3/OO2 0", "distance"), 3);
  EXPECT_EQ(feature_at("hex:size=4", "4/X3/X3/1OO1 0", "distance"), 2);
  EXPECT_EQ(feature_at("lines-of-action", "", "groups"), 2);
  EXPECT_EQ(feature_at("amazons", "", "mobility"), 80);
  EXPECT_EQ(feature_at("breakthrough", "", "guards"), 8);
  EXPECT_EQ(feature_at("oware", "", "seeds"), 24);
  EXPECT_EQ(feature_at("reversi:size=4", "X2X/1XO1/1OX1/O3 0", "corners"), 2);
}

TEST(Classics, HaveTheSymmetriesOfTheirRules) {
  for (const auto& [spec, symmetries] : {std::pair("connect-four", 2),
                                         {"gomoku", 8},
                                         {"hex", 2},
                                         {"yavalath", 12},
                                         {"reversi", 8},
                                         {"breakthrough", 2},
                                         {"amazons", 8},
                                         {"morris", 8},
                                         {"oware", 1},
                                         {"ur", 1}}) {
    EXPECT_EQ(load(spec).features->input_layout().symmetries().size(), symmetries) << spec;
  }
}

TEST(Classics, SeatsWithMirroredRulesSeeMirroredPositionsAlike) {
  for (const auto& [spec, first, second] :
       {std::tuple("breakthrough:size=4", "O2O/4/1XX1/4 0", "4/1OO1/4/X2X 1"),
        {"hex:size=3", "3/X2/1XO 0", "X2/O2/1O1 1"},
        {"oware", "6/6 0 seeds=1,2,3,0,0,0,0,0,9,0,0,0 score=4,2",
         "6/6 1 seeds=0,0,0,9,0,0,0,0,0,3,2,1 score=2,4"}}) {
    const LoadedGame game = load(spec);
    const auto inputs = [&](std::string_view position, Seat seat) {
      const auto active = game.features->active_inputs(line_of(game, position).state()).by_seat;
      return std::set(active[seat].begin(), active[seat].end());
    };
    EXPECT_EQ(inputs(first, 0), inputs(second, 1)) << spec;
    EXPECT_NE(inputs(first, 0), inputs(first, 1)) << spec;
  }
}

TEST(Classics, GiveUpTheirNamesToAProgramsOwnGame) {
  Registry own = builtin_registry();
  GameKind game = pig();
  game.name = "hex";
  own.add_game(game);
  EXPECT_TRUE(own.load_game("hex").rules->has_chance());
  EXPECT_THROW(own.add_game(game), std::invalid_argument);
}

TEST(Classics, GiveUpTheirNamesToARuleFileWithoutSharingItsGames) {
  const ScratchFolder folder;
  write_bytes("copy.toml", run("rules hex --toml").out);
  EXPECT_EQ(load("copy.toml").spec, "my-hex");
  write_bytes("hex.toml", load("hex:size=3").composed_rules->text);
  EXPECT_EQ(load("hex.toml").spec, "hex");
  run_json("selfplay hex --agent random --games 20 --seed 1");
  EXPECT_EQ(run("tune hex.toml --out w.toml").status, 2);
  run_json("selfplay hex.toml --agent random --games 200 --seed 1");
  EXPECT_EQ(run_json("tune hex.toml --out w.toml --test-games 0")["games"], 200);
}

}  // namespace
}  // namespace ludolab::test
