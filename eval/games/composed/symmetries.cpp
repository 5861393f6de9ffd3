#include "ludolab/eval/games/composed/symmetries.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

#include "ludolab/util/random.hpp"

namespace ludolab::composed {
namespace {

/// The rotations and reflections that map the board's cells onto themselves.
std::vector<CellMap> automorphisms(const Grid& grid) {
  std::vector<CellMap> maps;
  std::vector<Point> images = grid.points;
  const int turns = grid.hexagonal ? 6 : 4;
  for (int index = 0; index < 2 * turns; ++index) {
    const Point offset = grid.points.front() - in_order(images).front();
    if (std::ranges::all_of(images, [&](Point image) { return grid.contains(image + offset); })) {
      CellMap& map = maps.emplace_back(grid.bits());
      for (std::size_t cell = 0; cell < images.size(); ++cell) {
        map[grid.cell_of(grid.points[cell])] = grid.cell_of(images[cell] + offset);
      }
    }
    for (Point& image : images) {
      image = {-image.row, image.column + (grid.hexagonal ? image.row : 0)};
      image = index + 1 == turns ? Point{image.row, image.column} : image;
    }
  }
  return maps;
}

std::uint64_t hash_of(std::initializer_list<std::uint64_t> parts) {
  std::uint64_t hash = 0;
  for (const std::uint64_t part : parts) {
    hash = combine(hash, part);
  }
  return hash;
}

/// Hashes the image of the rules under a map, with the seats counted from `first`. Parts whose
/// order has no meaning are summed.
class Fingerprint {
 public:
  Fingerprint(const CompiledRules& rules, const CellMap& map, Seat first, Marks marks)
      : rules_(rules), map_(map), first_(first), marks_(marks) {}

  [[nodiscard]] std::uint64_t of_the_rules() const {
    std::uint64_t hash = 0;
    for (int index = 0; const Program& program : rules_.programs) {
      const int throws = rules_.programs_of_a_seat;
      const std::uint64_t phase = index / throws / rules_.seats;
      hash += hash_of({phase, relative(index / throws), 1ULL * (index % throws), of(program)});
      ++index;
    }
    return hash;
  }

 private:
  [[nodiscard]] std::uint64_t relative(Seat seat) const {
    return seats_between(first_, seat % rules_.seats, rules_.seats);
  }

  [[nodiscard]] std::uint64_t of(const WideCells& cells) const {
    std::uint64_t hash = 0;
    cells.for_each([&](int cell) { hash += combine(0, map_[cell]); });
    return hash;
  }

  [[nodiscard]] std::uint64_t of(std::span<const Shift> shifts) const {
    std::uint64_t hash = 0;
    for (const Shift& shift : shifts) {
      shift.sources.for_each(
          [&](int from) { hash += combine(mix(map_[from] + 1), map_[from + shift.delta]); });
    }
    return hash;
  }

  [[nodiscard]] std::uint64_t of(const Ways* ways) const {
    std::uint64_t hash = 0;
    for (const Direction* way :
         ways == nullptr ? std::span<const Direction* const>() : std::span(ways->directions)) {
      hash += mix(of({&way->shift, 1}) + of(way->other_shifts));
    }
    return hash;
  }

  [[nodiscard]] std::uint64_t index_in(const Node& node) const {
    if (node.op == Op::kPlane && node.index >= plane_of(0) && node.index < rules_.kind_plane(0)) {
      return plane_of(0) + relative(node.index - plane_of(0));
    }
    if (node.op == Op::kHand) {
      return relative(node.index / rules_.kinds) * rules_.kinds + node.index % rules_.kinds;
    }
    if (node.op == Op::kScore) {
      return relative(node.index);
    }
    return node.op == Op::kPlane ? node.index : 0;
  }

  [[nodiscard]] std::uint64_t of(const Node* node) const {
    if (node == nullptr) {
      return 0;
    }
    const auto& [a, b, c, d] = node->operands;
    const bool commutes = node->op == Op::kUnion || node->op == Op::kIntersection ||
                          node->op == Op::kAnd || node->op == Op::kOr || node->op == Op::kAdd;
    const std::uint64_t operands = commutes                    ? of(a) + of(b)
                                   : node->op == Op::kConnects ? mix(of(a)) + of(b) + of(c) + of(d)
                                                               : hash_of({of(a), of(b), of(c)});
    return hash_of({static_cast<std::uint64_t>(node->op), index_in(*node), 1ULL * node->number,
                    1ULL * node->most, operands, of(node->ways), of(node->keep), of(node->flip)});
  }

  [[nodiscard]] std::uint64_t of(const CompiledMove& move) const {
    const MoveRule& rule = *move.source;
    std::uint64_t hash = hash_of(
        {of(move.condition), of(move.movers), move.motion == Motion::kPass ? 0 : of(move.to),
         of(move.over), of(move.counted), of(move.ensured), of(move.ways), of(move.shifts)});
    for (const int setting :
         {static_cast<int>(move.motion), rule.kind, rule.priority, move.least, move.most,
          static_cast<int>(rule.chain), static_cast<int>(move.overlapping.size())}) {
      hash = combine(hash, setting);
    }
    for (const bool flag : {rule.captures, rule.is_long, rule.longest, rule.skips, rule.resets}) {
      hash = combine(hash, flag ? 1 : 0);
    }
    hash = combine(hash, marks_ == Marks::kCompared ? hash_text(rule.mark) : 0);
    for (const CompiledEffect& effect : move.effects) {
      hash = hash_of({hash, of(effect.condition), of(effect.choice)});
      for (const CompiledAction& action : effect.actions) {
        hash = hash_of({hash, static_cast<std::uint64_t>(action.verb), of(action.operand),
                        1ULL * action.index});
      }
    }
    return hash;
  }

  [[nodiscard]] std::uint64_t of(const Program& program) const {
    std::uint64_t hash = 0;
    for (const CompiledMove& move : program.moves) {
      hash += of(move);
    }
    for (const auto* endings : {&program.after_move, &program.when_stuck, &program.when_repeated}) {
      for (const CompiledEnding& ending : *endings) {
        hash = hash_of({hash, of(ending.condition), static_cast<std::uint64_t>(ending.result)});
        for (Seat seat = 0; seat < rules_.seats; ++seat) {
          hash += combine(of(ending.measures[seat]), relative(seat));
        }
      }
    }
    return hash;
  }

  const CompiledRules& rules_;
  const CellMap& map_;
  Seat first_;
  Marks marks_;
};

}  // namespace

Symmetries find_symmetries(const CompiledRules& rules, Marks marks) {
  const std::vector<CellMap> maps = automorphisms(rules.grid());
  const std::uint64_t original = Fingerprint(rules, maps.front(), 0, marks).of_the_rules();
  Symmetries found{.views = std::vector<CellMap>(rules.seats)};
  for (const CellMap& map : maps) {
    for (Seat seat = 0; seat < rules.seats; ++seat) {
      if (Fingerprint(rules, map, seat, marks).of_the_rules() != original) {
        continue;
      }
      if (seat == 0) {
        found.of_the_rules.push_back(map);
      }
      if (found.views[seat].empty()) {
        found.views[seat] = map;
      }
    }
  }
  return found;
}

}  // namespace ludolab::composed
