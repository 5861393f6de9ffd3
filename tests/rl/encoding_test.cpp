#include "ludolab/rl/encoding.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <gmock/gmock.h>

#include "support/games.hpp"
#include "support/random_rules.hpp"

namespace ludolab::test {
namespace {

std::vector<float> planes_of(const rl::Encoding& encoding, const AnyState& state, Seat viewer) {
  std::vector<float> planes(encoding.observation_size(), -7);
  encoding.observe(state, viewer, planes);
  return planes;
}

std::vector<rl::LegalMove> legal_in(const rl::Encoding& encoding, const AnyState& state) {
  std::vector<rl::LegalMove> legal;
  encoding.list_legal(state, encoding.game().to_move(state), legal);
  return legal;
}

void expect_distinct_actions(const LoadedGame& game, const rl::Encoding& encoding, int plies) {
  for (const AnyState& state : random_states(game, 1, plies)) {
    if (game.rules->to_move(state) == kNobody) {
      break;
    }
    std::set<int> actions;
    for (const auto& [move, action] : legal_in(encoding, state)) {
      ASSERT_TRUE(action >= 0 && action < static_cast<int>(encoding.actions()));
      ASSERT_TRUE(actions.insert(action).second)
          << game.rules->move_text(move) << " in " << game.rules->position_text(state);
    }
    const std::vector<float> planes = planes_of(encoding, state, game.rules->seats() - 1);
    ASSERT_TRUE(std::ranges::all_of(planes, [](float value) { return std::isfinite(value); }));
  }
}

std::vector<float> image_of(const std::vector<float>& planes, const rl::Symmetry& symmetry) {
  const std::size_t squares = symmetry.squares.size();
  std::vector<float> image(planes.size());
  for (std::size_t index = 0; index < planes.size(); ++index) {
    image[index - index % squares + symmetry.squares[index % squares]] = planes[index];
  }
  return image;
}

/// Plays a random game and its image side by side.
void expect_image_game(const rl::Encoding& encoding, const rl::Symmetry& symmetry, int plies) {
  const AnyGame& game = encoding.game();
  AnyState state = game.start();
  AnyState image = state;
  Random random(2);
  for (Seat mover = game.to_move(state); mover != kNobody && plies-- > 0;
       mover = game.to_move(state)) {
    const Seat viewer = std::max(mover, 0);
    ASSERT_EQ(image_of(planes_of(encoding, state, viewer), symmetry),
              planes_of(encoding, image, viewer))
        << game.position_text(state) << " and " << game.position_text(image);
    const std::vector<rl::LegalMove> theirs = legal_in(encoding, image);
    ASSERT_EQ(theirs.size(), legal_in(encoding, state).size());
    const AnyMove move = game.draw_move(state, random);
    const auto found = std::ranges::find(theirs, symmetry.actions[encoding.action_of(mover, move)],
                                         &rl::LegalMove::action);
    ASSERT_NE(found, theirs.end()) << game.move_text(move) << " in " << game.position_text(state);
    game.play(state, move);
    game.play(image, found->move);
    ASSERT_EQ(game.to_move(image), game.to_move(state));
  }
  if (game.to_move(state) == kNobody) {
    EXPECT_EQ(game.outcome(image).winners, game.outcome(state).winners);
  }
}

/// Only a symmetry that leaves the start as it is has a game to compare with.
void expect_image_games(const rl::Encoding& encoding, int plies) {
  const std::vector<float> start = planes_of(encoding, encoding.game().start(), 0);
  for (const rl::Symmetry& symmetry : encoding.symmetries()) {
    if (image_of(start, symmetry) == start) {
      expect_image_game(encoding, symmetry, plies);
    }
  }
}

std::vector<std::string> variants_with_planes() {
  std::vector<std::string> specs = variants();
  std::erase_if(specs, [](const std::string& spec) { return spec.starts_with("pig"); });
  return specs;
}

class EveryEncoding : public testing::TestWithParam<std::string> {};

TEST_P(EveryEncoding, GivesDistinctActionsAndTrueSymmetries) {
  const LoadedGame game = load(GetParam());
  const auto encoding = game.make_encoding();
  expect_distinct_actions(game, *encoding, 300);
  expect_image_games(*encoding, 80);
}

INSTANTIATE_TEST_SUITE_P(, EveryEncoding, testing::ValuesIn(variants_with_planes()), kNameBySpec);

TEST(Encoding, SuitsRandomRuleFiles) {
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    const auto [text, game] = random_rules(seed);
    SCOPED_TRACE(text);
    const auto encoding = game.make_encoding();
    expect_distinct_actions(game, *encoding, 60);
    expect_image_games(*encoding, 30);
  }
}

TEST(Encoding, NumbersAChoiceBesideTheLastSeed) {
  const LoadedGame game = load(R"toml(format = "ludolab-rules"
version = 2
board.size = [6, 2]
tracks.ring = "a1-f1 f2-a2 a1"
seeds.each = 4
move = [{sow = "rank(1)", along = "ring"}]
effect = [{choose = "beside(to, orthogonal)", capture = "chosen"}]
end = [{win = "score > 24"}]
)toml");
  expect_distinct_actions(game, *game.make_encoding(), 100);
}

TEST(Encoding, FindsTheKnownSymmetries) {
  const auto count = [](std::string_view spec) {
    return load(spec).make_encoding()->symmetries().size();
  };
  EXPECT_EQ(count("othello"), 8);
  EXPECT_EQ(count("gomoku"), 8);
  EXPECT_EQ(count("connect-four"), 2);
  EXPECT_EQ(count("xiangqi"), 2);
  EXPECT_EQ(count("hex"), 2);
  EXPECT_EQ(count("tab"), 1);
}

TEST(Encoding, ShowsNoSecret) {
  const LoadedGame game = load("high-voltage:players=3");
  const auto encoding = game.make_encoding();
  Random random(1);
  int different_deals = 0;
  for (const AnyState& state : random_states(game, 1, 100)) {
    const AnyState other = game.rules->sample(game.rules->view(state, 1), random);
    EXPECT_EQ(planes_of(*encoding, other, 1), planes_of(*encoding, state, 1));
    different_deals += planes_of(*encoding, other, 0) != planes_of(*encoding, state, 0) ? 1 : 0;
  }
  EXPECT_GT(different_deals, 10);
}

TEST(Encoding, RefusesAGameThatDeclaresNoPlanes) {
  EXPECT_THAT([] { std::ignore = load("pig").make_encoding(); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("pig")));
}

}  // namespace
}  // namespace ludolab::test
