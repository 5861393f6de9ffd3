#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/catalog/sample_positions.hpp"
#include "ludolab/search/mcts/mcts_tree.hpp"
#include "ludolab/search/mcts/simulator.hpp"
#include "ludolab/search/threads.hpp"

#include "search/plain_search.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

std::uint32_t root_visits_of(const Choice<AnyMove>& choice) {
  std::uint32_t sum = 0;
  for (const auto& [move, visits] : choice.visits) {
    sum += visits;
  }
  return sum;
}

/// In a game of two seats, every simulation through a node but its first went on to a child, and
/// gave both the same result. Returns the nodes that were checked.
int expect_consistent_subtree(MctsTree& tree, const MctsNode& node, const AnyGame& game,
                              AnyState state) {
  const Seat chooser = game.to_move(state);
  game.play(state, node.move);
  const Seat mover = game.to_move(state);
  int checked = 1;
  double visits = 0;
  double total = 0;
  for (MctsNode* child = tree.first_child(node); child != nullptr;
       child = tree.next_sibling(*child)) {
    if (const std::uint32_t own = child->visits.load(); own > 0) {
      visits += own;
      total += mover == chooser ? child->total.load() : own - child->total.load();
      checked += expect_consistent_subtree(tree, *child, game, state);
    }
  }
  if (!node.proven()) {
    EXPECT_EQ(node.visits.load(), 1 + visits);
  }
  if (!node.proven() && mover != kChance && chooser != kChance) {
    EXPECT_NEAR(node.total.load() - total, 0.5, 0.5001);
  }
  return checked;
}

TEST(MctsThreads, LoseNoVisitAndNoResult) {
  constexpr int kThreads = 3;
  constexpr std::uint32_t kEach = 3000;
  for (const auto& entry : std::vector<std::pair<std::string, UctSettings>>{
           {"othello", {.exploration = 0.7, .rollout_plies = kMaxPlayoutPlies, .batch = 16}},
           {"othello", {.exploration = 0.3, .puct = 0.1}},
           {"xiangqi", {.exploration = 0.3, .widening = 1}},
           {"tab", {.exploration = 0.2, .batch = 4}}}) {
    SCOPED_TRACE(entry.first);
    const LoadedGame game = load(entry.first);
    const Model model = game.model(game.weights("untuned"));
    const Line line = sample_positions(*game.rules, 1, 1).at(0);
    MctsTree tree(16 << 20);
    run_on_threads(kThreads, {}, [&](int thread, const std::stop_token& /*stop*/) {
      const auto evaluator = model.evaluator();
      const auto simulator = game.kernels.uct(*game.rules, *evaluator, tree, entry.second);
      Random random(thread);
      Budget budget({}, {});
      simulator->begin({line.state(), line.start(), line.moves(), random}, thread, kThreads);
      for (std::uint32_t done = 0; done < kEach;) {
        done += simulator->simulate(kEach - done, random, budget).simulations;
      }
      simulator->flush();
      return false;
    });
    EXPECT_EQ(tree.root().visits.load(), kThreads * kEach);
    int checked = 0;
    for (MctsNode* child = tree.first_child(tree.root()); child != nullptr;
         child = tree.next_sibling(*child)) {
      checked += child->visits.load() == 0
                     ? 0
                     : expect_consistent_subtree(tree, *child, *game.rules, line.state());
    }
    // Each simulation adds a node, unless the game is over.
    EXPECT_GT(checked, 0.9 * kThreads * kEach) << entry.first;
  }
}

TEST(MctsThreads, CountEachPlayoutOnceInEveryKindOfGame) {
  for (const char* spec : {"othello", "tab", "halma:players=4", "entropy", "high-voltage"}) {
    const LoadedGame game = load(spec);
    const Line line = sample_positions(*game.rules, 1, 1).at(0);
    // The longer search fills its memory.
    for (const int playouts : {3, 8001}) {
      const Choice<AnyMove> choice =
          ask(game,
              fmt::format("mcts:playouts={},threads=4,hash=1,weights=untuned,rollout=0", playouts),
              line);
      EXPECT_EQ(root_visits_of(choice), playouts) << spec;
      std::set<AnyMove> moves;
      for (const auto& [move, visits] : choice.visits) {
        EXPECT_TRUE(moves.insert(move).second) << spec;
      }
      EXPECT_THAT(moves, testing::IsSubsetOf(line.legal_moves())) << spec;
    }
  }
}

TEST(MctsThreads, ProveWhatMinimaxFinds) {
  const LoadedGame game = load("othello");
  for (int seed = 0; seed < 20; ++seed) {
    for (const Line& line : sample_positions(*game.rules, seed, 1, 53)) {
      const Choice<AnyMove> choice = ask(game, "mcts:playouts=1000000000,threads=3", line);
      PlainSearch plain(game, line.to_move());
      EXPECT_TRUE(choice.proven);
      EXPECT_EQ(choice.score, plain.value(line.state(), 100));
      EXPECT_EQ(choice.score, plain.value_after(line, choice.move, 100));
    }
  }
}

TEST(MctsThreads, FindAMateWithProgressiveWidening) {
  const LoadedGame game = load("xiangqi");
  const Line line = line_of(game, "2b1kc1RC/4a4/4b4/9/9/9/9/9/9/5K3 w");
  const Choice<AnyMove> choice = ask(game, "mcts:playouts=1000000000,threads=3", line);
  EXPECT_EQ(game.rules->move_text(choice.move), "h9f9");
  EXPECT_EQ(choice.score, 1);
}

TEST(MctsThreads, WeighChanceByItsOdds) {
  const LoadedGame game = load("tab:columns=7");
  const Line line = line_of(game, "-------/-------/----X4-O4/------- X move 2");
  EXPECT_NEAR(ask(game, "mcts:playouts=20000,rollout=full,threads=4", line).score.value_or(-1),
              ask(game, "expectimax:depth=12", line).score.value_or(-1), 0.05);
}

TEST(MctsThreads, ReuseTheTreeThatTheyGrewTogether) {
  const LoadedGame game = load("xiangqi");
  const auto agent = make_player(registry(), game, "mcts:threads=3").make_agent();
  Line line(*game.rules);
  const auto [move, visits] = ask(*agent, {.playouts = 3000}, line).visits.front();
  line.play(move);
  // The move's first simulation ended at its own node.
  EXPECT_EQ(root_visits_of(ask(*agent, {.playouts = 300}, line)), visits - 1 + 300);
}

TEST(InformationSets, GiveAllThreadsTheSameNodeForAKey) {
  constexpr std::uint32_t kKeys = 2000;
  constexpr int kThreads = 4;
  InformationSets sets(std::size_t{kThreads} * kKeys);
  std::vector<std::vector<std::uint32_t>> nodes(kThreads);
  run_on_threads(kThreads, {}, [&](int thread, const std::stop_token& /*stop*/) {
    for (std::uint32_t key = 0; key < kKeys; ++key) {
      nodes[thread].push_back(sets.insert(key, key * kThreads + thread));
    }
    return false;
  });
  EXPECT_THAT(nodes, testing::Each(nodes.front()));
  for (std::uint32_t key = 0; key < kKeys; ++key) {
    ASSERT_EQ(sets.find(key), nodes.front()[key]);
    ASSERT_EQ(nodes.front()[key] / kThreads, key);
  }
  sets.clear();
  EXPECT_EQ(sets.find(7), std::nullopt);
}

}  // namespace
}  // namespace ludolab::test
