#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/options.hpp"
#include "ludolab/core/playout.hpp"
#include "ludolab/core/stack.hpp"
#include "ludolab/search/limits.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab {

/// A line of play that a search expects, and the mover's expected result after it, from 0 to 1.
template <class Move>
struct Variation {
  double score = 0;
  std::vector<Move> moves;
  std::optional<int> plies_to_end;  ///< if a win or a loss is proven; `moves` may stop short of it
  bool proven = false;              ///< the score is exact
};

/// A search's answer. Only the move is required.
template <class Move>
struct Choice {
  Move move{};
  std::optional<double> score;  ///< the mover's expected result, from 0 to 1
  int depth = 0;
  std::uint64_t nodes = 0;
  std::vector<Variation<Move>> lines;  ///< best first
  /// The visit count of each root move that MCTS visited.
  std::vector<std::pair<Move, std::uint32_t>> visits;
  /// The score is the position's exact value. Any other score is calibrated before it is reported,
  /// and is kept strictly between 0 and 1.
  bool proven = false;
  /// The score in an engine's own unit: `cp 35`, `discs 4.5`, or `mate -3` in moves. May be empty.
  std::string own_score;
};

/// The input of a search for one move. A seat, not chance, is to move in `state`.
template <Game G>
struct Turn {
  const StateOf<G>& state;
  const StateOf<G>& start;
  std::span<const MoveOf<G>> history;  ///< the moves from `start` to `state`
  Random& random;                      ///< this agent's own stream for this game
  Limits limits;
  std::stop_token stop;
  /// The variations to report. It is 0 in a game, where the log keeps one if it comes for free.
  int lines = 0;
  std::function<void(const Choice<MoveOf<G>>&)> progress;  ///< may be empty
  /// The length that `history` had at this agent's last turn, if it has only grown since; else 0.
  std::size_t known_plies = 0;

  [[nodiscard]] Budget budget() const { return {limits, stop}; }
};

class AnyGame;

/// An option that has no effect in some game, or in combination with the other options.
struct UnusedOption {
  std::string name;
  std::string reason;
};

/// What users and the catalogue need to know about a search.
struct SearchInfo {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  bool evaluates = true;  ///< whether the search has the `weights` option
  bool handles_chance = true;
  int max_seats = kMaxSeats;
  /// If true, the search is given its seat's view. Otherwise it is given one determinization of
  /// that view.
  bool handles_secrets = false;
  /// Lists the options that are refused unless they keep their defaults. May be null.
  std::vector<UnusedOption> (*unused_options)(const Options&, const AnyGame&) = nullptr;
};

/// A search is a template over a game and an evaluator. One object plays one seat on one thread.
/// If it remembers anything between moves it also has `reset()`, which is called before each game.
template <class S, class G, class E>
concept Search = std::constructible_from<S, const G&, E&, const Options&> &&
                 requires(S& search, const Turn<G>& turn) {
                   { S::info() } -> std::same_as<SearchInfo>;
                   { search.choose(turn) } -> std::same_as<Choice<MoveOf<G>>>;
                 };

}  // namespace ludolab
