#include <fmt/core.h>
#include <gmock/gmock.h>

#include "search/plain_search.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

/// The position at the end of the principal variation.
struct LineEnd {
  SeatValues strengths{};
  std::optional<Outcome> outcome;
  int plies_left = 0;

  /// A win beats any evaluation, and an earlier win beats a later one. With `racing` (model=race),
  /// a draw ranks just above a loss.
  [[nodiscard]] std::pair<int, double> utility(Seat seat, int seats, bool racing) const {
    if (!outcome) {
      return {0, racing ? strengths[seat] : log_odds(strengths, seat, seats)};
    }
    const double share = outcome->share(seat, seats);
    if (share == 0 || share == 1) {
      return share == 1 ? std::pair(2, plies_left) : std::pair(-2, -plies_left);
    }
    return {racing && outcome->is_draw() ? -1 : 0, logit(share)};
  }

  [[nodiscard]] double expected_result(Seat seat, int seats) const {
    return outcome ? outcome->share(seat, seats) : logistic(log_odds(strengths, seat, seats));
  }
};

/// Max-n from the textbook.
LineEnd plain_maxn(const AnyGame& game, AnyEvaluator& evaluator, const AnyState& state, int depth,
                   bool racing) {
  const Seat mover = game.to_move(state);
  if (mover == kNobody) {
    return {.outcome = game.outcome(state), .plies_left = depth};
  }
  if (depth == 0) {
    return {evaluator.value(state)};
  }
  std::vector<LineEnd> ends;
  for (const AnyMove move : game.legal_moves(state)) {
    ends.push_back(plain_maxn(game, evaluator, after(game, state, move), depth - 1, racing));
  }
  return std::ranges::max(
      ends, {}, [&](const LineEnd& end) { return end.utility(mover, game.seats(), racing); });
}

TEST(AlphaBeta, MaxnAndRaceModelsEqualThePlainMaxn) {
  int finished = 0;
  // With the short limit, games end within the search.
  for (const std::string limit : {"400", "3"}) {
    const LoadedGame game = load("halma:size=7,pieces=3,players=4,limit=" + limit);
    const auto evaluator = game.features->evaluator(game.weights("default"));
    for (const std::uint64_t seed : {1, 2}) {
      for (const Line& line : sample_positions(*game.rules, seed, 6, limit == "3" ? 2 : 9)) {
        for (const std::string model : {"maxn", "race"}) {
          const LineEnd end = plain_maxn(*game.rules, *evaluator, line.state(), 3, model == "race");
          finished += end.outcome ? 1 : 0;
          EXPECT_NEAR(
              ask(game, "alphabeta:depth=3,restless=0,model=" + model, line).score.value_or(-1),
              end.expected_result(line.to_move(), 4), kRounding)
              << model << " with seed " << seed << " after " << line.moves().size() << " plies";
        }
      }
    }
  }
  EXPECT_GT(finished, 0);
}

/// Max-n with chance nodes, on each seat's expected result.
SeatValues plain_expected_maxn(const AnyGame& game, AnyEvaluator& evaluator, const AnyState& state,
                               int depth) {
  const Seat mover = game.to_move(state);
  SeatValues results{};
  if (mover == kNobody || depth == 0) {
    for (Seat seat = 0; seat < game.seats(); ++seat) {
      results[seat] = expected_result(game, evaluator, state, seat);
    }
    return results;
  }
  const auto moves = game.legal_moves(state);
  double total = 0;
  for (const AnyMove move : moves) {
    const SeatValues later = plain_expected_maxn(game, evaluator, after(game, state, move),
                                                 mover == kChance ? depth : depth - 1);
    if (mover != kChance) {
      results = move == moves.front() || later[mover] > results[mover] ? later : results;
      continue;
    }
    const double weight = game.chance_weight(state, move);
    total += weight;
    for (Seat seat = 0; seat < game.seats(); ++seat) {
      results[seat] += (later[seat] - results[seat]) * weight / total;
    }
  }
  return results;
}

TEST(Expectimax, MaxnEqualsThePlainMaxnWithChance) {
  const LoadedGame game = load("high-voltage:players=3,size=5,secret=false");
  const auto evaluator = game.features->evaluator(game.weights("untuned"));
  const auto lines = sample_positions(*game.rules, 1, 6, 7);
  ASSERT_GT(lines.size(), 3);
  for (const Line& line : lines) {
    EXPECT_NEAR(ask(game, "expectimax:depth=2,model=maxn,weights=untuned", line).score.value_or(-1),
                plain_expected_maxn(*game.rules, *evaluator, line.state(), 2)[line.to_move()],
                kRounding);
  }
}

TEST(Expectimax, WithTwoSeatsMaxnIsExpectiminimax) {
  for (const std::string spec : {"tab", "tab:pool=true", "entropy:size=5"}) {
    const LoadedGame game = load(spec);
    for (const Line& line : sample_positions(*game.rules, 1, 4)) {
      EXPECT_NEAR(ask(game, "expectimax:depth=2,model=maxn", line).score.value_or(-1),
                  ask(game, "expectimax:depth=2", line).score.value_or(1), kRounding)
          << spec;
    }
  }
}

TEST(AlphaBeta, WithTwoSeatsMaxnIsMinimax) {
  const LoadedGame game = load("othello");
  for (const Line& line : sample_positions(*game.rules)) {
    EXPECT_EQ(ask(game, "alphabeta:depth=4,model=maxn", line).score,
              ask(game, "alphabeta:depth=4", line).score);
  }
}

/// Best-reply search from its definition: one reply by any one opponent between a seat's moves.
double plain_best_reply(const AnyGame& game, AnyEvaluator& evaluator, AnyState state, Seat seat,
                        int depth) {
  if (depth == 0) {
    return expected_result(game, evaluator, state, seat);
  }
  std::vector<double> values;
  const bool own_turn = game.to_move(state) == seat;
  do {
    for (const AnyMove move : game.legal_moves(state)) {
      AnyState next = after(game, state, move);
      while (!own_turn && game.to_move(next) != seat) {
        game.skip_turn(next);
      }
      values.push_back(plain_best_reply(game, evaluator, next, seat, depth - 1));
    }
  } while (!own_turn && game.skip_turn(state) && game.to_move(state) != seat);
  return own_turn ? std::ranges::max(values) : std::ranges::min(values);
}

TEST(AlphaBeta, BestReplyEqualsItsDefinition) {
  for (const char* spec : {"halma:size=7,pieces=3,players=4", "chinese-checkers:players=3"}) {
    const LoadedGame game = load(spec);
    const auto evaluator = game.features->evaluator(game.weights("default"));
    for (const Line& line : sample_positions(*game.rules, 1, 3, 5)) {
      for (const int depth : {2, 3}) {
        const std::string agent = fmt::format("alphabeta:model=brs,restless=0,depth={}", depth);
        EXPECT_NEAR(search_value(game, line, ask(game, agent, line)),
                    plain_best_reply(*game.rules, *evaluator, line.state(), line.to_move(), depth),
                    kRounding);
      }
    }
  }
}

}  // namespace
}  // namespace ludolab::test
