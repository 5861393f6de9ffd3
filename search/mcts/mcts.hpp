#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "ludolab/search/mcts/mcts_grower.hpp"
#include "ludolab/search/search.hpp"
#include "ludolab/search/unused_options.hpp"

namespace ludolab {

/// Monte Carlo tree search. Each thread grows a tree of its own, and their roots are added up
/// (Chaslot, Winands and van den Herik, 2008): in one tree, the threads would wait on each other's
/// caches. Where nothing is random the trees would all be alike, so there they divide the root's
/// moves between them.
template <Game G, Evaluator<G> E>
class Mcts {
 public:
  using Move = MoveOf<G>;

  static SearchInfo info() {
    return {
        .name = "mcts",
        .summary = "Monte Carlo tree search (UCT)",
        .options = {playouts_option(), nodes_option(), time_option(),
                    Option::real("c", {0, 100}, 0.7,
                                 "weight of exploration, for results from 0 to 1"),
                    Option::integer("rollout", {0, kMaxPlayoutPlies}, {},
                                    "random plies before the evaluation ends a playout")
                        .or_word("full")
                        .with_default("full"),
                    Option::real("widen", {0, 100}, 0,
                                 "try only 1 + widen * sqrt(visits) moves; 0 tries all"),
                    Option::real("puct", {0, 100}, 0,
                                 "temperature of priors from the evaluation; 0 is plain UCT"),
                    Option::flag("solver", true, "prove wins and losses"),
                    Option::flag("reuse", true, "keep the tree between moves"),
                    Option::integer("batch", {1, kLargestBatch}, 1, "playouts to run together"),
                    Option::integer("hash", {1, 65536}, 64, "megabytes of tree"), threads_option()},
        .handles_secrets = true,
        .unused_options = unused_mcts_options};
  }

  Mcts(const G& game, E& evaluator, const Options& options)
      : game_(game),
        reuse_(options.flag("reuse")),
        divides_(settings_from(options).rollout_plies == 0 && !has_chance(game) &&
                 !has_secrets(game)),
        moves_(game) {
    const std::int64_t threads = options.integer("threads");
    // A root must have room for all of its moves, however many trees share the memory.
    const std::size_t bytes = std::max<std::size_t>((options.integer("hash") << 20) / threads,
                                                    8 * game.max_moves() * sizeof(MctsNode));
    while (std::ssize(growers_) < threads) {
      growers_.push_back(std::make_unique<Grower>(game, evaluator, bytes, settings_from(options)));
    }
  }

  void reset() {
    for (const auto& grower : growers_) {
      grower->forget();
    }
  }

  Choice<Move> choose(const Turn<G>& turn) {
    if (!reuse_) {
      reset();
    }
    const std::size_t legal = moves_.legal(turn.state).size();
    const bool forced = turn.lines == 0 && legal == 1;
    const std::size_t threads = std::min(growers_.size(), forced || divides_ ? legal : SIZE_MAX);
    std::atomic<std::size_t> trees = 0;
    share_turn(turn, static_cast<int>(threads),
               [&](std::size_t member, std::size_t members, const Turn<G>& own) {
                 ++trees;
                 Grower& grower = *growers_[member];
                 grower.grow(own, divides_ ? RootShare{member, members} : RootShare(),
                             forced ? 1 : own.limits.playouts.value_or(UINT64_MAX), [&] {
                               if (member == 0 && turn.progress) {
                                 turn.progress(report(turn, 1));
                               }
                             });
                 return grower.root().proven &&
                        (!divides_ || grower.root().proof().share(game_.to_move(turn.state),
                                                                  game_.seats()) == 1);
               });
    return report(turn, trees);
  }

 private:
  using Grower = MctsGrower<G, E>;

  /// A first move in all the trees.
  struct Candidate {
    MctsNode sum;
    Grower* grower;  ///< whose line is shown
    const MctsNode* node;
    bool is_favourite;  ///< of that tree
  };

  static UctSettings settings_from(const Options& options) {
    const bool full = options.text("rollout") == "full";
    return {.exploration = options.real("c"),
            .widening = options.real("widen"),
            .puct = options.real("puct"),
            .rollout_plies = full ? kMaxPlayoutPlies : static_cast<int>(options.integer("rollout")),
            .batch = static_cast<std::uint32_t>(options.integer("batch")),
            .solver = options.flag("solver")};
  }

  void add_to(std::vector<Candidate>& candidates, Grower& grower, Seat mover) const {
    const MctsNode* const favourite = grower.favourite(grower.root(), mover);
    const auto earlier = std::ssize(candidates);
    for (const MctsNode& child : grower.first_moves()) {
      const auto end = candidates.begin() + earlier;
      const auto same = std::find_if(candidates.begin(), end, [&](const Candidate& other) {
        return other.sum.move == child.move;
      });
      if (same == end && child.visits > 0) {
        candidates.push_back({child, &grower, &child, &child == favourite});
      } else if (same != end && child.visits > 0) {
        const MctsNode before = same->sum;
        *same = child.proven ? Candidate{child, &grower, &child, &child == favourite} : *same;
        same->sum.total = before.total + child.total;
        same->sum.visits = static_cast<std::uint32_t>(
            std::min<std::uint64_t>(std::uint64_t{before.visits} + child.visits, UINT32_MAX));
      }
    }
  }

  Choice<Move> report(const Turn<G>& turn, std::size_t trees) {
    const Seat mover = game_.to_move(turn.state);
    Choice<Move> choice;
    std::vector<Candidate> candidates;
    std::size_t proofs = 0;
    for (const auto& grower : std::span(growers_).first(trees)) {
      add_to(candidates, *grower, mover);
      proofs += grower->root().proven ? 1 : 0;
      choice.depth = std::max(choice.depth, grower->depth());
      choice.nodes += grower->nodes();
    }
    const bool proven = proofs >= (divides_ ? trees : 1);
    // Visits in one share say nothing against those in another, so the shares' favourites go by
    // their results.
    const auto merit = [&](const Candidate& candidate) {
      const auto [proof, visits, mean] = merit_of(candidate.sum, proven, mover, game_.seats());
      const bool by_result = divides_ && trees > 1 && candidate.is_favourite;
      return std::tuple(proof, by_result ? score_of(candidate.sum, mover) : -1, visits, mean);
    };
    const auto end = candidates.begin() +
                     std::min<std::ptrdiff_t>(std::max(turn.lines, 1), std::ssize(candidates));
    for (auto next = candidates.begin(); next != end; ++next) {
      std::swap(*next, *std::ranges::max_element(next, candidates.end(), {}, merit));
      // A proof of the best move so far holds for the position only if no other can be better.
      const bool is_best = next == candidates.begin();
      const bool exact =
          next->sum.proven && (!is_best || proven || score_of(next->sum, mover) == 1);
      choice.proven = is_best ? exact : choice.proven;
      if (turn.lines > 0) {
        choice.lines.push_back(variation_of(*next, turn.state, exact));
      }
    }
    choice.move = decode<Move>(candidates.front().sum.move);
    choice.score = score_of(candidates.front().sum, mover);
    for (const Candidate& candidate : candidates) {
      choice.visits.emplace_back(decode<Move>(candidate.sum.move), candidate.sum.visits);
    }
    return choice;
  }

  [[nodiscard]] double score_of(const MctsNode& child, Seat mover) const {
    return child.proven ? child.proof().share(mover, game_.seats()) : child.mean();
  }

  Variation<Move> variation_of(const Candidate& candidate, const StateOf<G>& state, bool proven) {
    const MctsNode& sum = candidate.sum;
    const bool decided = proven && !sum.proof().is_draw() && !has_chance(game_);
    return {score_of(sum, game_.to_move(state)),
            candidate.grower->line_from(*candidate.node, state),
            decided ? std::optional(sum.proof_plies + 1) : std::nullopt, proven};
  }

  const G& game_;
  bool reuse_;
  bool divides_;
  MoveStack<G> moves_;
  std::vector<std::unique_ptr<Grower>> growers_;
};

}  // namespace ludolab
