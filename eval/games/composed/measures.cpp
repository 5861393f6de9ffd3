#include "ludolab/eval/games/composed/measures.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "ludolab/core/board/directions.hpp"
#include "ludolab/core/games/composed/bounds.hpp"
#include "ludolab/core/games/composed/fills.hpp"
#include "ludolab/eval/games/composed/polarity.hpp"

namespace ludolab::composed {
namespace {

using Result = Ending::Result;

void visit_nodes(const Node* node, const std::function<void(const Node&)>& visit) {
  if (node != nullptr) {
    visit(*node);
    std::ranges::for_each(node->operands, [&](const Node* part) { visit_nodes(part, visit); });
  }
}

/// Derives one seat's measures. A feature that another seat has declared keeps its index.
class MeasureFinder {
 public:
  MeasureFinder(const CompiledRules& rules, Seat seat, Measures& measures)
      : rules_(rules),
        source_(rules.source()),
        seat_(seat),
        polarity_(polarity_of(rules, seat)),
        measures_(measures) {}

  void find() {
    add({Measure::Kind::kTurn}, "turn", 0, "1 for the seat to move");
    add_material();
    add_centre();
    for (const Program& program : rules_.programs) {
      if (program.seat == seat_ && !program.moves.empty()) {
        add_for_endings(program);
        add_stores(program);
        std::ranges::for_each(program.moves, [&](const CompiledMove& move) { add_for_move(move); });
      }
    }
  }

 private:
  std::size_t declare(const std::string& name, double untuned, std::string_view help) {
    const auto known = std::ranges::find(measures_.declared, name, &Feature::name);
    if (known != measures_.declared.end()) {
      return known - measures_.declared.begin();
    }
    measures_.declared.push_back({measures_.names.emplace_back(name), untuned, help});
    return measures_.declared.size() - 1;
  }

  /// The first measure of a name stands for all phases and throws.
  void add(Measure measure, const std::string& name, double untuned, std::string_view help) {
    measure.feature = declare(name, untuned, help);
    std::vector<Measure>& own = measures_.by_seat[seat_];
    if (std::ranges::count(own, measure.feature, &Measure::feature) == 0) {
      own.push_back(std::move(measure));
    }
  }

  void add_number(const Node& node, const std::string& name, double untuned,
                  std::string_view help) {
    add({Measure::Kind::kNumber, 0, &measures_.nodes.emplace_back(node)}, name, untuned, help);
  }

  [[nodiscard]] std::vector<float> by_cell(const std::function<double(int cell)>& value) const {
    std::vector<float> values(rules_.grid().bits());
    rules_.board.for_each([&](int cell) { values[cell] = static_cast<float>(value(cell)); });
    return values;
  }

  void add_cell_sum(const std::vector<float>& values, const std::string& name, double untuned,
                    std::string_view help, std::optional<int> plane = {}) {
    const std::size_t before = measures_.by_seat[seat_].size();
    add({.kind = Measure::Kind::kCellSum,
         .plane = plane.value_or(plane_of(seat_)),
         .values = values},
        name, untuned, help);
    for (std::size_t cell = 0; cell < values.size() && measures_.by_seat[seat_].size() > before;
         ++cell) {
      measures_.priors[seat_][cell] += static_cast<int>(100 * untuned * values[cell]);
    }
  }

  [[nodiscard]] bool takes_pieces() const {
    return source_.has_action(Verb::kCapture) || source_.has_action(Verb::kFlip) ||
           std::ranges::any_of(rules_.programs, [](const Program& program) {
             return std::ranges::any_of(program.moves, [](const CompiledMove& move) {
               return move.may_replace || move.source->captures;
             });
           });
  }

  [[nodiscard]] double worth_of_a_piece() const {
    if (!takes_pieces() || rules_.returns_captures) {
      return 0;
    }
    if (source_.has_action(Verb::kFlip)) {
      // Where whole runs are flipped, an early lead in pieces is no advantage.
      return source_.uses(Op::kFlanked) ? 0.01 : 0.15;
    }
    return source_.uses(Op::kOneGroup) ? 0.1 : 0.5;
  }

  void add_material() {
    if (rules_.has_scores) {
      add_number({.op = Op::kScore, .index = seat_}, "score",
                 polarity_.score * (rules_.seed_cells > 0 ? 0.3 : 0.8), "the seat's score");
    }
    const double worth = polarity_.material * worth_of_a_piece();
    for (int kind = 0; kind < rules_.kinds && rules_.max_pieces[seat_] > 0; ++kind) {
      const std::string suffix = rules_.kinds > 1 ? '_' + source_.kinds[kind].name : "";
      const bool is_promoted = source_.has_action(
          Verb::kPromote, [&](const Action& promotion) { return promotion.index == kind; });
      if (!rules_.is_neutral(kind)) {
        add({.kind = Measure::Kind::kPieces,
             .plane = rules_.kinds > 1 ? rules_.kind_plane(kind) : plane_of(seat_)},
            "pieces" + suffix, is_promoted ? 1.5 * worth : worth, "pieces on the board");
      }
      if (!source_.kinds[kind].hand.empty()) {
        add_number({.op = Op::kHand, .index = rules_.hand_index(seat_, kind)}, "hand" + suffix,
                   worth, "pieces in hand");
      }
    }
  }

  void add_centre() {
    if (rules_.max_pieces[seat_] == 0 || !source_.tracks.empty()) {
      return;
    }
    Spot middle;
    rules_.board.for_each([&](int cell) {
      middle.x += measures_.spots[cell].x / rules_.board.count();
      middle.y += measures_.spots[cell].y / rules_.board.count();
    });
    std::vector<float> values = by_cell([&](int cell) {
      const Spot offset = {measures_.spots[cell].x - middle.x, measures_.spots[cell].y - middle.y};
      return std::sqrt(dot(offset, offset));
    });
    const float farthest = std::max(std::ranges::max(values), 1.0F);
    std::ranges::for_each(values, [&](float& value) { value = 1 - 2 * value / farthest; });
    add_cell_sum(values, "centre", source_.uses(Op::kFlanked) ? 0 : 0.03,
                 "the pieces' places, from 1 in the middle to -1 farthest out");
  }

  void add_for_endings(const Program& program) {
    for (const CompiledEnding& ending : program.after_move) {
      if (ending.condition == nullptr ||
          (ending.result != Result::kWin && ending.result != Result::kLoss)) {
        continue;
      }
      const double sign = ending.result == Result::kWin ? 1 : -1;
      if (side_of(rules_, *ending.condition, seat_) > 0 && is_local(rules_, *ending.condition)) {
        add_goal(*ending.condition, sign);
      }
      visit_nodes(ending.condition, [&](const Node& node) { add_for_pattern(node, sign); });
    }
  }

  /// Seeds that count at the end, and that nobody can sow, are as good as a score.
  void add_stores(const Program& program) {
    WideCells stores;
    for (const auto* endings : {&program.after_move, &program.when_stuck}) {
      for (const CompiledEnding& ending : *endings) {
        visit_nodes(ending.measures[seat_], [&](const Node& node) {
          if (node.op == Op::kSeeds) {
            stores |= bounds_of(rules_, *node.operands[0], {}).surely;
          }
        });
      }
    }
    for (const Program& any : rules_.programs) {
      for (const CompiledMove& move : any.moves) {
        if (move.motion == Motion::kSow) {
          stores -= bounds_of(rules_, *move.to, {}).possibly;
        }
      }
    }
    if (stores.any()) {
      add_seeds(stores, "stored", 0.3 * polarity_.score, "seeds in the seat's stores");
    }
  }

  void add_seeds(WideCells cells, const std::string& name, double untuned, std::string_view help) {
    const Node& pits = measures_.nodes.emplace_back(Node{.op = Op::kPlane, .flip = cells});
    add_number({.op = Op::kSeeds, .operands = {&pits}}, name, untuned, help);
  }

  void add_goal(const Node& cells, double sign) {
    const Grid& grid = rules_.grid();
    std::vector<Point> goals;
    std::set<int> kinds;
    for (const Content piece : rules_.pieces) {
      bounds_of(rules_, cells, piece).surely.for_each([&](int cell) {
        goals.push_back(grid.point_of(cell));
        kinds.insert(piece.kind);
      });
    }
    const int plane =
        kinds.size() == 1 && rules_.kinds > 1 ? rules_.kind_plane(*kinds.begin()) : plane_of(seat_);
    std::vector<float> values =
        by_cell([&](int cell) { return grid.steps_to_nearest(grid.point_of(cell), goals); });
    const float farthest = std::max(std::ranges::max(values), 1.0F);
    std::ranges::for_each(values, [&](float& value) { value = 1 - value / farthest; });
    add_cell_sum(values, "advance", 0.1 * sign, "the shares of the way to the goal, summed", plane);
    add({.kind = Measure::Kind::kCellMax, .plane = plane, .values = values}, "lead", 0.5 * sign,
        "the leading piece's share of the way to the goal");
    std::ranges::for_each(values, [&](float& value) { value = value == 0 ? 1 : 0; });
    add_cell_sum(values, "guards", 0.1 * sign, "pieces that are farthest from the goal", plane);
  }

  void add_for_pattern(const Node& node, double sign) {
    const bool is_pattern =
        node.op == Op::kLine || node.op == Op::kConnects || node.op == Op::kOneGroup;
    if (!is_pattern || side_of(rules_, *node.operands[0], seat_) <= 0) {
      return;
    }
    if (node.op == Op::kLine) {
      const std::string line = fmt::format("line{}_", node.number);
      add({Measure::Kind::kNearLines, 0, &node}, line + "threats", sign > 0 ? 0.4 : -0.05,
          "empty cells that would complete a line");
      declare(line + "threats_to_move", sign > 0 ? 0.6 : 0, "the same, for the seat to move");
      declare(line + "two_short", sign > 0 ? 0.1 : 0, "open lines that lack two pieces");
      declare(line + "three_short", sign > 0 ? 0.02 : 0, "open lines that lack three pieces");
    } else if (node.op == Op::kConnects) {
      add({Measure::Kind::kDistance, 0, &node}, "distance", -0.5 * sign,
          "the empty cells that the shortest connection still needs");
    } else {
      add({Measure::Kind::kSpread, 0, &node}, "spread", -1.0 * sign,
          "the pieces' root mean square distance from their centre of mass");
      declare("groups", -0.1 * sign, "connected groups of pieces");
    }
  }

  void add_for_move(const CompiledMove& move) {
    const bool goes_anywhere = move.motion == Motion::kPlace && is_local(rules_, *move.to);
    if (rules_.throw_weights == 0 && move.motion != Motion::kPass && !goes_anywhere &&
        (move.motion != Motion::kPlace || move.ways == nullptr)) {
      const bool is_main = !takes_pieces() || source_.uses(Op::kFlanked);
      add({Measure::Kind::kMobility}, "mobility", (is_main ? 0.03 : 0.005) * polarity_.material,
          "moves, not counting their choices");
      declare("reach", is_main ? 0.05 * polarity_.material : 0, "cells on which a move can end");
      declare("attacks", 0.03, "other seats' pieces on which a move can end");
      declare("attacks_to_move", 0.03, "the same, for the seat to move");
    }
    if (move.motion == Motion::kSow) {
      add_seeds(bounds_of(rules_, *move.to, {}).possibly, "seeds", 0.03, "seeds that it may sow");
    }
    if (move.movers != nullptr && move.source->directions &&
        move.source->directions->op == Op::kTrack && !move.ways->directions.empty()) {
      add_track(*move.ways->directions.front());
    }
    for (const CompiledEffect& effect : move.effects) {
      visit_nodes(effect.condition, [&](const Node& node) { add_for_pattern(node, 1); });
      for (const CompiledAction& action : effect.actions) {
        visit_nodes(action.operand, [&](const Node& node) { add_for_enclosure(node); });
      }
    }
  }

  void add_track(const Direction& track) {
    const double length = std::ranges::max(track.lengths) + 2;
    add_cell_sum(by_cell([&](int cell) {
                   const int behind = track.reverse->lengths[cell];
                   return behind + track.lengths[cell] > 0 ? (behind + 1) / length : 0;
                 }),
                 "track", 0.75, "the shares of the track that the pieces have covered, summed");
    for (const Region& region : source_.regions) {
      if (const auto fixed = rules_.regions.find(region.name); fixed != rules_.regions.end()) {
        add_cell_sum(by_cell([&](int cell) { return fixed->second[seat_].has(cell); }),
                     "on_" + region.name, 0, "pieces in this region");
      }
    }
  }

  void add_for_enclosure(const Node& node) {
    if (node.op != Op::kFlanked) {
      return;
    }
    WideCells corners = rules_.board;
    for (const Direction* direction : node.ways->directions) {
      corners -= step(rules_.board, *direction) & step(rules_.board, *direction->reverse);
    }
    add_cell_sum(by_cell([&](int cell) { return corners.has(cell); }), "corners", 1,
                 "pieces on cells that cannot be flanked");
    add({Measure::Kind::kFrontier, 0, &node, 0, corners}, "beside_corners", -0.25,
        "pieces beside such a cell while it is empty");
    add({Measure::Kind::kFrontier, 0, &node, 0, rules_.board}, "frontier", -0.03,
        "pieces beside an empty cell");
  }

  const CompiledRules& rules_;
  const Rules& source_;
  Seat seat_;
  Polarity polarity_;
  Measures& measures_;
};

}  // namespace

Measures::Measures(const CompiledRules& rules)
    : by_seat(rules.seats),
      priors(rules.seats, std::vector<int>(rules.grid().bits())),
      neighbours(rules.grid().bits()),
      spots(rules.grid().bits()) {
  const Grid& grid = rules.grid();
  const std::vector<Point> around = directions_in("all", grid, {});
  for (const Point point : grid.points) {
    spots[grid.cell_of(point)] = grid.spot_of(point);
    std::vector<Point> near = around;
    std::ranges::for_each(near, [&](Point& way) { way = way + point; });
    neighbours[grid.cell_of(point)] = grid.cells_of(near);
  }
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    MeasureFinder(rules, seat, *this).find();
  }
}

}  // namespace ludolab::composed
