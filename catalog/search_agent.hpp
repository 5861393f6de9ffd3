#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

#include "ludolab/search/search.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

// `reset` and `reserve_memory` are optional members of a search.

template <class S>
void reset_search([[maybe_unused]] S& search) {
  if constexpr (requires { search.reset(); }) {
    search.reset();
  }
}

template <class S>
void reserve_search_memory([[maybe_unused]] S& search) {
  if constexpr (requires { search.reserve_memory(); }) {
    search.reserve_memory();
  }
}

/// Runs a search on a game's concrete types. Only the turn and the choice are type-erased.
template <template <class, class> class S, Game G, Evaluator<G> E>
  requires Search<S<G, E>, G, E>
class SearchAgent final : public Agent {
 public:
  SearchAgent(std::shared_ptr<const G> game, std::shared_ptr<E> evaluator, const Options& options)
      : game_(std::move(game)),
        evaluator_(std::move(evaluator)),
        search_(*game_, *evaluator_, options) {}

  void reset() override { reset_search(search_); }
  void reserve_memory() override { reserve_search_memory(search_); }

  Choice<AnyMove> choose(const Turn<AnyGame>& turn) override {
    history_.resize(std::min(history_.size(), turn.known_plies));
    std::ranges::transform(turn.history.subspan(history_.size()), std::back_inserter(history_),
                           decode<Move>);
    Turn<G> typed{turn.state.as<StateOf<G>>(),
                  turn.start.as<StateOf<G>>(),
                  history_,
                  turn.random,
                  turn.limits,
                  turn.stop,
                  turn.lines};
    typed.known_plies = turn.known_plies;
    if (turn.progress) {
      typed.progress = [&](const Choice<Move>& choice) { turn.progress(erased(choice)); };
    }
    return erased(search_.choose(typed));
  }

 private:
  using Move = MoveOf<G>;

  static Choice<AnyMove> erased(const Choice<Move>& choice) {
    Choice<AnyMove> result{encode(choice.move), choice.score, choice.depth, choice.nodes};
    result.proven = choice.proven;
    for (const Variation<Move>& line : choice.lines) {
      result.lines.push_back(
          {line.score, std::vector<AnyMove>(line.moves.size()), line.plies_to_end, line.proven});
      std::ranges::transform(line.moves, result.lines.back().moves.begin(), encode<Move>);
    }
    for (const auto& [move, visits] : choice.visits) {
      result.visits.emplace_back(encode(move), visits);
    }
    return result;
  }

  std::shared_ptr<const G> game_;
  std::shared_ptr<E> evaluator_;
  S<G, E> search_;
  std::vector<Move> history_;
};

}  // namespace ludolab
