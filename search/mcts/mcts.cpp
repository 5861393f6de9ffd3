#include "ludolab/search/mcts/mcts.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>

#include "ludolab/search/mcts/mcts_choice.hpp"
#include "ludolab/search/threads.hpp"

namespace ludolab {
namespace {

std::vector<UnusedOption> unused_mcts_options(const Options& options, const AnyGame& game) {
  std::vector<UnusedOption> unused;
  if (options.text("rollout") == "full" && options.real("puct") == 0) {
    unused.push_back({"weights", "with rollout=full it evaluates nothing; set rollout or puct"});
  }
  if (game.has_secrets()) {
    unused.push_back({"batch", "information-set MCTS plays out one leaf at a time"});
  }
  return unused;
}

UctSettings uct_settings_from(const Options& options) {
  const bool full = options.text("rollout") == "full";
  return {.exploration = options.real("c"),
          .widening = options.real("widen"),
          .puct = options.real("puct"),
          .rollout_plies = full ? kMaxPlayoutPlies : static_cast<int>(options.integer("rollout")),
          .batch = static_cast<std::uint32_t>(options.integer("batch")),
          .solver = options.flag("solver")};
}

}  // namespace

SearchInfo Mcts::info() {
  return {
      .name = "mcts",
      .summary = "Monte Carlo tree search (UCT)",
      .options = {playouts_option(), nodes_option(), time_option(),
                  Option::real("c", {0, 100}, 0.7, "exploration constant, for results from 0 to 1"),
                  Option::integer("rollout", {0, kMaxPlayoutPlies}, {},
                                  "random plies before the evaluation ends a playout")
                      .or_word("full")
                      .with_default("full"),
                  Option::real("widen", {0, 100}, 0,
                               "progressive widening to 1 + widen * sqrt(visits) moves; 0 is off"),
                  Option::real("puct", {0, 100}, 0,
                               "temperature of priors from the evaluation; 0 is plain UCT"),
                  Option::flag("solver", true, "prove wins and losses (MCTS-Solver)"),
                  Option::flag("reuse", true, "keep the tree between moves"),
                  Option::integer("batch", {1, kMaxBatch}, 1,
                                  "playouts to run together, spread out by virtual loss"),
                  Option::integer("hash", {1, 65536}, 64, "megabytes of tree"), threads_option()},
      .handles_secrets = true,
      .unused_options = unused_mcts_options};
}

Mcts::Mcts(const SearchSetup& setup, const Options& options)
    // The root must have room for all of its moves.
    : tree_(std::max<std::size_t>(options.integer("hash") << 20,
                                  8 * setup.game.max_moves() * sizeof(MctsNode))),
      game_(setup.game),
      // Information sets are not linked into a subtree.
      reuses_tree_(options.flag("reuse") && !game_.has_secrets()),
      moves_(game_) {
  while (std::ssize(workers_) < options.integer("threads")) {
    workers_.push_back(std::make_unique<MctsWorker>(setup, tree_, uct_settings_from(options)));
  }
}

Choice<AnyMove> Mcts::choose(const Turn<AnyGame>& turn) {
  if (const MctsNode* const node = find_reusable_root(turn)) {
    tree_.reroot(*node);
  } else {
    tree_.clear();
  }
  if (reuses_tree_) {
    last_root_ = Root{turn.state, turn.history.size()};
  }
  for (const auto& worker : workers_) {
    worker->clear_counts();
  }
  const bool forced = turn.lines == 0 && moves_.legal(turn.state).size() == 1;
  const auto search = [&](int thread, int threads, const Turn<AnyGame>& own) {
    std::function<void()> progress;
    if (thread == 0 && turn.progress) {
      progress = [&] { turn.progress(report(turn)); };
    }
    workers_[thread]->search(own, thread, threads,
                             forced ? 1 : own.limits.playouts.value_or(UINT64_MAX), progress);
    return false;
  };
  split_turn(turn, forced ? 1 : static_cast<int>(workers_.size()), std::ref(search));
  return report(turn);
}

/// The node that the moves since the last turn lead to, if the tree has it.
const MctsNode* Mcts::find_reusable_root(const Turn<AnyGame>& turn) {
  if (!last_root_ || last_root_->plies > turn.history.size()) {
    return nullptr;
  }
  AnyState state = last_root_->state;
  const MctsNode* node = &tree_.root();
  for (const AnyMove move : turn.history.subspan(last_root_->plies)) {
    node = tree_.find_child(*node, move);
    if (node == nullptr) {
      return nullptr;
    }
    game_.play(state, move);
  }
  const bool is_same = game_.hash(state) == game_.hash(turn.state);
  return is_same && tree_.first_child(*node) != nullptr ? node : nullptr;
}

Choice<AnyMove> Mcts::report(const Turn<AnyGame>& turn) {
  Choice<AnyMove> choice = choice_from(tree_, game_, turn);
  for (const auto& worker : workers_) {
    choice.depth = std::max(choice.depth, worker->depth());
    choice.nodes += worker->nodes();
  }
  return choice;
}

}  // namespace ludolab
