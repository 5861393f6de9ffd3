#include <gmock/gmock.h>

#include "support/erased_kernels.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

/// Checks the invariants of every search, on every game that it suits.
class EverySearch : public testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] std::vector<Player> players(const LoadedGame& game) const {
    std::vector<Player> all;
    for (const SearchKind& search : registry().searches()) {
      if (search.suits(*game_.rules)) {
        all.push_back(make_player(registry(), game, search.name));
      }
    }
    return all;
  }

  void expect_legal(const Choice<AnyMove>& choice) const {
    EXPECT_THAT(game_.rules->legal_moves(line_.state()), testing::Contains(choice.move));
    EXPECT_THAT(choice.score.value_or(0), testing::AllOf(testing::Ge(0), testing::Le(1)));
    for (const Variation<AnyMove>& variation : choice.lines) {
      Line line = line_;
      for (const std::string& move : move_texts(*game_.rules, variation.moves)) {
        line.play_text(move);
      }
    }
  }

  const LoadedGame game_ = load(GetParam());
  const Line line_ = sample_positions(*game_.rules, 1, 1, 4).at(0);
};

TEST_P(EverySearch, AnswersLegallyUnderAnyLimit) {
  for (const Player& player : players(game_)) {
    SCOPED_TRACE(player.spec);
    const auto agent = player.make_agent();
    expect_legal(ask(*agent, {.nodes = 1}, line_, 3));
    expect_legal(ask(*agent, {.nodes = 2000}, line_, 3));
    expect_legal(ask(*agent, {.time = Seconds(0.002)}, line_, 3));

    const std::stop_source stop;
    stop.request_stop();
    Random random(1);
    expect_legal(
        agent->choose({line_.state(), line_.start(), line_.moves(), random, {}, stop.get_token()}));
  }
}

TEST_P(EverySearch, ForgetsAllWhenReset) {
  for (const Player& player : players(game_)) {
    const auto agent = player.make_agent();
    const Choice<AnyMove> first = ask(*agent, {.nodes = 2000}, line_);
    agent->reset();
    const Choice<AnyMove> second = ask(*agent, {.nodes = 2000}, line_);
    EXPECT_EQ(std::tie(first.move, first.score, first.depth, first.nodes),
              std::tie(second.move, second.score, second.depth, second.nodes))
        << player.spec;
  }
}

TEST_P(EverySearch, PlaysAlikeOnTheErasedGame) {
  LoadedGame erased = game_;
  erased.compiled_searches.clear();
  erased.kernels = erased_kernels();
  const std::vector<Player> compiled = players(game_);
  const std::vector<Player> generic = players(erased);
  for (std::size_t index = 0; index < compiled.size(); ++index) {
    const Choice<AnyMove> fast = ask(*compiled[index].make_agent(), {.nodes = 2000}, line_);
    const Choice<AnyMove> slow = ask(*generic[index].make_agent(), {.nodes = 2000}, line_);
    EXPECT_EQ(std::tie(fast.move, fast.score, fast.nodes),
              std::tie(slow.move, slow.score, slow.nodes))
        << compiled[index].spec;
  }
}

TEST_P(EverySearch, MinimaxKeepsToItsNodes) {
  for (const std::uint64_t nodes : {1, 63, 64, 65, 1000}) {
    EXPECT_EQ(ask(game_, "expectimax:nodes=" + std::to_string(nodes), line_).nodes, nodes);
  }
}

INSTANTIATE_TEST_SUITE_P(Variants, EverySearch, testing::ValuesIn(variants()), kNameBySpec);

}  // namespace
}  // namespace ludolab::test
