#include <fmt/core.h>
#include <gmock/gmock.h>

#include "search/plain_search.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

/// Max-n from the textbook: the strengths at the end of the line that the movers choose.
SeatValues plain_maxn(const LoadedGame& game, AnyEvaluator& evaluator, const AnyState& state,
                      int depth, bool racing) {
  if (depth == 0) {
    return evaluator.value(state);
  }
  const Seat mover = game.rules->to_move(state);
  std::vector<SeatValues> ends;
  for (const AnyMove move : game.rules->legal_moves(state)) {
    ends.push_back(plain_maxn(game, evaluator, after(*game.rules, state, move), depth - 1, racing));
  }
  return std::ranges::max(ends, {}, [&](const SeatValues& end) {
    return racing ? end[mover] : log_odds(end, mover, game.rules->seats());
  });
}

TEST(AlphaBeta, MaxnAndRaceModelsEqualThePlainMaxn) {
  const LoadedGame game = load("halma:size=7,pieces=3,players=4");
  const std::vector<double> weights = game.weights("default").values;
  const auto evaluator = game.features->evaluator(weights);
  for (const Line& line : sample_positions(*game.rules, 2, 6, 9)) {
    for (const std::string model : {"maxn", "race"}) {
      const SeatValues end = plain_maxn(game, *evaluator, line.state(), 3, model == "race");
      EXPECT_NEAR(ask(game, "alphabeta:depth=3,restless=0,model=" + model, line).score.value_or(-1),
                  logistic(log_odds(end, line.to_move(), 4)), kRounding)
          << model;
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
    const std::vector<double> weights = game.weights("default").values;
    const auto evaluator = game.features->evaluator(weights);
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
