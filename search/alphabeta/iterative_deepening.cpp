#include "ludolab/search/alphabeta/iterative_deepening.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace ludolab {
namespace {

/// Adds `change` to a heuristic score, and keeps the sum out of the range of proven scores. A
/// proven score is returned unchanged.
Score shifted(Score score, Score change) {
  return std::abs(score) > kMaxEval ? score : std::clamp(score + change, -kMaxEval, kMaxEval);
}

}  // namespace

IterativeDeepening::IterativeDeepening(const AnyGame& game, const AnyEvaluator& evaluator,
                                       const RootSettings& settings,
                                       std::unique_ptr<SearchTree> tree)
    : game_(game),
      evaluator_(evaluator),
      settings_(settings),
      moves_(game),
      tree_(std::move(tree)) {}

Choice<AnyMove> IterativeDeepening::choose(const Turn<AnyGame>& turn) {
  Budget budget = turn.budget();
  tree_->begin(turn, budget);
  list_root_moves(turn);
  const bool forced = roots_.size() == 1 && turn.lines == 0;
  const int max_depth = forced ? 1 : std::min(turn.limits.depth.value_or(kMaxDepth), kMaxDepth);
  const std::size_t multi_pv = std::min<std::size_t>(std::max(turn.lines, 1), roots_.size());
  const std::size_t width = std::min(std::max(settings_.width, multi_pv), roots_.size());
  std::size_t move_count = roots_.size();
  Choice<AnyMove> choice{roots_.front().move};
  for (int depth = 1; depth <= max_depth; ++depth) {
    const std::uint64_t estimates_before = tree_->estimates();
    std::size_t searched = search_root(turn.state, depth, multi_pv, move_count, budget);
    if (searched == move_count && move_count < roots_.size() && roots_.front().score < -kMaxEval) {
      // Every move within the width loses, so the others are searched too.
      move_count = roots_.size();
      searched = search_root(turn.state, depth, multi_pv, move_count, budget);
    }
    const bool searched_all = searched == roots_.size();
    const bool complete = searched_all && tree_->estimates() == estimates_before;
    // An unfinished iteration counts once it has searched the previous best moves, because any
    // move that then leads has beaten them.
    if (searched >= multi_pv) {
      choice = report(turn, depth, multi_pv, searched_all, complete);
    }
    choice.depth = searched == move_count ? depth : depth - 1;
    choice.nodes = budget.nodes();
    if (budget.exhausted()) {
      break;
    }
    if (turn.progress) {
      turn.progress(choice);
    }
    if (complete || are_proven(multi_pv)) {
      break;
    }
    move_count = depth == 1 ? width : move_count;
  }
  return choice;
}

void IterativeDeepening::list_root_moves(const Turn<AnyGame>& turn) {
  if (settings_.repetition_penalty > 0) {
    count_past_layouts(turn);
  }
  const ScoreScale& scale = tree_->scale();
  roots_.clear();
  for (const AnyMove move : moves_.legal(turn.state)) {
    roots_.push_back({move, evaluator_.prior(turn.state, move)});
    if (!past_layouts_.empty()) {
      const auto seen =
          past_layouts_.find(game_.layout(after(game_, turn.state, move), scale.seat()));
      if (seen != past_layouts_.end()) {
        roots_.back().penalty = scale.from_log_odds(settings_.repetition_penalty * seen->second);
      }
    }
  }
  std::ranges::stable_sort(roots_, std::greater(), &RootMove::score);
}

/// Counts the layouts of its pieces that the searching seat has had. The count continues from the
/// previous turn if possible, so that a long game takes linear time.
void IterativeDeepening::count_past_layouts(const Turn<AnyGame>& turn) {
  if (turn.known_plies == 0 || turn.known_plies != counted_plies_) {
    past_layouts_.clear();
    counted_plies_ = 0;
    counted_state_ = turn.start;
  }
  const Seat seat = tree_->scale().seat();
  for (const AnyMove move : turn.history.subspan(counted_plies_)) {
    const Seat mover = game_.to_move(counted_state_);
    game_.play(counted_state_, move);
    if (mover == seat) {
      ++past_layouts_[game_.layout(counted_state_, seat)];
    }
  }
  counted_plies_ = turn.history.size();
}

/// Searches the first `move_count` root moves, and keeps the `multi_pv` best in front with exact
/// scores. Returns the number of moves whose search finished.
std::size_t IterativeDeepening::search_root(const AnyState& state, int depth, std::size_t multi_pv,
                                            std::size_t move_count, const Budget& budget) {
  // At depth 1 a score costs the same whatever the window, and the next depth needs the order.
  const std::size_t sorted = depth == 1 ? roots_.size() : multi_pv;
  order_.resize(move_count);
  std::ranges::transform(std::span(roots_).first(move_count), order_.begin(), &RootMove::move);
  tree_->begin_iteration(state, order_, depth);
  AbdadaOrder abdada(sorted == 1 ? settings_.busy_moves : nullptr, mix(depth), move_count);
  for (std::size_t searched = 0; searched < move_count; ++searched) {
    const std::size_t index = abdada.next([&](std::size_t place) { return order_[place]; });
    const auto current = std::ranges::find(roots_, order_[index], &RootMove::move);
    const Score to_beat = searched < sorted ? -kInfinity : roots_[sorted - 1].score;
    const Window window{.alpha = shifted(to_beat, current->penalty)};
    const Score found = searched < sorted
                            ? aspiration_search(state, *current, depth, budget)
                            : tree_->root_score(state, current->move, window, depth, index);
    const Score score = shifted(found, -current->penalty);
    if (budget.exhausted()) {
      return searched;
    }
    if (found > window.alpha && score > to_beat) {
      const auto leaders = std::span(roots_).first(std::min(searched, sorted));
      const auto rank = std::ranges::upper_bound(leaders, score, std::greater(), &RootMove::score);
      current->score = score;
      std::rotate(roots_.begin() + (rank - leaders.begin()), current, current + 1);
    }
  }
  return move_count;
}

/// Finds a move's exact score with an aspiration window, which starts around the previous score and
/// widens on the side that fails.
Score IterativeDeepening::aspiration_search(const AnyState& state, const RootMove& root, int depth,
                                            const Budget& budget) {
  constexpr int kFirstAspirationDepth = 3;
  if (settings_.aspiration == 0 || depth < kFirstAspirationDepth) {
    return tree_->root_score(state, root.move, {}, depth, 0);
  }
  const auto offset = [](Score score, std::int64_t distance) {
    return static_cast<Score>(std::clamp<std::int64_t>(score + distance, -kInfinity, kInfinity));
  };
  std::int64_t delta = std::max(tree_->scale().from_log_odds(settings_.aspiration), 1);
  for (Window window{offset(root.score, -delta), offset(root.score, delta)};;) {
    const Score score = tree_->root_score(state, root.move, window, depth, 0);
    if (budget.exhausted() || (score > window.alpha && score < window.beta)) {
      return score;
    }
    delta *= 3;
    score <= window.alpha ? window.alpha = offset(score, -delta)
                          : window.beta = offset(score, delta);
  }
}

bool IterativeDeepening::are_proven(std::size_t count) const {
  return std::ranges::all_of(std::span(roots_).first(count), [&](const RootMove& root) {
    return tree_->scale().is_proven(root.score);
  });
}

/// Whether a root move's score is its exact value. With more than two seats a score rests on a
/// model of the others, and only a win against all of them together is a proof.
bool IterativeDeepening::is_proof(Score score, bool complete) const {
  const ScoreScale& scale = tree_->scale();
  if (scale.seats() == 2) {
    return complete || scale.is_proven(score);
  }
  return scale.is_proven(score) &&
         (scale.plies_to_end(score) == 1 || (score > 0 && tree_->is_paranoid()));
}

/// A search is `complete` if every line reached the end of the game.
Choice<AnyMove> IterativeDeepening::report(const Turn<AnyGame>& turn, int depth,
                                           std::size_t multi_pv, bool searched_all, bool complete) {
  const auto expected = [&](const RootMove& root) {
    return tree_->expected_result(root.move, shifted(root.score, root.penalty));
  };
  const RootMove& best = roots_.front();
  // A loss is proven only once every move has been searched.
  Choice<AnyMove> choice{
      .move = best.move,
      .score = expected(best),
      .proven = is_proof(best.score, complete) && (searched_all || best.score > 0)};
  for (const RootMove& root : std::span(roots_).first(multi_pv)) {
    const bool proven = &root == &best ? choice.proven : is_proof(root.score, complete);
    const bool has_distance = proven && tree_->has_exact_distances();
    choice.lines.push_back({expected(root), tree_->variation(turn.state, root.move, depth),
                            has_distance ? tree_->scale().plies_to_end(root.score) : std::nullopt,
                            proven});
  }
  return choice;
}

}  // namespace ludolab
