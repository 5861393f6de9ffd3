#include "ludolab/search/mcts/mcts.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <tuple>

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
    : game_(setup.game),
      seats_(game_.seats()),
      reuses_tree_(options.flag("reuse")),
      splits_root_(uct_settings_from(options).rollout_plies == 0 && !game_.has_chance() &&
                   !game_.has_secrets()),
      moves_(game_) {
  const std::int64_t threads = options.integer("threads");
  // A root must have room for all of its moves, however many trees share the memory.
  const std::size_t bytes = std::max<std::size_t>((options.integer("hash") << 20) / threads,
                                                  8 * game_.max_moves() * sizeof(MctsNode));
  while (std::ssize(workers_) < threads) {
    workers_.push_back(std::make_unique<MctsWorker>(setup, bytes, uct_settings_from(options)));
  }
}

void Mcts::reset() {
  for (const auto& worker : workers_) {
    worker->discard_tree();
  }
}

Choice<AnyMove> Mcts::choose(const Turn<AnyGame>& turn) {
  if (!reuses_tree_) {
    reset();
  }
  const std::size_t legal = moves_.legal(turn.state).size();
  const bool forced = turn.lines == 0 && legal == 1;
  const std::size_t most = std::min(workers_.size(), forced || splits_root_ ? legal : SIZE_MAX);
  std::atomic<std::size_t> trees = 0;
  const auto search = [&](std::size_t thread, std::size_t threads, const Turn<AnyGame>& own) {
    ++trees;
    MctsWorker& worker = *workers_[thread];
    worker.search(own, splits_root_ ? RootShare{thread, threads} : RootShare(),
                  forced ? 1 : own.limits.playouts.value_or(UINT64_MAX), [&] {
                    if (thread == 0 && turn.progress) {
                      turn.progress(report(turn, 1));
                    }
                  });
    return worker.root().proven &&
           (!splits_root_ || worker.root().proof().share(game_.to_move(turn.state), seats_) == 1);
  };
  split_turn(turn, static_cast<int>(most), std::ref(search));
  return report(turn, trees);
}

void Mcts::add_root_moves(std::vector<Candidate>& candidates, MctsWorker& worker, Seat mover) {
  const MctsNode* const best = worker.best_child(worker.root(), mover);
  const auto earlier = std::ssize(candidates);
  for (const MctsNode& child : worker.root_moves()) {
    if (child.visits == 0) {
      continue;
    }
    const Candidate own{child, &worker, &child, &child == best};
    const auto end = candidates.begin() + earlier;
    const auto same = std::find_if(candidates.begin(), end, [&](const Candidate& other) {
      return other.sum.move == child.move;
    });
    if (same == end) {
      candidates.push_back(own);
      continue;
    }
    const MctsNode before = same->sum;
    *same = child.proven ? own : *same;
    same->sum.total = before.total + child.total;
    same->sum.visits = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(std::uint64_t{before.visits} + child.visits, UINT32_MAX));
  }
}

Choice<AnyMove> Mcts::report(const Turn<AnyGame>& turn, std::size_t trees) {
  const Seat mover = game_.to_move(turn.state);
  Choice<AnyMove> choice;
  std::vector<Candidate> candidates;
  std::size_t proofs = 0;
  for (const auto& worker : std::span(workers_).first(trees)) {
    add_root_moves(candidates, *worker, mover);
    proofs += worker->root().proven ? 1 : 0;
    choice.depth = std::max(choice.depth, worker->depth());
    choice.nodes += worker->nodes();
  }
  const bool proven = proofs >= (splits_root_ ? trees : 1);
  // Visit counts from different shares of the root are not comparable, so the shares' best moves
  // are compared by their mean results.
  const auto rank = [&](const Candidate& candidate) {
    const auto [proof, visits, mean] = final_rank_of(candidate.sum, proven, mover, seats_);
    const bool by_result = splits_root_ && trees > 1 && candidate.is_workers_best;
    return std::tuple(proof, by_result ? score_of(candidate.sum, mover) : -1, visits, mean);
  };
  const auto end = candidates.begin() +
                   std::min<std::ptrdiff_t>(std::max(turn.lines, 1), std::ssize(candidates));
  for (auto next = candidates.begin(); next != end; ++next) {
    std::swap(*next, *std::ranges::max_element(next, candidates.end(), {}, rank));
    // A proof of the best move so far holds for the position only if no other can be better.
    const bool is_best = next == candidates.begin();
    const bool exact = next->sum.proven && (!is_best || proven || score_of(next->sum, mover) == 1);
    choice.proven = is_best ? exact : choice.proven;
    choice.lines.push_back(variation_of(*next, turn.state, exact));
  }
  choice.move = candidates.front().sum.move;
  choice.score = score_of(candidates.front().sum, mover);
  for (const Candidate& candidate : candidates) {
    choice.visits.emplace_back(candidate.sum.move, candidate.sum.visits);
  }
  return choice;
}

double Mcts::score_of(const MctsNode& child, Seat mover) const {
  return child.proven ? child.proof().share(mover, seats_) : child.mean();
}

Variation<AnyMove> Mcts::variation_of(const Candidate& candidate, const AnyState& state,
                                      bool proven) {
  const MctsNode& sum = candidate.sum;
  const bool decided = proven && !sum.proof().is_draw() && !game_.has_chance();
  return {score_of(sum, game_.to_move(state)), candidate.worker->variation(*candidate.node, state),
          decided ? std::optional(sum.proof_plies + 1) : std::nullopt, proven};
}

}  // namespace ludolab
