#include <algorithm>
#include <cmath>
#include <functional>

#include <gmock/gmock.h>

#include "ludolab/catalog/solver.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

#include "support/against_reference.hpp"
#include "support/chi_squared.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/random_rules.hpp"

namespace ludolab::test {
namespace {

constexpr std::uint64_t kRandomRuleFiles = 250;

void expect_game_by_the_manual(const LoadedGame& game, std::uint64_t seed, std::size_t plies) {
  RandomPlay<AnyGame> play(*game.rules);
  Random random(seed);
  try {
    expect_same_play(game, *reference::any_composed(*game.composed_rules), plies,
                     [&](const Line& line) { return play.draw(line.state(), random); });
  } catch (const reference::TooManyChains&) {
    // The manual does not say how this game goes on.
  }
}

/// The built-in games with their default parameters are among the variants of reference_test.cpp.
class ComposedVariant : public testing::TestWithParam<std::string> {};

TEST_P(ComposedVariant, PlaysAsTheReference) {
  const LoadedGame game = load(GetParam());
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    expect_game_by_the_manual(game, seed, 200);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Parameters, ComposedVariant,
    testing::Values("amazons:size=6", "ataxx:size=4", "ataxx:size=9", "breakthrough:size=5",
                    "breakthrough:size=12", "connect-four:columns=4,rows=4,length=3",
                    "connect-four:columns=8,rows=8,length=5", "connect-four:columns=19,rows=19",
                    "gomoku:size=3,length=3", "gomoku:size=19,length=4", "hex:size=2,swap=true",
                    "hex:size=8,swap=true", "hex:size=17", "lines-of-action:size=4",
                    "lines-of-action:size=9", "morris:men=3", "morris:men=12,flying=false",
                    "reversi:size=4", "reversi:size=9", "reversi:size=12", "ur:pieces=2",
                    "yavalath:size=3,swap=true", "yavalath:size=10"),
    kNameBySpec);

void assert_position_survives_its_text(const LoadedGame& game, const AnyState& state) {
  const AnyGame& rules = *game.rules;
  const std::string text = rules.position_text(state);
  const AnyState fresh = rules.parse_position(text);
  ASSERT_EQ(rules.position_text(fresh), text);
  ASSERT_EQ(rules.hash(fresh), rules.hash(state));
  ASSERT_EQ(rules.to_move(fresh), rules.to_move(state));
  ASSERT_EQ(legal_texts(game, fresh), legal_texts(game, state));
  if (rules.to_move(state) == kNobody) {
    ASSERT_EQ(rules.outcome(fresh).winners, rules.outcome(state).winners);
  }
}

void assert_consistent_moves(const AnyGame& rules, const AnyState& state, Random& random) {
  const std::vector<AnyMove> moves = rules.legal_moves(state);
  ASSERT_EQ(rules.perft(state, 1, LastPly::kCounted), moves.size());
  ASSERT_LE(moves.size(), rules.max_moves());
  if (moves.empty()) {
    return;
  }
  const AnyMove move = moves[random.below(moves.size())];
  ASSERT_EQ(rules.parse_move(state, rules.move_text(move)), move) << rules.move_text(move);
  std::vector<AnyMove> captures(rules.max_moves());
  captures.resize(rules.captures(state, captures.data()) - captures.data());
  for (const AnyMove capture : captures) {
    ASSERT_EQ(std::ranges::count(moves, capture), 1) << rules.move_text(capture);
  }
}

void expect_invariants(const LoadedGame& game, std::uint64_t seed) {
  Random random(seed);
  const std::vector<AnyState> states = random_states(game, seed, 80);
  // The stride is odd, to meet every seat and the throws, and it starts from the game's end.
  for (auto ply = std::ssize(states) - 1; ply >= 0; ply -= 5) {
    const AnyState& state = states[ply];
    SCOPED_TRACE(game.rules->position_text(state));
    ASSERT_NO_FATAL_FAILURE(assert_position_survives_its_text(game, state));
    ASSERT_NO_FATAL_FAILURE(assert_consistent_moves(*game.rules, state, random));
  }
}

/// Stops at the first file that fails, since each failure prints its file.
void for_random_rules(const std::function<void(const LoadedGame&, std::uint64_t)>& check) {
  for (std::uint64_t seed = 0; seed < kRandomRuleFiles && !testing::Test::HasFailure(); ++seed) {
    const RandomRules rules = random_rules(seed);
    SCOPED_TRACE(rules.text);
    check(rules.game, seed);
  }
}

TEST(RandomRuleFiles, PlayAsTheReference) {
  for_random_rules([](const LoadedGame& game, std::uint64_t seed) {
    expect_game_by_the_manual(game, seed, 50);
  });
}

TEST(RandomRuleFiles, KeepTheInvariantsOfEveryGame) { for_random_rules(expect_invariants); }

TEST(RandomRuleFiles, DrawTheirMovesFairly) {
  Random random(1);
  ChiSquaredTest fairness;
  for_random_rules([&](const LoadedGame& game, std::uint64_t seed) {
    const std::vector<AnyState> states = random_states(game, seed, 30);
    const AnyState& state = states[random.below(states.size())];
    // A draw may list all the moves, so the time grows with the square of their number.
    if (const std::size_t moves = game.rules->legal_moves(state).size(); moves > 0 && moves < 60) {
      fairness.add(*game.rules, state, random);
    }
  });
  fairness.check();
}

TEST(RandomRuleFiles, AreMostlyAcceptedAndLast) {
  constexpr int kFiles = 100;
  Random random(1);
  int accepted = 0;
  int lasting = 0;
  for (int file = 0; file < kFiles; ++file) {
    try {
      const LoadedGame game = load(random_rule_file(random));
      ++accepted;
      lasting += random_states(game, 0, 10).size() > 10 ? 1 : 0;
    } catch (const InputError&) {
      // It counts as refused.
    }
  }
  EXPECT_GT(accepted, kFiles * 3 / 4);
  EXPECT_GT(lasting, kFiles / 2);
}

/// The mean of a sample, to be compared with a published one.
class SampleMean {
 public:
  void add(double value) {
    ++count_;
    sum_ += value;
    squares_ += value * value;
  }

  void expect_near(const std::string& published, double published_count) const {
    constexpr double kRounding = 0.005;
    const double mean = sum_ / count_;
    const double variance = squares_ / count_ - mean * mean;
    EXPECT_NEAR(mean, std::stod(published),
                4 * std::sqrt(variance / count_ + variance / published_count) + kRounding);
  }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// `row` is one of classics.tsv. In a game with dice, its length is in throws.
void expect_published_means(const LoadedGame& game, const std::vector<std::string>& row,
                            int games) {
  const AnyGame& rules = *game.rules;
  RandomPlay<AnyGame> play(rules);
  Random random(1);
  SampleMean length;
  SampleMean score;
  for (int played = 0; played < games; ++played) {
    AnyState state = rules.start();
    int moves = 0;
    while (rules.to_move(state) != kNobody) {
      moves += rules.to_move(state) == kChance ? 0 : 1;
      rules.play(state, play.draw(state, random));
    }
    length.add(moves);
    score.add(rules.outcome(state).share(0, rules.seats()));
  }
  length.expect_near(row[3], std::stod(row[2]));
  score.expect_near(row[4], std::stod(row[2]));
}

void expect_published_perft(const LoadedGame& game, std::string_view counts) {
  for (int depth = 1; const std::string_view count : split_words(counts)) {
    EXPECT_EQ(std::to_string(game.rules->perft(game.rules->start(), depth++, LastPly::kCounted)),
              count);
  }
}

TEST(ClassicGames, AgreeWithOtherPrograms) {
  const std::filesystem::path table = source_path("../shared/conformance/classics.tsv");
  if (!std::filesystem::exists(table)) {
    GTEST_SKIP() << "there is no ../shared/conformance";
  }
  for (const std::vector<std::string>& row : table_rows(table)) {
    SCOPED_TRACE(row[0]);
    const LoadedGame game = load(row[0]);
    expect_published_perft(game, row[1]);
    if (!row[2].empty()) {
      expect_published_means(game, row, std::min(std::stoi(row[2]) / 20, 10'000));
    }
  }
}

/// Othello's diagrams have a1 at the top, but the cells have the same names in both games.
TEST(ClassicGames, ReversiIsOthello) {
  const LoadedGame reversi = load("reversi");
  const LoadedGame othello = load("othello");
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Line composed(*reversi.rules);
    Line built_in(*othello.rules);
    while (built_in.to_move() != kNobody) {
      const std::vector<std::string> moves = legal_texts(othello, built_in.state());
      ASSERT_EQ(legal_texts(reversi, composed.state()), moves);
      const std::string& move = moves[random.below(moves.size())];
      composed.play_text(move);
      built_in.play_text(move);
      ASSERT_EQ(composed.to_move(), built_in.to_move());
    }
    ASSERT_EQ(composed.outcome().winners, built_in.outcome().winners);
  }
}

TEST(ClassicGames, SmallBoardsHaveTheirKnownValues) {
  for (const auto& [spec, value] : {std::pair("connect-four:columns=4,rows=4", 0),
                                    {"connect-four:columns=5,rows=4", 0},
                                    {"gomoku:size=3,length=3", 0},
                                    {"hex:size=3,swap=true", -1},
                                    {"hex:size=4", 1}}) {
    const LoadedGame game = load(spec);
    EXPECT_EQ(solve(game, kScoreGoal, Line(*game.rules), {}).score, value) << spec;
  }
}

}  // namespace
}  // namespace ludolab::test
