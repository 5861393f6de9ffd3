#include "reference/reference.hpp"

#include <algorithm>
#include <map>

#include <gmock/gmock.h>

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/core/spec.hpp"

#include "support/designs.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

/// Returns the legal moves by name, or none when the game is over.
std::map<std::string, reference::Move> moves_of(reference::Game& slow) {
  std::vector<reference::Move> moves;
  if (!slow.winners()) {
    slow.list_moves(moves);
  }
  std::map<std::string, reference::Move> named;
  for (const reference::Move& move : moves) {
    EXPECT_TRUE(named.emplace(slow.name(move), move).second) << slow.name(move);
  }
  return named;
}

/// Random play seldom crowds a camp or reaches a goal, so most moves are greedy ones.
void expect_same_game(const LoadedGame& game, std::uint64_t seed) {
  auto slow = game.is_composed ? nullptr : reference::start(game.full_spec);
  slow = slow ? std::move(slow) : reference::any_race(*game.race_rules);
  const auto greedy = make_player(registry(), game, "greedy").make_agent();
  RandomPlay<AnyGame> play(*game.rules);
  Random random(seed);
  Line line(*game.rules);
  while (line.moves().size() < 1000) {
    const auto moves = moves_of(*slow);
    std::vector<std::string> expected(moves.size());
    std::ranges::transform(moves, expected.begin(), [](const auto& entry) { return entry.first; });
    ASSERT_EQ(legal_texts(game, line.state()), expected) << game.rules->position_text(line.state());
    if (line.to_move() == kNobody) {
      EXPECT_EQ(game.rules->outcome(line.state()).winning_seats(), slow->winners());
      return;
    }
    const bool whim = line.to_move() == kChance || random.below(4) < seed % 3 + 1;
    line.play(whim ? play.draw(line.state(), random) : ask(*greedy, {}, line).move);
    slow->play(moves.at(game.rules->move_text(line.moves().back())));
  }
}

class AgainstReference : public testing::TestWithParam<std::string> {};

TEST_P(AgainstReference, SameMovesAndWinners) {
  const LoadedGame game = load(GetParam());
  const int games = game.rules->max_moves() > 1000 ? 1 : 12;
  for (int seed = 0; seed < games; ++seed) {
    expect_same_game(game, seed);
  }
}

TEST(AgainstReferenceRace, RandomDesigns) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const LoadedGame game = random_design(seed);
    SCOPED_TRACE(game.full_spec);
    expect_same_game(game, seed);
  }
}

std::vector<std::string> variants_with_a_reference() {
  std::vector<std::string> specs = variants();
  std::erase_if(specs, [](const std::string& spec) {
    const std::string name = Spec::parse(spec).name;
    return name == "xiangqi" || name == "entropy" || name == "pig" || name == "high-voltage" ||
           name == "carcassonne-finale";
  });
  return specs;
}

INSTANTIATE_TEST_SUITE_P(Variants, AgainstReference, testing::ValuesIn(variants_with_a_reference()),
                         kNameBySpec);

INSTANTIATE_TEST_SUITE_P(
    CrowdedBoards, AgainstReference,
    testing::Values("halma:size=5,pieces=10,limit=40", "halma:size=5,pieces=10,jump=free,limit=40",
                    "halma:size=6,pieces=6,players=4,goal=closest,jump=symmetric,limit=40",
                    "halma:size=8,pieces=13,players=4,limit=30",
                    "super-halma:size=7,pieces=6,limit=40", "super-halma:size=9,pieces=3,limit=40"),
    kNameBySpec);

}  // namespace
}  // namespace ludolab::test
