#include "ludolab/search/solve/othello_solver.hpp"

#include <algorithm>

#include "ludolab/search/solve/othello_endgame.hpp"

namespace ludolab::othello {
namespace {

Child node_of(const Othello::State& state) { return {state.own, state.enemy, state.legal, 0, 0}; }

class EndgameSolver {
 public:
  EndgameSolver(ProofTable<ScoreBounds>& table, Claims* claims, Budget& budget)
      : table_(table),
        claims_(claims),
        budget_(budget),
        exact_(table, claims, budget, Endgame::kExact) {}

  Solution solve(Othello::State state, bool all_keys) {
    int score = 0;
    for (const int trust : {8, 14, Endgame::kExact}) {
      score = close_in(state, score, trust);
    }
    Solution solution{.proven = true, .score = score, .keys = best_moves(state, score, all_keys)};
    for (auto next = solution.keys; !next.empty();
         next = best_moves(state, score = -score, false)) {
      solution.line.push_back(next.front());
      Othello::play(state, decode<Othello::Move>(next.front()));
    }
    return solution;
  }

 private:
  /// Moves the bar from a first guess until the bounds meet: MTD(f) (Plaat and others, 1996).
  int close_in(const Othello::State& state, int guess, int trust) {
    Endgame endgame(table_, claims_, budget_, trust);
    int low = -kWipeOut;
    int high = kWipeOut;
    while (low < high && !budget_.exhausted()) {
      const int bar = std::clamp(guess - 1, low + 1, high - 1);
      guess = endgame.search(node_of(state), bar);
      (guess > bar ? low : high) = guess;
    }
    return low;
  }

  /// The moves that keep the position's exact `score`, or just one of them.
  std::vector<AnyMove> best_moves(const Othello::State& state, int score, bool all) {
    std::vector<Othello::Move> moves(Othello::count_moves(state));
    Othello::moves(state, moves.data());
    const int hint = table_.find({state.own, state.enemy}).value_or(ScoreBounds{}).best_cell;
    std::ranges::stable_partition(
        moves, [&](Othello::Move move) { return !all && static_cast<int>(move) == hint; });
    std::vector<AnyMove> best;
    for (const Othello::Move move : moves) {
      if ((all || best.empty()) &&
          -exact_.search(node_of(after(Othello(), state, move)), 1 - score) >= score &&
          !budget_.exhausted()) {
        best.push_back(encode(move));
      }
    }
    return best;
  }

  ProofTable<ScoreBounds>& table_;
  Claims* claims_;
  Budget& budget_;
  Endgame exact_;
};

}  // namespace

Solution solve_endgame(const Line& line, const SolveSettings& settings) {
  ProofTable<ScoreBounds> table(settings.megabytes);
  return solve_as_a_team(settings, [&](Budget& budget, Claims* claims) {
    return EndgameSolver(table, claims, budget)
        .solve(line.state().as<Othello::State>(), settings.all_keys);
  });
}

MoveGoal corner_goal() {
  const auto takes_a_corner = [](AnyMove code) {
    const auto move = decode<Othello::Move>(code);
    return move != Othello::Move::kPass && ((kCorners >> static_cast<int>(move)) & 1) != 0;
  };
  return {"corner", takes_a_corner, encode(Othello::Move::kPass)};
}

}  // namespace ludolab::othello
