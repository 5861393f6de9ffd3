#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

using testing::Contains;
using testing::Not;

/// Returns nothing if the game is not over.
std::optional<std::vector<Seat>> winners(std::string_view spec, std::string_view position,
                                         std::string_view moves) {
  const LoadedGame game = load(spec);
  const Line line = line_of(game, position, moves);
  return line.to_move() == kNobody
             ? std::optional(game.rules->outcome(line.state()).winning_seats())
             : std::nullopt;
}

TEST(Halma, AWholePathIsTheSameMoveAsItsEnds) {
  const LoadedGame game = load("halma:size=8,pieces=3");
  const std::string position = "6BB/8/8/8/3B4/8/1A6/A6A 0";
  EXPECT_EQ(line_of(game, position, "a1-c3-e5").moves(), line_of(game, position, "a1-e5").moves());
  EXPECT_THAT([&] { line_of(game, position, "a1-a2-e5"); }, refuses("'a1-a2-e5'"));
  EXPECT_THAT([&] { line_of(game, position, "a1-c3-a1"); }, refuses("'a1-c3-a1'"));
  EXPECT_THAT([&] { line_of(game, position, "a1-a1"); }, refuses("'a1-a1'"));
}

TEST(Halma, TrappingIsForbiddenUnlessAllowed) {
  const std::string spec = "halma:size=6,pieces=6";
  const std::string position = "2BBBB/5B/6/3A1A/3AAA/3A1B 0";
  EXPECT_THAT(legal_at(spec, position), Not(Contains("d2-e1")));
  EXPECT_THAT(legal_at(spec + ",trapping=allowed", position), Contains("d2-e1"));
  // Leaving d1 gives the piece on f1 a jump.
  EXPECT_THAT(legal_at(spec, position), Contains("d1-e1"));
}

TEST(Halma, APieceInItsTargetMayBeShutIn) {
  EXPECT_THAT(legal_at("halma:size=6,pieces=6", "BBBB2/B5/6/A1A3/AAA3/B1A3 0"), Contains("c2-b1"));
}

TEST(Halma, AFilledTargetWinsDespiteASpoiler) {
  const std::string position = "3AB/3A1/B4/1B3/2A2 0";
  EXPECT_EQ(winners("halma:size=5,pieces=3", position, "d4-e4"), std::vector<Seat>{0});
  EXPECT_EQ(winners("halma:size=5,pieces=3,goal=all", position, "d4-e4"), std::nullopt);
}

TEST(Halma, ASeatCanWinOnAnotherSeatsMove) {
  EXPECT_EQ(winners("halma:size=5,pieces=3", "3AA/3B1/B4/1B3/2A2 1", "d4-e4"),
            std::vector<Seat>{0});
}

TEST(Halma, AWinOnTheLastMoveBeatsTheLimit) {
  const std::string position = "2AAA/5/5/1B3/BB3 1 7";
  EXPECT_EQ(winners("halma:size=5,pieces=3,limit=7", position, "b2-a2"), std::vector<Seat>{1});
  EXPECT_EQ(winners("halma:size=5,pieces=3,limit=7", position, "b2-b3"), std::vector<Seat>{});
}

TEST(Halma, ClosestNeedsEveryPieceWithinThreeSteps) {
  // The piece on a1 is walled in, so conditions 1, 2 and 4 hold on both boards.
  const std::string spec = "halma:pieces=6,goal=closest,trapping=allowed,size=";
  EXPECT_EQ(winners(spec + "5", "2AAA/3AA/B1B2/BB3/ABB2 1", ""), std::vector<Seat>{0});
  EXPECT_EQ(winners(spec + "6", "3AAA/4AA/6/B1B3/BB4/ABB3 1", ""), std::nullopt);
}

TEST(Halma, RefusesCampsThatOverlap) {
  EXPECT_THAT([] { load("halma:size=6"); }, refuses("overlap"));
  EXPECT_THAT([] { load("halma:size=7,players=4"); }, refuses("pieces=13"));
}

TEST(Halma, RefusesAWrongPositionWithTheCause) {
  const auto reading = [](const char* position) {
    return [=] { legal_at("halma:size=5,pieces=3,limit=9", position); };
  };
  EXPECT_THAT(reading("3BB/4B/5/5/AA3 0"), refuses("2 pieces of A"));
  EXPECT_THAT(reading("3BB/4B/6/A4/AA3 0"), refuses("row 3"));
  EXPECT_THAT(reading("3BB/4C/5/A4/AA3 0"), refuses("e4 holds 'C'"));
  EXPECT_THAT(reading("3BB/4B/5/A4/AA3 2"), refuses("seat to move is '2'"));
  EXPECT_THAT(reading("3BB/4B/5/A4/AA3 1 10"), refuses("move number is '10'"));
}

}  // namespace
}  // namespace ludolab::test
