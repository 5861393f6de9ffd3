#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

Outcome ending(std::string_view spec, std::string_view position, std::string_view moves) {
  const LoadedGame game = load(spec);
  const Line line = line_of(game, position, moves);
  return line.to_move() == kNobody ? line.outcome() : Outcome::draw("goes on");
}

TEST(Star, HasItsCellsAndCamps) {
  const LoadedGame game = load("chinese-checkers");
  EXPECT_EQ(game.rules->position_text(game.rules->start()),
            "B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/AAAA/AAA/AA/A 0 1");
  EXPECT_THAT([] { load("chinese-checkers:players=3,pieces=15"); }, refuses("pieces=15"));
  EXPECT_THAT([] { load("salto-lungo:players=2"); }, refuses("4, 6"));
  EXPECT_THAT([&] { line_of(game, "", "j4-i4"); }, refuses("'j4-i4'"));
}

TEST(Salta, MayNotTakeTheOpponentsLastMove) {
  // Red fills the three rows at its far end. Blue's wall has one gap, at j4, and Red cannot jump
  // backwards.
  const std::string position =
      "10/10/10/O9/1A1B1C1D1E/F1G1H1I1J1/1K1L1M1N2/a1b1c1d1e1/1f1g1h1i1j/k1l1m1n1o1 0";
  EXPECT_THAT(legal_at("salta", position), Not(Contains("i5-j4")));
  EXPECT_THAT(legal_at("salta", position), Contains("j6-i7"));
}

TEST(Salta, AHandicapCanOvertakeAnArrival) {
  // Blue is one step from home, and Red two.
  const std::string position =
      "1K1L1M1N1O/F1G1H1I1J1/3B1C1D1E/A9/10/10/1e1d6/4c1b1a1/1j1i1h1g1f/o1n1m1l1k1 0";
  EXPECT_THAT(ending("salta:handicap=1", position, "a7-b8").winning_seats(), ElementsAre(0));
  EXPECT_THAT(ending("salta:handicap=2", position, "a7-b8").winning_seats(), ElementsAre(1));
  // At the limit Blue needs 2 and adds 1; Red needs 3, or else 1.
  EXPECT_EQ(ending("salta:limit=1", position, "d8-c7 d4-e5").reason, "move limit");
  EXPECT_THAT(ending("salta:limit=1", position, "d8-c7 d4-e5").winning_seats(), ElementsAre());
  EXPECT_THAT(ending("salta:limit=1", position, "d8-c7 b4-a3").winning_seats(), ElementsAre(1));
}

TEST(Salta, RefusesAPieceOnALightCell) {
  const char* const position =
      "1e1d1c1b1a/j1i1h1g1f1/1o1n1m1l1k/10/10/10/K9/2L1M1N1O1/1F1G1H1I1J/A1B1C1D1E1 0";
  EXPECT_THAT([&] { legal_at("salta", position); }, refuses("K could never get to a4"));
}

TEST(Races, AtTheStartOnlyTheTurnTellsTheSeatsApart) {
  for (const char* spec :
       {"halma:players=4", "chinese-checkers:players=6", "baraonda", "salta", "chelma"}) {
    const LoadedGame game = load(spec);
    std::vector<double> lead(game.features->declared().size());
    game.features->accumulate(game.rules->start(), 0, 1, lead);
    game.features->accumulate(game.rules->start(), game.rules->seats() / 2, -1, lead);
    lead[game.weights_format().index_of("turn")] -= 1;
    EXPECT_THAT(lead, testing::Each(0)) << spec;
  }
}

TEST(Chelma, APieceAtHomeLosesFromTheDeadlineOn) {
  const std::string position = "8/8/8/8/KQRRBBNN/kqrrbb2/1P1p1pnn/6P1 0 ";
  EXPECT_EQ(ending("chelma", position + "29", "a4-a5").reason, "goes on");
  EXPECT_THAT(ending("chelma", position + "30", "a4-a5").winning_seats(), ElementsAre(1));
}

TEST(Chelma, APositionMustFitTheOrderOfDrops) {
  EXPECT_THAT(legal_at("chelma", "kp6/pq6/8/8/8/8/6QP/5RPK 1"), Contains("N@c8"));
  EXPECT_THAT([] { legal_at("chelma", "kp6/pq6/8/8/8/8/6QP/5RPK 0"); }, refuses("turn to drop"));
  EXPECT_THAT([] { legal_at("chelma", "kp6/pq6/8/8/8/8/7P/4Q1PK 0"); }, refuses("no room"));
}

}  // namespace
}  // namespace ludolab::test
