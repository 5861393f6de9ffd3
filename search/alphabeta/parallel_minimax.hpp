#pragma once

#include <atomic>
#include <memory>
#include <utility>
#include <vector>

#include "ludolab/search/alphabeta/iterative_deepening.hpp"
#include "ludolab/search/alphabeta/minimax_tree.hpp"
#include "ludolab/search/threads.hpp"

namespace ludolab {

/// Threads that each deepen the same minimax search, and split its work through their table. The
/// first one's answer counts.
template <Game G, Evaluator<G> E>
class ParallelMinimax {
 public:
  ParallelMinimax(const G& game, E& evaluator, const Options& options, MinimaxSettings settings)
      : table_(options.integer("hash")), keeps_scores_(settings.rivalry == 1) {
    const std::int64_t threads = options.integer("threads");
    claims_ = threads > 1 ? std::make_unique<Claims>() : nullptr;
    settings.table = &table_;
    settings.claims = claims_.get();
    while (std::ssize(members_) < threads) {
      members_.push_back(std::make_unique<Member>(
          game, evaluator, RootSettings{options.real("restless"), options.real("aspiration")},
          settings));
    }
  }

  void reset() { table_.forget_all(); }
  void reserve_memory() { table_.reserve_memory(); }

  Choice<MoveOf<G>> choose(const Turn<G>& turn) {
    if (!keeps_scores_) {
      table_.forget_all();
    }
    table_.begin_search();
    Choice<MoveOf<G>> choice;
    std::atomic<std::uint64_t> helpers_nodes = 0;
    share_turn(turn, static_cast<int>(members_.size()),
               [&](int member, int /*members*/, Turn<G> own) {
                 auto& search = members_[member]->search;
                 if (member > 0) {
                   help(search, own, helpers_nodes);
                   return false;
                 }
                 if (turn.progress) {
                   own.progress = [&](Choice<MoveOf<G>> so_far) {
                     so_far.nodes += helpers_nodes;
                     turn.progress(so_far);
                   };
                 }
                 choice = search.choose(own);
                 return true;
               });
    choice.nodes += helpers_nodes;
    return choice;
  }

 private:
  using Deepening = IterativeDeepening<G, E, MinimaxTree<G, E>>;

  /// On cache lines of its own.
  struct alignas(128) Member {
    Member(const G& game, const E& original, const RootSettings& root,
           const MinimaxSettings& settings)
        : evaluator(clone_of(original)), search(game, *evaluator, root, settings) {}

    std::unique_ptr<E> evaluator;
    Deepening search;
  };

  static void help(Deepening& search, Turn<G>& turn, std::atomic<std::uint64_t>& nodes) {
    std::uint64_t told = 0;
    turn.progress = [&](const Choice<MoveOf<G>>& so_far) {
      nodes += so_far.nodes - std::exchange(told, so_far.nodes);
    };
    turn.progress(search.choose(turn));
  }

  TranspositionTable table_;
  bool keeps_scores_;  ///< with less than full rivalry, they depend on the root
  std::unique_ptr<Claims> claims_;
  std::vector<std::unique_ptr<Member>> members_;
};

}  // namespace ludolab
