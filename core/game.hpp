#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ludolab/core/bits.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab {

/// A player's index from 0 in turn order, or kChance or kNobody.
using Seat = int;
inline constexpr Seat kChance = -1;
inline constexpr Seat kNobody = -2;  ///< the game is over
inline constexpr int kMaxSeats = 6;

using SeatValues = std::array<double, kMaxSeats>;

/// The seats from `from` to `to` in the order of play.
constexpr int seats_between(Seat from, Seat to, int seats) {
  return to - from + (to < from ? seats : 0);
}

/// How a game ended.
struct Outcome {
  std::uint8_t winners = 0;  ///< a bit for each seat; 0 for a draw
  std::string_view reason;   ///< must refer to a string literal

  static constexpr Outcome win(Seat seat, std::string_view why) {
    return {static_cast<std::uint8_t>(1U << seat), why};
  }
  /// `seat` loses, and the other seats share the win.
  static constexpr Outcome loss(Seat seat, int seats, std::string_view why) {
    return {static_cast<std::uint8_t>(((1U << seats) - 1) ^ (1U << seat)), why};
  }
  static constexpr Outcome draw(std::string_view why) { return {0, why}; }

  [[nodiscard]] constexpr bool is_draw() const { return winners == 0; }
  [[nodiscard]] constexpr bool won_by(Seat seat) const { return ((winners >> seat) & 1) != 0; }

  [[nodiscard]] std::vector<Seat> winning_seats() const {
    std::vector<Seat> seats;
    for_each_bit(unsigned{winners}, [&](Seat seat) { seats.push_back(seat); });
    return seats;
  }

  /// A game is worth one point. The winners share it; in a draw, everybody does.
  [[nodiscard]] constexpr double share(Seat seat, int seats) const {
    if (is_draw()) {
      return 1.0 / seats;
    }
    return won_by(seat) ? 1.0 / std::popcount(winners) : 0.0;
  }

  [[nodiscard]] constexpr SeatValues shares(int seats) const {
    SeatValues values{};
    for (Seat seat = 0; seat < seats; ++seat) {
      values[seat] = share(seat, seats);
    }
    return values;
  }
};

/// A move is plain data of at most 32 bits. Two moves are equal exactly when their bits are.
template <class M>
concept PlainMove = std::is_trivial_v<M> && std::equality_comparable<M> && sizeof(M) <= 4 &&
                    std::has_unique_object_representations_v<M>;

/// The rules that search needs: an immutable object that acts on small, copyable states.
///
/// `moves` writes the legal moves, or the chance outcomes, to `out` and returns their end. It
/// writes at least one unless the game is over, and never more than `max_moves()`. When the game is
/// over it writes none, except after an ending that perft ignores. `hash` covers everything that
/// affects the rest of the game.
template <class G>
concept Game = std::semiregular<typename G::State> && PlainMove<typename G::Move> &&
               requires(const G& game, const typename G::State& state, typename G::State& next,
                        typename G::Move move, typename G::Move* out) {
                 { game.seats() } -> std::same_as<int>;
                 { game.max_moves() } -> std::convertible_to<std::size_t>;
                 { game.start() } -> std::same_as<typename G::State>;
                 { game.to_move(state) } -> std::same_as<Seat>;
                 { game.moves(state, out) } -> std::same_as<typename G::Move*>;
                 { game.play(next, move) };
                 { game.outcome(state) } -> std::same_as<Outcome>;
                 { game.hash(state) } -> std::same_as<std::uint64_t>;
               };

template <class G>
using StateOf = typename G::State;
template <class G>
using MoveOf = typename G::Move;

/// The game converts moves and positions to text. `parse_position` throws an InputError that gives
/// the cause.
template <class G>
concept HasNotation = Game<G> && requires(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  { game.move_text(move) } -> std::same_as<std::string>;
  { game.position_text(state) } -> std::same_as<std::string>;
  { game.parse_position(std::string_view()) } -> std::same_as<StateOf<G>>;
  { game.diagram(state) } -> std::same_as<std::string>;
};

// Optional abilities, which generic code detects.

/// The game has chance nodes. An outcome's probability is its weight divided by the sum of all the
/// weights.
template <class G>
concept HasChance = requires(const G& game, const StateOf<G>& state, MoveOf<G> outcome) {
  { game.chance_weight(state, outcome) } -> std::same_as<int>;
};

/// The game counts its legal moves faster than it lists them, for bulk counting in perft.
template <class G>
concept CountsMoves = requires(const G& game, const StateOf<G>& state) {
  { game.count_moves(state) } -> std::convertible_to<std::size_t>;
};

/// For each of a position's legal moves, in the order of `moves`, the game writes how many moves
/// the next position has. It is faster than playing each.
template <class G>
concept CountsReplies = requires(const G& game, const StateOf<G>& state,
                                 std::span<std::int64_t> out) { game.count_replies(state, out); };

/// The game tests one move faster than it lists them all, so that a search can try its likeliest
/// move first (staged move generation). The move may come from any other position of this game.
template <class G>
concept TestsMoves = requires(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  { game.is_legal(state, move) } -> std::same_as<bool>;
};

/// The game samples a random move faster than it lists them: uniformly for a seat, and by weight
/// for chance.
template <class G>
concept DrawsMoves = requires(const G& game, const StateOf<G>& state, Random& random) {
  { game.draw_move(state, random) } -> std::same_as<MoveOf<G>>;
};

/// The game has a faster perft of its own, with bulk counting, for depths from 1.
template <class G>
concept HasPerft = requires(const G& game, const StateOf<G>& state) {
  { game.perft(state, 1) } -> std::same_as<std::uint64_t>;
};

/// The game runs a batch of random playouts faster than one by one, and returns their total plies.
template <class G>
concept PlaysOutTogether = requires(const G& game, std::span<StateOf<G>> states, Random& random) {
  { game.play_out_together(states, random) } -> std::same_as<std::uint64_t>;
};

/// The game parses more spellings than `move_text` writes, or parses faster. The caller checks
/// legality.
template <class G>
concept ParsesMoves = requires(const G& game, const StateOf<G>& state) {
  { game.parse_move(state, std::string_view()) } -> std::same_as<std::optional<MoveOf<G>>>;
};

/// The game lists the legal moves that a shorthand fits, so that an error can report an ambiguity.
template <class G>
concept HasShorthands = requires(const G& game, const StateOf<G>& state) {
  { game.readings(state, std::string_view()) } -> std::same_as<std::vector<MoveOf<G>>>;
};

/// Some programs name the game's cells differently, as by counting ranks from 1.
/// `from_other_coordinates` respells a move, or several without spaces, in the game's own way.
template <class G>
concept HasOtherCoordinates = requires(const G& game) {
  { game.from_other_coordinates(std::string_view()) } -> std::same_as<std::string>;
};

/// The game supports quiescence search. `captures` lists the legal moves to follow, and `in_check`
/// says that the side to move cannot stand pat.
template <class G>
concept HasCaptures = requires(const G& game, const StateOf<G>& state, MoveOf<G>* out) {
  { game.captures(state, out) } -> std::same_as<MoveOf<G>*>;
  { game.in_check(state) } -> std::same_as<bool>;
};

/// `may_give_check` is false only for moves that give none, which can then be pruned unplayed.
template <class G>
concept ForeseesChecks = requires(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  { game.may_give_check(state, move) } -> std::same_as<bool>;
};

/// Where many pieces attack each other, quiescence search would explode, so after its first plies
/// it follows only one capture on the cell where the last move ended.
template <class G>
concept KnowsRecaptures = requires(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  { game.is_recapture(state, move) } -> std::same_as<bool>;
};

/// Static exchange evaluation: whether a move gains at least `threshold` in the captures on its
/// cell. The least valuable piece counts 100.
template <class G>
concept HasStaticExchange = requires(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  { game.wins_exchange(state, move, 0) } -> std::same_as<bool>;
};

inline constexpr int kMoveClasses = 640;

/// `move_class` is below kMoveClasses, and equal for moves that are alike, such as those of one
/// kind of piece to one cell. Continuation histories are kept by it.
template <class G>
concept ClassifiesMoves = requires(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  { game.move_class(state, move) } -> std::same_as<int>;
};

/// The game ends within `moves_left` further moves, not counting passes. No two passes come in a
/// row.
template <class G>
concept CountsMovesLeft = requires(const G& game, const StateOf<G>& state) {
  { game.moves_left(state) } -> std::same_as<int>;
};

/// Two seats each move a piece away and back.
inline constexpr int kUsualShortestCycle = 4;

/// Threefold repetition ends the game, with the result that `judge_cycle` gives. Positions are the
/// same if their keys are. No position recurs from more than `reversible_plies` ago, or within
/// three plies unless the game also has a `shortest_cycle`.
template <class G>
concept JudgesRepetition =
    requires(const G& game, const StateOf<G>& state, std::span<const MoveOf<G>> cycle) {
      { game.repetition_key(state) } -> std::same_as<std::uint64_t>;
      { game.reversible_plies(state) } -> std::same_as<int>;
      { game.judge_cycle(state, cycle) } -> std::same_as<Outcome>;
    };

/// Chance or a move counter may keep a cycle from being played again, which `can_repeat` tests.
template <class G>
concept ChecksCycles =
    requires(const G& game, const StateOf<G>& state, std::span<const MoveOf<G>> cycle) {
      { game.can_repeat(state, cycle) } -> std::same_as<bool>;
    };

/// `hash_within` need only cover what affects the next `plies` plies, so it can leave out a move
/// counter whose limit is further off. A solver then finds more transpositions.
template <class G>
concept HashesWithin = requires(const G& game, const StateOf<G>& state) {
  { game.hash_within(state, 1) } -> std::same_as<std::uint64_t>;
};

/// `layout` hashes one seat's own pieces, so that an agent can tell that it is repeating itself.
template <class G>
concept HasLayouts = requires(const G& game, const StateOf<G>& state) {
  { game.layout(state, Seat{}) } -> std::same_as<std::uint64_t>;
};

/// The game can pass the turn against the rules, for null-move pruning and best-reply search.
/// `skip_turn` returns whether it did.
template <class G>
concept SkipsTurns = requires(const G& game, StateOf<G>& state) {
  { game.skip_turn(state) } -> std::same_as<bool>;
};

/// The game has hidden information.
///
/// `view` is a seat's observation: the state without what that seat cannot see or, for kNobody,
/// without any secret. A view has the same seat to move, and that seat's own view has the same
/// legal moves. `view_move` is what a seat observes of a move; played in its view, it gives the
/// next view. `sample` is determinization: it fills in the hidden parts of a view at random.
template <class G>
concept HasSecrets =
    requires(const G& game, const StateOf<G>& state, MoveOf<G> move, Random& random) {
      { game.view(state, Seat{}) } -> std::same_as<StateOf<G>>;
      { game.view_move(state, move, Seat{}) } -> std::same_as<MoveOf<G>>;
      { game.sample(state, random) } -> std::same_as<StateOf<G>>;
    };

// A type that covers several variants says at run time whether this one has chance or secrets.

template <Game G>
constexpr bool has_chance(const G& game) {
  if constexpr (requires { game.has_chance(); }) {
    return game.has_chance();
  } else {
    return HasChance<G>;
  }
}

template <Game G>
constexpr bool has_secrets(const G& game) {
  if constexpr (requires { game.has_secrets(); }) {
    return game.has_secrets();
  } else {
    return HasSecrets<G>;
  }
}

template <Game G>
constexpr bool has_captures(const G& game) {
  if constexpr (requires { game.has_captures(); }) {
    return game.has_captures();
  } else {
    return HasCaptures<G>;
  }
}

template <Game G>
constexpr bool knows_recaptures(const G& game) {
  if constexpr (requires { game.knows_recaptures(); }) {
    return game.knows_recaptures();
  } else {
    return KnowsRecaptures<G>;
  }
}

template <Game G>
constexpr int shortest_cycle(const G& game) {
  if constexpr (requires { game.shortest_cycle(); }) {
    return game.shortest_cycle();
  } else {
    return kUsualShortestCycle;
  }
}

// These wrappers let code that uses an optional ability compile for games that lack it.

template <Game G>
int chance_weight(const G& game, const StateOf<G>& state, MoveOf<G> outcome) {
  if constexpr (HasChance<G>) {
    return game.chance_weight(state, outcome);
  } else {
    return 1;
  }
}

template <Game G>
std::uint64_t layout_of(const G& game, const StateOf<G>& state, Seat seat) {
  if constexpr (HasLayouts<G>) {
    return game.layout(state, seat);
  } else {
    return game.hash(state);
  }
}

template <Game G>
bool is_in_check(const G& game, const StateOf<G>& state) {
  if constexpr (HasCaptures<G>) {
    return game.in_check(state);
  } else {
    return false;
  }
}

template <Game G>
bool may_give_check(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  if constexpr (ForeseesChecks<G>) {
    return game.may_give_check(state, move);
  } else {
    return HasCaptures<G>;
  }
}

template <Game G>
bool skip_turn(const G& game, StateOf<G>& state) {
  if constexpr (SkipsTurns<G>) {
    return game.skip_turn(state);
  } else {
    return false;
  }
}

template <Game G>
StateOf<G> view_of(const G& game, const StateOf<G>& state, Seat seat) {
  if constexpr (HasSecrets<G>) {
    return game.view(state, seat);
  } else {
    return state;
  }
}

template <Game G>
StateOf<G> sample_of(const G& game, const StateOf<G>& view, Random& random) {
  if constexpr (HasSecrets<G>) {
    return game.sample(view, random);
  } else {
    return view;
  }
}

template <Game G>
[[nodiscard]] StateOf<G> after(const G& game, const StateOf<G>& state, MoveOf<G> move) {
  StateOf<G> next = state;
  game.play(next, move);
  return next;
}

}  // namespace ludolab
