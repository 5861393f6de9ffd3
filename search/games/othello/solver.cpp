#include "ludolab/search/games/othello/solver.hpp"

#include <algorithm>

#include "ludolab/search/games/othello/endgame.hpp"

namespace ludolab::othello {
namespace {

double lead_of_black(const Othello::State& state, int score) {
  return (state.side == 0 ? score : -score) / kDiscsPerLogOdds;
}

class ScoreSolver {
 public:
  ScoreSolver(ProofTable<ScoreBounds>& table, FastestFirstSearch& fastest_first,
              BusyMoves* busy_moves, Budget& budget, AnyEvaluator& evaluator)
      : table_(table),
        fastest_first_(fastest_first),
        busy_moves_(busy_moves),
        budget_(budget),
        evaluator_(evaluator),
        exact_(table, fastest_first, busy_moves, budget, evaluator, Endgame::kExact) {}

  Solution solve(Othello::State state, bool all_keys) {
    int score = 0;
    for (const int margin : {3, 7, 12, Endgame::kExact}) {
      score = mtdf(state, score, margin);
    }
    Solution solution{.proven = true, .score = score, .keys = best_moves(state, score, all_keys)};
    for (auto next = solution.keys; !next.empty();
         next = best_moves(state, score = -score, false)) {
      solution.line.push_back(next.front());
      Othello::play(state, decode<Othello::Move>(next.front()));
    }
    return solution;
  }

  /// MTD(f) (Plaat and others, 1996): null-window searches from a first guess until the bounds
  /// meet.
  int mtdf(const Othello::State& state, int guess, int margin) {
    Endgame endgame(table_, fastest_first_, busy_moves_, budget_, evaluator_, margin);
    int low = -kMaxDiscLead;
    int high = kMaxDiscLead;
    while (low < high && !budget_.exhausted()) {
      const int threshold = std::clamp(guess - 1, low + 1, high - 1);
      guess = endgame.search(state, threshold);
      (guess > threshold ? low : high) = guess;
    }
    return low;
  }

 private:
  /// The moves that keep the position's exact `score`, or just one of them.
  std::vector<AnyMove> best_moves(const Othello::State& state, int score, bool all) {
    std::vector<Othello::Move> moves(Othello::count_moves(state));
    Othello::moves(state, moves.data());
    const int tt_move = table_.find({state.own, state.enemy}).value_or(ScoreBounds{}).best_cell;
    if (const auto first = std::ranges::find(moves, static_cast<Othello::Move>(tt_move));
        !all && tt_move >= 0 && first != moves.end()) {
      std::rotate(moves.begin(), first, first + 1);
    }
    std::vector<AnyMove> best;
    for (const Othello::Move move : moves) {
      if ((all || best.empty()) &&
          -exact_.search(after(Othello(), state, move), 1 - score) >= score &&
          !budget_.exhausted()) {
        best.push_back(encode(move));
      }
    }
    return best;
  }

  ProofTable<ScoreBounds>& table_;
  FastestFirstSearch& fastest_first_;
  BusyMoves* busy_moves_;
  Budget& budget_;
  AnyEvaluator& evaluator_;
  Endgame exact_;
};

/// Tables for many small searches on one thread.
struct SmallTables {
  ProofTable<ScoreBounds> table{1};
  FastestFirstSearch fastest_first;
};

/// Answers alpha-beta's questions by one null-window search each.
class WinLossDrawSolver final : public EndgameSolver {
 public:
  explicit WinLossDrawSolver(AnyEvaluator& evaluator) : evaluator_(evaluator) {}

  void begin_game() override { tables_.reset(); }

  [[nodiscard]] int moves_left(const AnyState& state) const override {
    return Othello::moves_left(state.as<Othello::State>());
  }

  bool mover_wins(const AnyState& state, bool or_draws, Budget& budget) override {
    if (!tables_) {
      tables_.emplace();
    }
    return Endgame(tables_->table, tables_->fastest_first, nullptr, budget, evaluator_,
                   Endgame::kExact)
               .search(state.as<Othello::State>(), or_draws ? -1 : 1) >= (or_draws ? 0 : 1);
  }

 private:
  AnyEvaluator& evaluator_;
  /// They are only for the searches below one node, whose results alpha-beta's own table keeps.
  std::optional<SmallTables> tables_;
};

}  // namespace

std::unique_ptr<EndgameSolver> make_endgame_solver(AnyEvaluator& evaluator) {
  return std::make_unique<WinLossDrawSolver>(evaluator);
}

Solution solve_endgame(const Line& line, const AnyEvaluator& evaluator,
                       const SolveSettings& settings) {
  // Clearing the pages of a large table would take longer than solving a small position.
  const int empties = Othello::moves_left(line.state().as<Othello::State>());
  const std::size_t useful_megabytes = std::size_t{1} << std::max(empties - 18, 0);
  ProofTable<ScoreBounds> table(std::min(settings.megabytes, useful_megabytes));
  return solve_on_threads(settings, [&](Budget& budget, BusyMoves* busy_moves) {
    FastestFirstSearch fastest_first;
    return ScoreSolver(table, fastest_first, busy_moves, budget, *evaluator.clone())
        .solve(line.state().as<Othello::State>(), settings.all_keys);
  });
}

double final_lead(const Othello::State& state) {
  return lead_of_black(state, final_score(state.own, state.enemy));
}

std::optional<double> solved_lead(const Othello::State& state, AnyEvaluator& evaluator) {
  constexpr int kMaxEmpties = 12;
  if (Othello::moves_left(state) > kMaxEmpties) {
    return std::nullopt;
  }
  // Successive calls get the positions of one game, whose proofs overlap, so the tables are kept.
  thread_local SmallTables tables;
  Budget budget({}, {});
  return lead_of_black(state,
                       ScoreSolver(tables.table, tables.fastest_first, nullptr, budget, evaluator)
                           .mtdf(state, 0, Endgame::kExact));
}

MoveGoal corner_goal() {
  const auto takes_a_corner = [](AnyMove code) {
    const auto move = decode<Othello::Move>(code);
    return move != Othello::Move::kPass && ((kCorners >> static_cast<int>(move)) & 1) != 0;
  };
  return {"corner", takes_a_corner, encode(Othello::Move::kPass)};
}

}  // namespace ludolab::othello
