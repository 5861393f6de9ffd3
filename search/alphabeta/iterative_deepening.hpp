#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "ludolab/search/score.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

/// In log-odds.
struct RootSettings {
  /// What a move loses for each time that it repeats a layout of the seat's pieces.
  double restlessness = 0;
  /// How far from its last score the best move is first looked for; 0 for any distance.
  double aspiration = 0;
};

/// Searches a MinimaxTree or a MaxnTree one decision deeper at a time, until a limit or a proof
/// ends it.
template <Game G, Evaluator<G> E, class Tree>
class IterativeDeepening {
 public:
  using Move = MoveOf<G>;

  IterativeDeepening(const G& game, E& evaluator, const RootSettings& root,
                     const typename Tree::Settings& settings)
      : game_(game),
        evaluator_(evaluator),
        restlessness_(root.restlessness),
        aspiration_(root.aspiration),
        width_(settings.width),
        moves_(game),
        tree_(game, evaluator, settings) {}

  Choice<Move> choose(const Turn<G>& turn) {
    Budget budget = turn.budget();
    tree_.begin(turn, budget);
    list_root_moves(turn);
    const bool forced = roots_.size() == 1 && turn.lines == 0;
    const int max_depth = forced ? 1 : std::min(turn.limits.depth.value_or(kMaxDepth), kMaxDepth);
    const std::size_t exact = std::min<std::size_t>(std::max(turn.lines, 1), roots_.size());

    const std::size_t narrow = std::min(std::max(width_, exact), roots_.size());
    std::size_t tried = roots_.size();

    Choice<Move> choice{roots_.front().move};
    for (int depth = 1; depth <= max_depth; ++depth) {
      const std::uint64_t guesses_before = tree_.guesses();
      std::size_t searched = search_root(turn.state, depth, exact, tried, budget);
      if (searched == tried && tried < roots_.size() && roots_.front().score < -kBestGuess) {
        // All the favourites lose, so the other moves deserve a look after all.
        tried = roots_.size();
        searched = search_root(turn.state, depth, exact, tried, budget);
      }
      const bool searched_all = searched == roots_.size();
      const bool complete = searched_all && tree_.guesses() == guesses_before;
      // Part of an iteration is good once it has the last best moves: any new one beat them.
      if (searched >= exact) {
        choice = report(turn, depth, exact, searched_all, complete);
      }
      choice.depth = searched == tried ? depth : depth - 1;
      choice.nodes = budget.nodes();
      if (budget.exhausted()) {
        break;
      }
      if (turn.progress) {
        turn.progress(choice);
      }
      if (complete || are_proven(exact)) {
        break;
      }
      tried = depth == 1 ? narrow : tried;
    }
    return choice;
  }

 private:
  struct RootMove {
    Move move;
    Score score;        ///< less the boredom, unless it is proven
    Score boredom = 0;  ///< for going back to where the seat's pieces have been
  };

  void list_root_moves(const Turn<G>& turn) {
    const Seat seat = tree_.scale().seat();
    if (restlessness_ > 0) {
      count_past_layouts(turn);
    }
    roots_.clear();
    for (const Move move : moves_.legal(turn.state)) {
      roots_.push_back({move, prior_of<G>(evaluator_, turn.state, move)});
      if (!past_layouts_.empty()) {
        const auto seen =
            past_layouts_.find(layout_of(game_, after(game_, turn.state, move), seat));
        roots_.back().boredom = seen == past_layouts_.end()
                                    ? 0
                                    : tree_.scale().from_log_odds(restlessness_ * seen->second);
      }
    }
    std::ranges::stable_sort(roots_, std::greater(), &RootMove::score);
  }

  /// Counts the searching seat's layouts after its moves so far. It goes on from the last turn if
  /// it can, so that a long game takes linear time.
  void count_past_layouts(const Turn<G>& turn) {
    if (turn.known_plies == 0 || turn.known_plies != counted_plies_) {
      past_layouts_.clear();
      counted_plies_ = 0;
      counted_state_ = turn.start;
    }
    const Seat seat = tree_.scale().seat();
    for (const Move move : turn.history.subspan(counted_plies_)) {
      const Seat mover = game_.to_move(counted_state_);
      game_.play(counted_state_, move);
      if (mover == seat) {
        ++past_layouts_[layout_of(game_, counted_state_, seat)];
      }
    }
    counted_plies_ = turn.history.size();
  }

  /// Adds to a score that is a guess, and keeps it one.
  static Score shifted(Score score, Score change) {
    return std::abs(score) > kBestGuess ? score
                                        : std::clamp(score + change, -kBestGuess, kBestGuess);
  }

  /// Searches the first `tried` moves, and keeps the `exact` best in front with exact scores.
  /// Returns how many it finished.
  std::size_t search_root(const StateOf<G>& state, int depth, std::size_t exact, std::size_t tried,
                          Budget& budget) {
    // At depth 1 a score costs the same whatever the window, and the next depth needs the order.
    const std::size_t sorted = depth == 1 ? roots_.size() : exact;
    for (std::size_t index = 0; index < tried; ++index) {
      const Score boredom = roots_[index].boredom;
      const Score to_beat = index < sorted ? -kInfinity : roots_[sorted - 1].score;
      const Window window{.alpha = shifted(to_beat, boredom)};
      const Score found = index < sorted
                              ? exact_score(state, roots_[index], depth, budget)
                              : tree_.root_score(state, roots_[index].move, window, depth, false);
      const Score score = shifted(found, -boredom);
      if (budget.exhausted()) {
        return index;
      }
      if (found > window.alpha && score > to_beat) {
        const auto current = roots_.begin() + static_cast<std::ptrdiff_t>(index);
        const auto leaders = std::span(roots_).first(std::min(index, sorted));
        const auto rank =
            std::ranges::upper_bound(leaders, score, std::greater(), &RootMove::score);
        current->score = score;
        std::rotate(roots_.begin() + (rank - leaders.begin()), current, current + 1);
      }
    }
    return tried;
  }

  /// Looks near the move's last score first, and further off on whichever side that fails.
  Score exact_score(const StateOf<G>& state, const RootMove& root, int depth,
                    const Budget& budget) {
    constexpr int kFirstAspiringDepth = 3;
    if (aspiration_ == 0 || depth < kFirstAspiringDepth) {
      return tree_.root_score(state, root.move, {}, depth, true);
    }
    const auto beside = [](Score score, std::int64_t distance) {
      return static_cast<Score>(std::clamp<std::int64_t>(score + distance, -kInfinity, kInfinity));
    };
    std::int64_t reach = std::max(tree_.scale().from_log_odds(aspiration_), 1);
    for (Window window{beside(root.score, -reach), beside(root.score, reach)};;) {
      const Score score = tree_.root_score(state, root.move, window, depth, true);
      if (budget.exhausted() || (score > window.alpha && score < window.beta)) {
        return score;
      }
      reach *= 3;
      score <= window.alpha ? window.alpha = beside(score, -reach)
                            : window.beta = beside(score, reach);
    }
  }

  [[nodiscard]] bool are_proven(std::size_t count) const {
    return std::ranges::all_of(std::span(roots_).first(count), [&](const RootMove& root) {
      return tree_.scale().is_proven(root.score);
    });
  }

  /// Whether a root move's score is its exact value. With more than two seats a score rests on a
  /// model of the others, and only a win against all of them together is a proof.
  [[nodiscard]] bool is_proof(Score score, bool complete) const {
    const ScoreScale scale = tree_.scale();
    if (game_.seats() == 2) {
      return complete || scale.is_proven(score);
    }
    return scale.is_proven(score) &&
           (scale.plies_to_end(score) == 1 || (score > 0 && tree_.is_paranoid()));
  }

  /// A search is `complete` if no line met the horizon.
  Choice<Move> report(const Turn<G>& turn, int depth, std::size_t exact, bool searched_all,
                      bool complete) {
    const auto expected = [&](const RootMove& root) {
      return tree_.expected_result(root.move, shifted(root.score, root.boredom));
    };
    const RootMove& best = roots_.front();
    // That the best move so far loses says nothing of the moves that are still to be searched.
    Choice<Move> choice{
        .move = best.move,
        .score = expected(best),
        .proven = is_proof(best.score, complete) && (searched_all || best.score > 0)};
    for (const RootMove& root : std::span(roots_).first(turn.lines > 0 ? exact : 0)) {
      const bool proven = &root == &best ? choice.proven : is_proof(root.score, complete);
      choice.lines.push_back({expected(root), tree_.line_after(turn.state, root.move, depth),
                              proven ? tree_.scale().plies_to_end(root.score) : std::nullopt,
                              proven});
    }
    return choice;
  }

  const G& game_;
  E& evaluator_;
  double restlessness_;
  double aspiration_;
  std::size_t width_;
  MoveStack<G> moves_;
  Tree tree_;
  std::vector<RootMove> roots_;
  std::unordered_map<std::uint64_t, int> past_layouts_;
  std::size_t counted_plies_ = 0;
  StateOf<G> counted_state_ = game_.start();
};

}  // namespace ludolab
