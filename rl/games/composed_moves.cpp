#include "ludolab/rl/games/composed_moves.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "ludolab/core/games/composed/fills.hpp"
#include "ludolab/core/games/composed/move_notation.hpp"
#include "ludolab/rl/encoding.hpp"

namespace ludolab::composed {
namespace {

WideCells rays_from(int cell, const Ways& ways) {
  WideCells cells;
  for (const Direction* direction : ways.directions) {
    cells |= direction->rays[cell];
  }
  return cells;
}

/// A superset of the cells on which one hop from `cell` can end.
WideCells hop_landings(const CompiledMove& rule, int cell) {
  WideCells cells;
  for (const Direction* direction : rule.ways->directions) {
    const int hopped = direction->next[cell];
    if (hopped != kNoCell) {
      cells |= rule.source->is_long ? direction->rays[hopped]
                                    : cell_or_none<kWidestBitboard>(direction->next[hopped]);
    }
  }
  return cells;
}

/// A superset of the cells on which a piece's move can end.
WideCells possible_destinations(const CompiledMove& rule, int from) {
  if (rule.method == CompiledMove::Method::kShifts) {
    return step(WideCells::of(from), std::span(rule.shifts));
  }
  if (rule.method == CompiledMove::Method::kLeaps) {
    return (*rule.leaps)[from];
  }
  if (rule.method == CompiledMove::Method::kSlides) {
    return rays_from(from, *rule.ways);
  }
  WideCells reached = hop_landings(rule, from);
  for (WideCells done; rule.source->chain != MoveRule::Chain::kNo && (reached - done).any();) {
    const int cell = (reached - done).lowest();
    done |= WideCells::of(cell);
    reached |= hop_landings(rule, cell);
  }
  return reached;
}

/// Bounds how many chains of captures lead from one cell to each other, by following them all on a
/// board on which every hop is possible.
class ChainCounter {
 public:
  ChainCounter(const CompiledMove& rule, int from) : rule_(rule) {
    if (rule.source->is_long) {
      hops_left_ = 0;
    } else {
      extend(from);
    }
  }

  [[nodiscard]] int chains_to(int cell) {
    return hops_left_ <= 0 ? kMaxChains
                           : std::min(kMaxChains, static_cast<int>(ends_[cell].size()));
  }

 private:
  void extend(int cell) {
    for (const Direction* direction : rule_.ways->directions) {
      const int hopped = direction->next[cell];
      const int to = hopped == kNoCell ? kNoCell : direction->next[hopped];
      if (to != kNoCell && hops_left_ > 0 && captured_.insert(hopped).second) {
        --hops_left_;
        ends_[to].insert(captured_);
        extend(to);
        captured_.erase(hopped);
      }
    }
  }

  const CompiledMove& rule_;
  int hops_left_ = 2'000;
  std::set<int> captured_;
  std::map<int, std::set<std::set<int>>> ends_;  ///< by cell, the sets that were captured
};

bool numbers_chains(const CompiledMove& rule) {
  return rule.method == CompiledMove::Method::kCaptures &&
         rule.source->chain != MoveRule::Chain::kNo;
}

/// A superset of the cells that an expression gives, if `to` is among `ends`.
WideCells possible_cells(const CompiledRules& rules, const Node& node, const WideCells& ends) {
  const auto operand = [&](int index) {
    return possible_cells(rules, *node.operands[index], ends);
  };
  switch (node.op) {
    case Op::kPlane:
      return node.keep | node.flip;
    case Op::kTo:
      return ends;
    case Op::kDifference:
      return operand(0);
    case Op::kIntersection:
      return operand(0) & operand(1);
    case Op::kUnion:
    case Op::kElse:
      return operand(0) | operand(1);
    case Op::kBeside:
      return step(operand(0), std::span(node.ways->shifts));
    case Op::kSight: {
      WideCells seen;
      operand(0).for_each([&](int cell) { seen |= rays_from(cell, *node.ways); });
      return seen;
    }
    default:
      return rules.board;
  }
}

class MoveLister {
 public:
  explicit MoveLister(const CompiledRules& rules) : rules_(rules) {}

  void add(const CompiledMove& rule) {
    if (rule.motion == Motion::kPass) {
      add_with_choices(rule, {rule.code}, {});
    } else if (!rule.source->moves_a_piece()) {
      rules_.board.for_each([&](int to) { add_with_choices(rule, {rule.code + to}, {.to = to}); });
    } else {
      rules_.board.for_each([&](int from) { add_from(rule, from); });
    }
  }

  std::vector<rl::PossibleMove> finish() && {
    add_move(Move::pass(), {.kind = kind_of(kMaxMoveRules, false)});
    return std::move(moves_);
  }

 private:
  /// The kinds in between are for the numbers of chains.
  static int kind_of(int first_rule_alike, bool choice_captures) {
    return (2 * first_rule_alike + (choice_captures ? 1 : 0)) * kMaxChains;
  }

  [[nodiscard]] int first_alike(const CompiledMove& rule) const {
    const Rules& source = rules_.source();
    const auto alike = std::ranges::find_if(source.moves, [&](const MoveRule& other) {
      return are_written_alike(source, other, *rule.source);
    });
    return static_cast<int>(alike - source.moves.begin());
  }

  void add_from(const CompiledMove& rule, int from) {
    std::optional<ChainCounter> counter;
    if (numbers_chains(rule)) {
      counter.emplace(rule, from);
    }
    (possible_destinations(rule, from) & rules_.board).for_each([&](int to) {
      const Move move{rule.code + from * Move::kFrom + to};
      for (int chain = 0, chains = counter ? counter->chains_to(to) : 1; chain < chains; ++chain) {
        add_with_choices(rule, {move.code + chain * Move::kExtra}, {chain, from, to});
      }
    });
  }

  void add_with_choices(const CompiledMove& rule, Move move, rl::Route route) {
    const int alike = first_alike(rule);
    route.kind += kind_of(alike, false);
    add_move(move, route);
    route.kind = kind_of(alike, rule.choice_captures);
    // A sowing's code has the emptied cell, but its `to` is where the last seed falls.
    const WideCells ends = rule.motion == Motion::kSow ? rules_.board : WideCells::of(move.to());
    for (const CompiledEffect& effect : rule.effects) {
      if (effect.choice != nullptr) {
        (possible_cells(rules_, *effect.choice, ends) & rules_.board).for_each([&](int chosen) {
          route.chosen = chosen;
          add_move({move.code + (chosen + 1) * Move::kExtra}, route);
        });
      }
    }
  }

  void add_move(Move move, const rl::Route& route) {
    if (listed_.insert(move.code).second) {
      moves_.push_back({encode(move), route});
      rl::check_action_count(moves_.size());
    }
  }

  const CompiledRules& rules_;
  std::unordered_set<std::uint32_t> listed_;
  std::vector<rl::PossibleMove> moves_;
};

}  // namespace

std::vector<rl::PossibleMove> possible_moves(const CompiledRules& rules, Seat mover) {
  if (mover == kChance) {
    std::vector<rl::PossibleMove> throws(rules.source().throws.size());
    for (int index = 0; index < std::ssize(throws); ++index) {
      throws[index] = {encode(Move::throwing(index)), {.kind = index}};
    }
    return throws;
  }
  MoveLister lister(rules);
  for (const Program& program : rules.programs) {
    for (const CompiledMove& rule : program.moves) {
      if (program.seat == mover) {
        lister.add(rule);
      }
    }
  }
  return std::move(lister).finish();
}

bool may_number_chains(const CompiledRules& rules) {
  return std::ranges::any_of(rules.source().moves, [](const MoveRule& rule) {
    return rule.captures && rule.chain != MoveRule::Chain::kNo;
  });
}

}  // namespace ludolab::composed
