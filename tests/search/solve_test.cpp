#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/catalog/solver.hpp"

#include "support/games.hpp"

namespace ludolab::test {
namespace {

using testing::UnorderedElementsAreArray;

Line one_further(Line line, AnyMove move) {
  line.play(move);
  return line;
}

/// Returns seat 0's plain minimax score: its lead in discs in Othello, and otherwise 1, 0 or -1.
int plain_score(const LoadedGame& game, const Line& line) {
  if (line.to_move() == kNobody && game.spec != "othello") {
    return static_cast<int>(2 * line.outcome().share(0, 2) - 1);
  }
  if (line.to_move() == kNobody) {
    const std::string cells = game.rules->position_text(line.state()).substr(0, 64);
    const auto lead =
        static_cast<int>(std::ranges::count(cells, 'X') - std::ranges::count(cells, 'O'));
    return lead + std::clamp(lead, -1, 1) * static_cast<int>(std::ranges::count(cells, '-'));
  }
  std::vector<int> scores;
  for (const AnyMove move : line.legal_moves()) {
    scores.push_back(plain_score(game, one_further(line, move)));
  }
  return line.to_move() == 0 ? std::ranges::max(scores) : std::ranges::min(scores);
}

struct PlainGoal {
  Seat seat;
  bool corner;

  [[nodiscard]] bool after(const Line& line, AnyMove move, int moves) const {
    const std::string text = line.game().move_text(move);
    const bool own = line.to_move() == seat;
    if (own && corner && (text == "a1" || text == "a8" || text == "h1" || text == "h8")) {
      return true;
    }
    return within(one_further(line, move), own && !(corner && text == "pass") ? moves - 1 : moves);
  }

  [[nodiscard]] bool within(const Line& line, int moves) const {
    if (line.to_move() == kNobody) {
      return !corner && line.outcome().won_by(seat);
    }
    const auto works = [&](AnyMove move) { return after(line, move, moves); };
    return line.to_move() == seat ? moves > 0 && std::ranges::any_of(line.legal_moves(), works)
                                  : std::ranges::all_of(line.legal_moves(), works);
  }
};

/// The position some plies before the end of a game of greedy and random moves.
Line near_the_end(const LoadedGame& game, std::uint64_t seed, std::size_t plies) {
  Random random(seed);
  RandomPlay<AnyGame> play(*game.rules);
  const auto greedy = make_player(registry(), game, "greedy").make_agent();
  Line line(*game.rules);
  while (line.to_move() != kNobody) {
    line.play(random.below(2) == 0 ? play.draw(line.state(), random) : ask(*greedy, {}, line).move);
  }
  line.undo(plies);
  return line;
}

Line played_through(Line line, const Solution& solution) {
  for (const AnyMove move : solution.line) {
    line.play_text(line.game().move_text(move));
  }
  return line;
}

SolveSettings settings_for(std::uint64_t seed, int within = kMostMovesToAGoal) {
  return {
      .within = within, .all_keys = true, .threads = seed % 3 == 0 ? 3 : 1, .megabytes = seed % 2};
}

void expect_exact_score(const LoadedGame& game, const Line& line, std::uint64_t seed) {
  SCOPED_TRACE(game.rules->position_text(line.state()));
  const Solution solution = solve(game, "score", line, settings_for(seed));
  std::map<int, std::vector<AnyMove>> by_score;
  const int sign = line.to_move() == 0 ? 1 : -1;
  for (const AnyMove move : line.legal_moves()) {
    by_score[sign * plain_score(game, one_further(line, move))].push_back(move);
  }
  EXPECT_EQ(solution.score, by_score.rbegin()->first);
  EXPECT_THAT(solution.keys, UnorderedElementsAreArray(by_score.rbegin()->second));
  const Line end = played_through(line, solution);
  EXPECT_EQ(end.to_move(), kNobody);
  EXPECT_EQ(sign * plain_score(game, end), solution.score);
}

/// Compares the solver with a plain AND/OR search, and returns whether there is a solution.
bool expect_fewest_moves(const LoadedGame& game, const Line& line, const std::string& goal,
                         const SolveSettings& settings) {
  SCOPED_TRACE(game.rules->position_text(line.state()));
  const Solution solution = solve(game, goal, line, settings);
  const PlainGoal plain{line.to_move(), goal == "corner"};
  std::vector<AnyMove> keys;
  int moves = 0;
  while (keys.empty() && ++moves <= settings.within) {
    std::ranges::copy_if(line.legal_moves(), std::back_inserter(keys),
                         [&](AnyMove move) { return plain.after(line, move, moves); });
  }
  EXPECT_TRUE(solution.proven);
  EXPECT_EQ(solution.moves, keys.empty() ? std::nullopt : std::optional(moves));
  EXPECT_THAT(solution.keys, UnorderedElementsAreArray(keys));
  if (!keys.empty() && !plain.corner) {
    EXPECT_TRUE(played_through(line, solution).outcome().won_by(plain.seat));
    EXPECT_EQ((solution.line.size() + 1) / 2, moves);
  }
  return !keys.empty();
}

TEST(Solver, OthelloScoresEqualPlainMinimax) {
  const LoadedGame game = load("othello");
  for (std::uint64_t seed = 0; seed < 45; ++seed) {
    expect_exact_score(game, near_the_end(game, seed, 1 + seed % 9), seed);
  }
}

TEST(Solver, OthelloScoresHoldAlongTheMainLineOnAnyThreadsAndTable) {
  const LoadedGame game = load("othello");
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Line line = near_the_end(game, seed, 14);
    const Solution solution = solve(game, "score", line, {});
    EXPECT_EQ(solve(game, "score", line, settings_for(seed)).score, solution.score);
    EXPECT_EQ(std::abs(plain_score(game, played_through(line, solution))),
              std::abs(*solution.score));
  }
}

TEST(Solver, RaceResultsEqualPlainMinimax) {
  for (const std::string spec : {"halma:size=5,pieces=3,limit=", "salta:limit="}) {
    for (std::uint64_t seed = 0; seed < 15; ++seed) {
      const LoadedGame longer = load(spec + "14");
      const std::vector<AnyMove> moves = near_the_end(longer, seed, 1 + seed % 2).moves();
      // A limit just after that game's end keeps the plain search small.
      const LoadedGame game = load(spec + std::to_string((moves.size() + 3) / 2));
      expect_exact_score(
          game, line_of(game, "", fmt::to_string(fmt::join(move_texts(*longer.rules, moves), " "))),
          seed);
    }
  }
}

TEST(Solver, GoalsEqualAPlainSearch) {
  for (const auto& [spec, goal, plies, within] :
       {std::tuple("othello", "corner", 22, 3),
        {"othello", "corner", 7, 4},
        {"othello", "win", 7, 4},
        {"xiangqi", "win", 3, 2},
        {"halma:size=5,pieces=3,limit=20", "win", 3, 3}}) {
    const LoadedGame game = load(spec);
    int solved = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      solved += expect_fewest_moves(game, near_the_end(game, seed, plies), goal,
                                    settings_for(seed, within))
                    ? 1
                    : 0;
    }
    EXPECT_GT(solved, 0) << spec << ' ' << goal;
  }
}

TEST(Solver, ObeysRepetitionsInTheGamesHistory) {
  // Black has checked with every move, and loses when Red's general returns once more.
  const LoadedGame game = load("xiangqi");
  const Line line =
      line_of(game, "3k5/9/9/9/9/9/9/9/r8/4K4 b", "a1a0 e0e1 a0a1 e1e0 a1a0 e0e1 a0a1");
  EXPECT_TRUE(expect_fewest_moves(game, line, "win", settings_for(1, 2)));
}

}  // namespace
}  // namespace ludolab::test
