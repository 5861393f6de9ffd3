#include "ludolab/lab/mechanisms/mechanisms.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/lab/mechanisms/composed_mechanisms.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

using race::Army;
using race::Goal;
using race::Jump;
using race::Movement;
using race::Rules;

template <class Test>
bool any_jumping_movement(const Rules& rules, Test test) {
  return std::ranges::any_of(rules.movements, [&](const Movement& movement) {
    return movement.jumps() && test(movement);
  });
}

template <Jump kKind>
bool has_jump(const Rules& rules) {
  return any_jumping_movement(rules,
                              [](const Movement& movement) { return movement.jump == kKind; });
}

template <bool kFar>
bool has_step(const Rules& rules) {
  return std::ranges::any_of(rules.movements, [&](const Movement& movement) {
    return std::ranges::any_of(movement.steps, [&](Point direction) {
      return (rules.grid.steps_between(direction, {}) > 1) == kFar;
    });
  });
}

bool is_one_way(const Rules& rules) {
  const auto is_asymmetric = [](const std::vector<Point>& directions) {
    return in_order(both_ways(directions)).size() > directions.size();
  };
  return std::ranges::any_of(rules.movements, [&](const Movement& movement) {
    return is_asymmetric(movement.steps) || is_asymmetric(movement.jump_directions);
  });
}

template <class Differ>
bool armies_of_a_seat_differ(const Rules& rules, Differ differ) {
  return std::ranges::adjacent_find(rules.armies, [&](const Army& one, const Army& next) {
           return one.seat == next.seat && differ(one, next);
         }) != rules.armies.end();
}

constexpr auto kMechanisms = std::to_array<Mechanism>({
    {"square-board", "cells or crossings in rows and columns",
     [](const Rules& rules) { return !rules.grid.hexagonal; }},
    {"hexagonal-board", "each cell has up to six neighbours",
     [](const Rules& rules) { return rules.grid.hexagonal; }},
    {"graph-board", "pieces stand on points, and follow the lines between them"},
    {"holes", "the board has gaps that nothing enters or crosses",
     [](const Rules& rules) { return !rules.grid.holes().empty(); }},
    {"tile-map", "the board is laid from tiles, and differs from game to game"},
    {"track", "pieces follow a fixed path over the board"},
    {"confinement", "some pieces may not leave a part of the board"},
    {"many-seats", "more than two seats play", [](const Rules& rules) { return rules.seats > 2; }},
    {"roles", "the seats make different kinds of move"},
    {"phases", "the game has stages with different moves"},
    {"chance", "throws or draws decide what can be done"},
    {"secrets", "a seat knows something that the others don't"},
    {"extra-throws", "some throws earn another"},
    {"extra-turn", "some moves earn another"},
    {"pooled-throws", "all throws come first, and are spent in any order"},
    {"release", "a piece needs a certain throw before it can move"},
    {"re-entry", "a piece may come back into its home row"},
    {"placement", "putting new pieces on the board is the play itself"},
    {"drops", "the seats choose where their pieces start",
     [](const Rules& rules) { return rules.has_drops(); }},
    {"gravity", "a new piece falls as far as it can"},
    {"hand", "new pieces come from a limited supply"},
    {"return-to-hand", "a captured piece can be placed again"},
    {"swap-rule", "the second seat may take over the first move"},
    {"sowing", "the seeds of a pit are dropped one by one into the next pits"},
    {"step", "a piece moves to a neighbouring cell", has_step<false>},
    {"leap", "a piece moves a fixed distance beyond its neighbours", has_step<true>},
    {"slide", "a piece moves any distance along an open line"},
    {"counted-move", "a piece moves as far as there are pieces on its line"},
    {"flying", "a piece moves to any cell, however far"},
    {"one-way", "some moves cannot be made in reverse", is_one_way},
    {"short-jump", "over an adjacent piece, to the cell behind it",
     [](const Rules& rules) {
       return has_jump<Jump::kShort>(rules) || has_jump<Jump::kLong>(rules);
     }},
    {"symmetric-jump", "over a distant piece, to as far behind it", has_jump<Jump::kSymmetric>},
    {"free-jump", "over a distant piece, to any open cell behind it", has_jump<Jump::kFree>},
    {"long-landing", "behind certain adjacent pieces, a jump may run on", has_jump<Jump::kLong>},
    {"jump-chain", "one move may have several jumps",
     [](const Rules& rules) {
       return any_jumping_movement(rules, [](const Movement& movement) { return movement.chains; });
     }},
    {"single-jump", "a jump ends the move",
     [](const Rules& rules) {
       return any_jumping_movement(rules,
                                   [](const Movement& movement) { return !movement.chains; });
     }},
    {"selective-jump", "only some seats' pieces can be jumped",
     [](const Rules& rules) {
       return any_jumping_movement(
           rules, [](const Movement& movement) { return !movement.jumps_any_piece(); });
     }},
    {"compulsory-jump", "a seat that can jump must",
     [](const Rules& rules) {
       return any_jumping_movement(rules,
                                   [](const Movement& movement) { return movement.compulsory; });
     }},
    {"compulsory-move", "a seat that can make a certain move, other than a jump, must"},
    {"forbidden-moves", "a move may not lead to certain positions"},
    {"passing", "a seat may pass although it can move"},
    {"mixed-pieces", "a seat's pieces move in different ways",
     [](const Rules& rules) {
       return armies_of_a_seat_differ(rules, [](const Army& one, const Army& next) {
         return one.kind != next.kind && one.movement != next.movement;
       });
     }},
    {"promotion", "a piece gains moves as it advances"},
    {"stacking", "pieces on one cell move as one"},
    {"escort", "a piece gathers neutral ones, and takes them along"},
    {"neutral-pieces", "some pieces belong to nobody"},
    {"shooting", "a move ends by putting a new piece on a chosen cell"},
    {"bearing-off", "a seat takes its own pieces off the board"},
    {"capture", "landing on an enemy piece removes it"},
    {"screen-capture", "a capture needs another piece in between"},
    {"jump-capture", "jumping over a piece removes it"},
    {"longest-capture", "a jump must capture as many pieces as it can"},
    {"custodial-capture", "pieces that are flanked on a line are removed"},
    {"surround-capture", "a group without an empty neighbour is removed"},
    {"chosen-capture", "a seat picks the piece that it removes"},
    {"flipping", "enclosed pieces change sides"},
    {"conversion", "pieces change sides without being enclosed"},
    {"no-trapping", "an enemy piece must be left a move",
     [](const Rules& rules) { return !rules.trapping_allowed; }},
    {"no-blocking", "the next seat must be left a move",
     [](const Rules& rules) { return !rules.blocking_allowed; }},
    {"race", "the aim is to bring pieces to a target", [](const Rules& /*rules*/) { return true; }},
    {"own-targets", "a seat's pieces have different targets",
     [](const Rules& rules) {
       return armies_of_a_seat_differ(rules, [](const Army& one, const Army& next) {
         return in_order(one.target) != in_order(next.target);
       });
     }},
    {"filled-goal", "an enemy piece in the target counts as an arrival",
     [](const Rules& rules) { return rules.goal == Goal::kFilled; }},
    {"closest-goal", "a seat that is kept out wins once it can come no closer",
     [](const Rules& rules) { return rules.goal == Goal::kClosest; }},
    {"partial-goal", "only some of the pieces must arrive",
     [](const Rules& rules) {
       return rules.arrivals_to_win && rules.arrivals_to_win < rules.pieces_of(0);
     }},
    {"elimination", "a seat without pieces loses"},
    {"attrition", "a seat with too few pieces loses"},
    {"blockade", "a seat that cannot move loses"},
    {"line-goal", "a line of a seat's pieces wins"},
    {"losing-line", "a line of a seat's pieces loses"},
    {"connection-goal", "a chain of pieces between parts of the board wins"},
    {"group-goal", "the aim is to join all pieces into one group"},
    {"mate", "a seat that cannot save one special piece loses"},
    {"points", "moves earn points as the game goes on"},
    {"patterns", "points come from how pieces are arranged"},
    {"connection", "points come from linking places"},
    {"score-goal", "the first to reach a score wins"},
    {"scoring", "the game is played out, and the higher score wins"},
    {"deadline", "a piece that stays at home too long loses the game",
     [](const Rules& rules) { return rules.deadline.has_value(); }},
    {"move-limit", "a number of moves ends the game", [](const Rules& /*rules*/) { return true; }},
    {"idle-limit", "a number of moves without progress ends the game"},
    {"count-at-limit", "at the limit, the seat with less to go wins",
     [](const Rules& rules) { return rules.handicap.has_value(); }},
    {"repetition-rule", "a position that keeps coming back ends the game"},
});

std::ptrdiff_t index_of(std::string_view name) {
  return std::ranges::find(kMechanisms, name, &Mechanism::name) - kMechanisms.begin();
}

std::ptrdiff_t count_shared(const Mechanisms& one, const Mechanisms& other) {
  return std::ranges::count_if(
      one, [&](const std::string& name) { return std::ranges::count(other, name) > 0; });
}

}  // namespace

std::span<const Mechanism> all_mechanisms() { return kMechanisms; }

const Mechanism& find_mechanism(std::string_view name) {
  const std::ptrdiff_t place = index_of(lowercase(name));
  if (place == std::ssize(kMechanisms)) {
    throw InputError(fmt::format("there is no mechanism {}; {}", quote(name),
                                 suggest(name, names_of(kMechanisms))));
  }
  return kMechanisms[place];
}

Mechanisms mechanisms_of(const Rules& rules) {
  Mechanisms names;
  for (const Mechanism& mechanism : kMechanisms) {
    if (mechanism.is_in != nullptr && mechanism.is_in(rules)) {
      names.emplace_back(mechanism.name);
    }
  }
  return names;
}

Mechanisms mechanisms_of(const composed::Rules& rules) {
  Mechanisms names = mechanisms_shown_by(rules);
  std::ranges::sort(names, {}, index_of);
  return names;
}

Mechanisms mechanisms_of(const LoadedGame& game) {
  if (game.race_rules) {
    return mechanisms_of(*game.race_rules);
  }
  if (game.composed_rules) {
    return mechanisms_of(*game.composed_rules);
  }
  Mechanisms names = game.mechanisms;
  if (game.rules->has_chance()) {
    names.emplace_back("chance");
  }
  if (game.rules->has_secrets()) {
    names.emplace_back("secrets");
  }
  if (game.rules->seats() > 2) {
    names.emplace_back("many-seats");
  }
  std::ranges::stable_sort(names, {}, index_of);
  return names;
}

bool has_all(const Mechanisms& game, const Mechanisms& wanted) {
  return count_shared(wanted, game) == std::ssize(wanted);
}

double similarity(const Mechanisms& one, const Mechanisms& other) {
  const auto shared = static_cast<double>(count_shared(one, other));
  return shared == 0 ? 0 : shared / (static_cast<double>(one.size() + other.size()) - shared);
}

}  // namespace ludolab::lab
