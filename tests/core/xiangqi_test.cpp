#include <fmt/core.h>

#include "support/files.hpp"
#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

class Xiangqi : public testing::Test {
 protected:
  std::string best(std::string_view agent, const Line& line) {
    return game_.rules->move_text(ask(game_, agent, line).move);
  }

  const LoadedGame game_ = load("xiangqi");
};

TEST_F(Xiangqi, PerftAgreesWithOtherEngines) {
  for (const auto& row : data_rows("xiangqi-perft.tsv")) {
    if (std::stoi(row[1]) < 5) {
      EXPECT_EQ(
          game_.rules->perft(line_of(game_, row[0]).state(), std::stoi(row[1]), LastPly::kCounted),
          std::stoull(row[2]))
          << row[0];
    }
  }
}

TEST_F(Xiangqi, RepetitionsGetTheAsianVerdicts) {
  for (const auto& row : data_rows("xiangqi-repetition.tsv")) {
    const Line line = line_of(game_, row[0], row[1]);
    ASSERT_EQ(line.to_move(), kNobody) << row[3];
    const std::vector<Seat> winners = line.outcome().winning_seats();
    EXPECT_EQ(winners.empty() ? "[]" : fmt::format("[{}]", winners[0]), row[2]) << row[3];
    EXPECT_THAT(line.legal_moves(), IsEmpty());
  }
}

TEST_F(Xiangqi, AStalemateLoses) {
  const Line line = line_of(game_, "3k5/9/3P5/9/9/9/9/9/9/5K3 w", "f0e0");
  ASSERT_EQ(line.to_move(), kNobody);
  EXPECT_THAT(line.outcome().winning_seats(), ElementsAre(0));
  EXPECT_EQ(line.outcome().reason, "stalemate");
}

TEST_F(Xiangqi, QuietPliesDrawButNotInPerftNorOverAMate) {
  const std::string position = "3k5/8R/9/6p2/9/9/R8/9/9/4K4 w - - 119 90";
  const Line drawn = line_of(game_, position, "a3a4");
  ASSERT_EQ(drawn.to_move(), kNobody);
  EXPECT_TRUE(drawn.outcome().is_draw());
  EXPECT_THAT(drawn.legal_moves(), IsEmpty());
  EXPECT_EQ(line_of(game_, position, "a3d3").outcome().reason, "checkmate");
  EXPECT_EQ(game_.rules->perft(line_of(game_, position).state(), 3, LastPly::kCounted),
            game_.rules->perft(line_of(game_, position.substr(0, position.find('-'))).state(), 3,
                               LastPly::kCounted));
}

TEST_F(Xiangqi, ReadsOtherSpellings) {
  const Line line =
      line_of(game_, "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r", "H2-E2");
  EXPECT_EQ(game_.rules->hash(line.state()), game_.rules->hash(line_of(game_, "", "h2e2").state()));
}

TEST_F(Xiangqi, RefusesAnImpossiblePositionWithTheReason) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"9/9/9/9/9/9/9/9/9/4K4 w", "Black has no general"},
      {"3k5/9/9/9/9/9/9/9/9/K8 w", "general cannot stand on a0"},
      {"3k5/9/9/9/9/9/9/9/9/B3K4 w", "elephant cannot stand on a0"},
      {"3k5/9/9/9/9/9/9/9/3A5/4K4 w", "advisor cannot stand on d1"},
      {"3k5/9/9/9/9/9/1P7/9/9/4K4 w", "soldier cannot stand on b3"},
      {"3k5/9/9/9/9/9/9/9/9/RRR1K4 w", "more than 2 chariots"},
      {"3k5/9/9/9/9/9/9/9/9/3RK4 w", "Black is in check but not to move"},
      {"4k4/9/9/9/9/9/9/9/9/4K4 w", "generals face each other"},
      {"3k5/9/9/9/9/9/9/9/4K4 w", "9 rows"},
      {"3k5/9/9/9/9/9/9/9/9/4K4 x", "side to move is 'x'"}};
  for (const auto& refusal : cases) {
    EXPECT_THAT([&] { line_of(game_, refusal.first); }, refuses(refusal.second));
  }
}

TEST_F(Xiangqi, SearchFindsTheKeysOfMates) {
  for (const auto& row : data_rows("xiangqi-mates.tsv")) {
    const std::string agent =
        fmt::format("alphabeta:quiescence=false,depth={}", 2 * std::stoi(row[1]) - 1);
    const Choice<AnyMove> choice = ask(game_, agent, line_of(game_, row[0]));
    EXPECT_EQ(game_.rules->move_text(choice.move), row[2]) << row[0];
    EXPECT_EQ(choice.score, 1) << row[0];
  }
}

TEST_F(Xiangqi, QuiescenceSeesTheRecapture) {
  const Line start(*game_.rules);
  const std::vector<std::string> cannon_takes_horse = {"b2b9", "h2h9"};
  EXPECT_THAT(cannon_takes_horse, Contains(best("alphabeta:depth=1,quiescence=false", start)));
  for (const auto& line : ask(game_, "alphabeta:depth=1", start, 44).lines) {
    EXPECT_LT(line.score, 0.6);
  }
}

TEST_F(Xiangqi, SearchesKnowThatAPerpetualCheckLoses) {
  const Line line =
      line_of(game_, "4k4/R8/9/9/9/9/8p/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8");
  for (const char* agent :
       {"alphabeta:depth=3", "alphabeta:depth=2,model=maxn", "mcts:playouts=200"}) {
    EXPECT_EQ(best(agent, line), "e8e9") << agent;
    EXPECT_EQ(ask(game_, agent, line).score, 1) << agent;
  }
}

TEST_F(Xiangqi, ARepetitionOutranksTheDrawByQuietPlies) {
  const Line line = line_of(game_, "3k5/R8/9/9/9/9/9/9/1rr6/4K4 w - - 112 1",
                            "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8");
  EXPECT_EQ(best("alphabeta:depth=3", line), "d8d9");
}

TEST_F(Xiangqi, TheTableKeepsNoScoreThatDependsOnThePath) {
  const Player player = make_player(registry(), game_, "alphabeta:depth=4");
  const auto agent = player.make_agent();
  const Line before =
      line_of(game_, "4k4/R8/9/9/9/9/8p/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8");
  const Line fresh = line_of(game_, game_.rules->position_text(before.state()));
  EXPECT_NE(game_.rules->move_text(ask(*agent, player.limits, before, 99).move), "a9a8");
  const auto worst = [&](const Choice<AnyMove>& choice) { return choice.lines.back().score; };
  EXPECT_EQ(worst(ask(*agent, player.limits, before, 99)), 0);
  EXPECT_EQ(worst(ask(*agent, player.limits, fresh, 99)),
            worst(ask(game_, "alphabeta:depth=4", fresh, 99)));
}

}  // namespace
}  // namespace ludolab::test
