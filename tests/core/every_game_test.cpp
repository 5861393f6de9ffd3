#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <gmock/gmock.h>

#include "ludolab/util/error.hpp"

#include "support/allocations.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

/// Checks the invariants of every game, in positions from random play.
class EveryGame : public testing::TestWithParam<std::string> {
 protected:
  static constexpr int kPlies = 250;

  [[nodiscard]] double strength_by_features(const AnyState& state, Seat seat,
                                            std::span<const double> weights) const {
    const WeightLayout layout = game_.features->weight_layout();
    const double progress = game_.features->progress(state);
    std::vector<double> values(layout.named.size());
    std::vector<EntryCount> entries;
    game_.features->accumulate(state, seat, 1, values);
    game_.features->append_entries(state, seat, entries);
    double sum = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
      sum += values[row] * layout.weight(weights, row, progress);
    }
    for (const EntryCount count : entries) {
      EXPECT_LT(values.size() + count.entry, layout.rows());
      sum += count.times * layout.weight(weights, values.size() + count.entry, progress);
    }
    return sum;
  }

  const LoadedGame game_ = load(GetParam());
  const AnyGame& rules_ = *game_.rules;
  const std::vector<AnyState> states_ = random_states(game_, 1, kPlies);
};

TEST_P(EveryGame, PositionsSurviveTheirText) {
  for (const AnyState& state : states_) {
    const std::string text = rules_.position_text(state);
    const AnyState fresh = rules_.parse_position(text);
    ASSERT_EQ(rules_.position_text(fresh), text);
    ASSERT_EQ(rules_.hash(fresh), rules_.hash(state)) << text;
    ASSERT_EQ(rules_.to_move(fresh), rules_.to_move(state)) << text;
    ASSERT_EQ(legal_texts(game_, fresh), legal_texts(game_, state)) << text;
    ASSERT_EQ(rules_.diagram(fresh), rules_.diagram(state)) << text;
  }
}

TEST_P(EveryGame, MovesSurviveTheirText) {
  Random random(2);
  for (const AnyState& state : states_) {
    const std::vector<AnyMove> moves = rules_.legal_moves(state);
    for (int tried = 0; tried < 3 && !moves.empty(); ++tried) {
      const AnyMove move = moves[random.below(moves.size())];
      ASSERT_EQ(rules_.parse_move(state, rules_.move_text(move)), move) << rules_.move_text(move);
    }
    ASSERT_EQ(rules_.parse_move(state, "nonsense"), std::nullopt);
  }
}

TEST_P(EveryGame, ListsEachMoveOnceAndNoneWhenOver) {
  for (const AnyState& state : states_) {
    const std::vector<std::string> texts = legal_texts(game_, state);
    ASSERT_EQ(std::ranges::adjacent_find(texts), texts.end());
    ASSERT_EQ(texts.empty(), rules_.to_move(state) == kNobody);
    ASSERT_LE(texts.size(), rules_.max_moves());
    ASSERT_EQ(rules_.perft(state, 1, LastPly::kCounted), texts.size());
    ASSERT_LT(rules_.to_move(state), rules_.seats());
  }
}

TEST_P(EveryGame, DifferentPositionsHashDifferently) {
  std::map<std::uint64_t, std::string> seen;
  for (const AnyState& state : states_) {
    const std::string text = rules_.position_text(state);
    ASSERT_EQ(seen.emplace(rules_.hash(state), text).first->second, text);
  }
}

TEST_P(EveryGame, ChanceMovesOnlyWhereDeclaredAndByPositiveWeights) {
  bool met_chance = false;
  for (const AnyState& state : states_) {
    if (rules_.to_move(state) == kChance) {
      met_chance = true;
      for (const AnyMove outcome : rules_.legal_moves(state)) {
        ASSERT_GT(rules_.chance_weight(state, outcome), 0);
      }
    }
  }
  EXPECT_EQ(met_chance, rules_.has_chance());
}

TEST_P(EveryGame, EndsWithOnePointSharedOut) {
  const AnyState last = random_states(game_, 3, 100'000).back();
  ASSERT_EQ(rules_.to_move(last), kNobody);
  const Outcome outcome = rules_.outcome(last);
  const SeatValues shares = outcome.shares(rules_.seats());
  EXPECT_DOUBLE_EQ(std::accumulate(shares.begin(), shares.end(), 0.0), 1);
  EXPECT_LT(outcome.winners, 1 << rules_.seats());
  EXPECT_NE(outcome.reason, "");
  const AnyState fresh = rules_.parse_position(rules_.position_text(last));
  ASSERT_EQ(rules_.to_move(fresh), kNobody);
  EXPECT_EQ(rules_.outcome(fresh).winners, outcome.winners);
}

TEST_P(EveryGame, GeneratesPlaysAndEvaluatesWithoutAllocating) {
  const auto evaluator = game_.features->evaluator(game_.weights("default"));
  RandomPlay<AnyGame> play(rules_);
  Random random(4);
  AnyState state = rules_.start();
  double sum = 0;
  const std::uint64_t before = allocations();
  for (int ply = 0; ply < kPlies && rules_.to_move(state) != kNobody; ++ply) {
    rules_.play(state, play.draw(state, random));
    sum += expected_result(rules_, *evaluator, state, 0);
  }
  EXPECT_EQ(allocations(), before);
  EXPECT_TRUE(std::isfinite(sum));
}

TEST_P(EveryGame, EvaluatesByTheFeaturesThatTuningSees) {
  const WeightLayout layout = game_.features->weight_layout();
  Random random(5);
  // These games round full weights to fixed point.
  const bool packs = GetParam() == "othello" || GetParam() == "xiangqi";
  for (const std::size_t size : {layout.named.size(), layout.rows() * layout.phases}) {
    std::vector<double> weights(size);
    std::ranges::generate(weights, [&] { return random.fraction() - 0.5; });
    const auto evaluator = game_.features->evaluator(Weights{.values = weights});
    for (const AnyState& state : std::span(states_).first(states_.size() - 1)) {
      evaluator->reset(state);
      for (Seat seat = 0; seat < rules_.seats(); ++seat) {
        ASSERT_NEAR(evaluator->value(state)[seat], strength_by_features(state, seat, weights),
                    packs && size > layout.named.size() ? 1e-5 : 1e-9);
      }
    }
  }
}

TEST_P(EveryGame, DamagedPositionsAreRefusedOrPlayable) {
  Random random(6);
  int refused = 0;
  for (const AnyState& state : states_) {
    std::string text = rules_.position_text(state);
    const std::string insert(random.below(3), text[random.below(text.size())]);
    text.replace(random.below(text.size()), random.below(3), insert);
    try {
      const AnyState damaged = rules_.parse_position(text);
      for (const AnyMove move : rules_.legal_moves(damaged)) {
        const AnyState next = after(rules_, damaged, move);
        ASSERT_NE(rules_.hash(next), rules_.hash(damaged)) << text;
      }
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

TEST_P(EveryGame, ItsSpecsNameTheSameVariant) {
  EXPECT_EQ(load(game_.is_composed ? game_.full_spec : game_.spec).full_spec, game_.full_spec);
  EXPECT_EQ(load(game_.full_spec).spec, game_.spec);
}

INSTANTIATE_TEST_SUITE_P(Variants, EveryGame, testing::ValuesIn(variants()), kNameBySpec);

}  // namespace
}  // namespace ludolab::test
