#include "ludolab/core/games/composed/move_notation.hpp"

#include <algorithm>
#include <cctype>

#include "ludolab/core/games/composed/hops.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

bool places_several_kinds(const Rules& rules) {
  unsigned kinds = 0;
  for (const MoveRule& rule : rules.moves) {
    kinds |= rule.motion == Motion::kPlace ? 1U << rule.kind : 0;
  }
  return std::popcount(kinds) > 1;
}

/// What comes before a move's last cell.
std::string sign_of(const Rules& rules, const MoveRule& rule) {
  if (rule.moves_a_piece()) {
    return rule.captures ? "x" : "-";
  }
  if (rule.motion == Motion::kPlace && places_several_kinds(rules)) {
    return {rules.kinds[rule.kind].letters.front(), '@'};
  }
  return rule.motion == Motion::kRemove ? "x" : "";
}

/// The cells that a move's text names. No board has a column x, so that letter parts them.
std::vector<int> cells_named_in(const Grid& grid, std::string_view text) {
  std::vector<int> cells;
  while (text.size() > 1) {
    const int column = std::tolower(static_cast<unsigned char>(text.front())) - 'a';
    text.remove_prefix(1);
    if (column >= 0 && column < grid.columns) {
      if (const Point point = {column, take_number(text).value_or(0) - 1}; grid.contains(point)) {
        cells.push_back(grid.cell_of(point));
      }
    }
  }
  return cells;
}

/// Whether a chain of captures can go by this path.
bool follows_path(const CompiledMove& rule, const WideState& state, Move move,
                  std::span<const int> path) {
  const Hops hops(rule, state);
  WideCells captured;
  for (std::size_t index = 1; index < path.size(); ++index) {
    int victim = kNoCell;
    hops.for_each_hop(path.front(), path[index - 1], captured, [&](int hopped, WideCells landings) {
      victim = landings.has(path[index]) ? hopped : victim;
    });
    if (victim == kNoCell) {
      return false;
    }
    captured |= WideCells::of(victim);
  }
  Chains<kWidestBitboard> chains;
  hops.find_chains(move.from(), chains);
  return path.front() == move.from() && path.back() == move.to() &&
         chains.captured_by(move) == captured;
}

/// A column stands for a placement with gravity, and a whole path for a chain of captures.
bool fits_shorthand(const CompiledRules& rules, const WideState& state, Move move,
                    std::string_view text) {
  if (move.rule() >= Move::kForcedPass) {
    return false;
  }
  const Grid& grid = rules.grid();
  const CompiledMove& rule = *rules.programs[state.program].by_rule[move.rule()];
  if (rule.motion == Motion::kPlace) {
    return rule.ways != nullptr &&
           equal_ignoring_case(text, column_text(grid.point_of(move.to()).column));
  }
  if (!rule.source->captures) {
    return false;
  }
  const std::vector<int> path = cells_named_in(grid, text.substr(0, text.find('=')));
  std::string spelt;
  for (const int cell : path) {
    spelt += (spelt.empty() ? "" : "x") + point_text(grid.point_of(cell));
  }
  spelt += rule.source->mark.empty() ? "" : '=' + rule.source->mark;
  return path.size() > 2 && equal_ignoring_case(text, spelt) &&
         follows_path(rule, state, move, path);
}

}  // namespace

bool captures_anything(const Effect& effect) {
  return std::ranges::count(effect.actions, Verb::kCapture, &Action::verb) > 0;
}

bool are_written_alike(const Rules& rules, const MoveRule& one, const MoveRule& other) {
  return one.mark == other.mark && one.moves_a_piece() == other.moves_a_piece() &&
         (one.motion == Motion::kPass) == (other.motion == Motion::kPass) &&
         sign_of(rules, one) == sign_of(rules, other);
}

std::string text_of(const CompiledRules& rules, Move move) {
  const Rules& source = rules.source();
  if (move.rule() >= Move::kForcedPass) {
    return move.rule() == Move::kThrow ? std::to_string(source.throws[move.to()].sum)
                                       : std::string(kPassText);
  }
  const MoveRule& rule = source.moves[move.rule()];
  const auto cell_text = [&](int cell) { return point_text(rules.grid().point_of(cell)); };
  std::string text = rule.motion == Motion::kPass
                         ? rule.mark
                         : (rule.moves_a_piece() ? cell_text(move.from()) : "") +
                               sign_of(source, rule) + cell_text(move.to());
  if (move.extra() > 0 && rule.captures) {
    text += '_' + std::to_string(move.extra() + 1);
  } else if (move.extra() > 0) {
    const bool captures = std::ranges::any_of(source.effects_after(rule), [](const Effect* effect) {
      return effect->choice && captures_anything(*effect);
    });
    text += (captures ? 'x' : '/') + cell_text(move.extra() - 1);
  }
  return rule.mark.empty() || rule.motion == Motion::kPass ? text : text + '=' + rule.mark;
}

std::optional<Move> find_move(const CompiledRules& rules, const WideState& state,
                              std::span<const Move> legal, std::string_view text) {
  // Writing out only the moves between the named cells is much faster than writing all.
  const std::vector<int> named = cells_named_in(rules.grid(), text);
  const auto may_be_meant = [&](Move move) {
    if (move.rule() >= Move::kForcedPass) {
      return true;
    }
    const MoveRule& rule = rules.source().moves[move.rule()];
    return rule.motion == Motion::kPass ||
           (std::ranges::count(named, move.to()) > 0 &&
            (!rule.moves_a_piece() || named.front() == move.from()));
  };
  std::vector<Move> fitting;
  for (const Move move : legal) {
    const std::string own = may_be_meant(move) ? text_of(rules, move) : "";
    if (!own.empty() && own == text) {
      return move;
    }
    if (!own.empty() && equal_ignoring_case(own, text)) {
      fitting.push_back(move);
    }
  }
  if (fitting.empty()) {
    std::ranges::copy_if(legal, std::back_inserter(fitting),
                         [&](Move move) { return fits_shorthand(rules, state, move, text); });
  }
  return fitting.size() == 1 ? std::optional(fitting.front()) : std::nullopt;
}

}  // namespace ludolab::composed
