#include "ludolab/core/rules/validation.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"

namespace ludolab::race {
namespace {

std::optional<Point> common_cell(const std::vector<Point>& some, const std::vector<Point>& others) {
  const auto found = std::ranges::find_first_of(some, others);
  return found == some.end() ? std::nullopt : std::optional(*found);
}

int hand_of(const Rules& rules, Seat seat) {
  int pieces = 0;
  for (const Army& army : rules.armies) {
    pieces += army.seat == seat ? army.in_hand : 0;
  }
  return pieces;
}

void check_seats(const Rules& rules) {
  int pieces = 0;
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    pieces += rules.pieces_of(seat);
    if (rules.pieces_of(seat) == 0) {
      throw RuleError("seats", fmt::format("seat {} has no [[army]]", seat));
    }
    if (rules.arrivals_to_win > rules.pieces_of(seat)) {
      throw RuleError("arrivals", fmt::format("{} must arrive, but seat {} has only {}",
                                              count_of(*rules.arrivals_to_win, "piece"), seat,
                                              rules.pieces_of(seat)));
    }
  }
  if (pieces > kMaxPieces) {
    throw RuleError("camp",
                    fmt::format("there are {} pieces, and the limit is {}", pieces, kMaxPieces),
                    std::ssize(rules.armies) - 1);
  }
}

void check_endings(const Rules& rules) {
  if (rules.handicap && rules.seats != 2) {
    throw RuleError("at_limit", fmt::format("a count compares two seats, not {}", rules.seats));
  }
  if (rules.arrivals_to_win && (rules.goal != Goal::kAll || rules.handicap)) {
    throw RuleError("arrivals",
                    R"(a number of arrivals goes only with goal = "all" and at_limit = "draw")");
  }
  if (rules.goal == Goal::kClosest && rules.has_drops()) {
    throw RuleError("goal", "the goal 'closest' does not go with drops");
  }
}

void check_pair(const Army& army, const Army& earlier, int index) {
  const bool allied = army.seat == earlier.seat;
  if (army.letter == earlier.letter ||
      (allied && std::toupper(army.letter) == std::toupper(earlier.letter))) {
    throw RuleError("letter", fmt::format("the letter {} is taken by another army", army.letter),
                    index);
  }
  if (allied && army.in_hand > 0 && earlier.in_hand > 0) {
    if (army.drop_cells != earlier.drop_cells) {
      throw RuleError(
          "camp",
          fmt::format("armies {} and {} of one seat are dropped, so they need the same camp",
                      earlier.letter, army.letter),
          index);
    }
  } else if (const auto cell = common_cell(army.camp(), earlier.camp())) {
    throw RuleError("camp",
                    fmt::format("the camps of armies {} and {} overlap on {}", earlier.letter,
                                army.letter, point_text(*cell)),
                    index);
  }
}

void check_army(const Rules& rules, int index) {
  const Army& army = rules.armies[index];
  for (const Army& other : rules.armies) {
    if (const auto cell = common_cell(army.target, other.camp()); cell && other.seat == army.seat) {
      throw RuleError("target",
                      fmt::format("the target of army {} overlaps its own seat's camp on {}",
                                  army.letter, point_text(*cell)),
                      index);
    }
  }
  if (has(army.camp(), army.tip)) {
    throw RuleError("tip", fmt::format("the tip of army {} lies in its camp", army.letter), index);
  }
  if (rules.movements[army.movement].over == Over::kOpposite && rules.seats % 2 != 0) {
    throw RuleError(
        "piece",
        fmt::format("army {} jumps the opposite seat's pieces, but none of {} seats is opposite",
                    army.letter, rules.seats),
        index);
  }
  const int hand = hand_of(rules, army.seat);
  for (Seat seat = 0; seat < rules.seats && army.in_hand > 0; ++seat) {
    if (hand_of(rules, seat) != hand) {
      throw RuleError(
          "drops",
          fmt::format("seat {} drops {} and seat {} drops {}, but they take turns, and need "
                      "the same number",
                      army.seat, count_of(hand, "piece"), seat, hand_of(rules, seat)),
          index);
    }
  }
  if (army.in_hand > 0 && hand > std::ssize(army.drop_cells)) {
    throw RuleError(
        "drops",
        fmt::format("seat {} drops {} into a camp of {}", army.seat, count_of(hand, "piece"),
                    count_of(std::ssize(army.drop_cells), "cell")),
        index);
  }
}

/// A maximum bipartite matching of pieces to cells, by augmenting paths (Kuhn's algorithm).
class BipartiteMatching {
 public:
  explicit BipartiteMatching(int cells) : piece_on_(cells, -1) {}

  /// Adds a piece that can reach `cells`, and returns whether the matching grew.
  bool add(std::vector<int> cells) {
    choices_.push_back(std::move(cells));
    visited_.assign(piece_on_.size(), false);
    return augment(static_cast<int>(choices_.size()) - 1);
  }

 private:
  bool augment(int piece) {
    return std::ranges::any_of(choices_[piece], [&](int cell) {
      if (visited_[cell]) {
        return false;
      }
      visited_[cell] = true;
      if (piece_on_[cell] >= 0 && !augment(piece_on_[cell])) {
        return false;
      }
      piece_on_[cell] = piece;
      return true;
    });
  }

  std::vector<std::vector<int>> choices_;  ///< by piece
  std::vector<int> piece_on_;              ///< by cell
  std::vector<bool> visited_;
};

/// Returns the target cells that one of an army's pieces could ever reach. Throws if there are
/// none.
std::vector<int> goals_of(const Rules& rules, int index, int piece) {
  const Grid& grid = rules.grid;
  const Army& army = rules.armies[index];
  const std::vector<bool> reached =
      reachable_cells(grid, rules.movements[army.movement],
                      army.in_hand > 0 ? army.drop_cells : std::vector{army.start[piece]});
  std::vector<int> goals;
  for (const Point goal : army.target) {
    if (reached[grid.cell_of(goal)]) {
      goals.push_back(grid.cell_of(goal));
    }
  }
  if (goals.empty()) {
    throw RuleError("target",
                    fmt::format("the {} of army {} on {} can never reach its target", army.kind,
                                army.letter, point_text(army.camp()[piece])),
                    index);
  }
  return goals;
}

void check_goal_can_be_met(const Rules& rules, Seat seat) {
  BipartiteMatching matching(rules.grid.bits());
  std::vector<Point> targets;
  int arrivals = 0;
  int blamed = 0;
  bool crowded = false;
  for (int index = 0; index < std::ssize(rules.armies); ++index) {
    const Army& army = rules.armies[index];
    for (int piece = 0; army.seat == seat && piece < army.size(); ++piece) {
      const bool arrives = matching.add(goals_of(rules, index, piece));
      arrivals += arrives ? 1 : 0;
      blamed = crowded ? blamed : index;
      crowded = crowded || !arrives;
      targets.insert(targets.end(), army.target.begin(), army.target.end());
    }
  }
  const int needed = rules.goal == Goal::kFilled
                         ? static_cast<int>(in_order(targets).size())
                         : rules.arrivals_to_win.value_or(rules.pieces_of(seat));
  if (arrivals < needed) {
    throw RuleError(
        "target",
        fmt::format(
            "seat {} can never win: that takes {} in its targets, and at most {} can get there",
            seat, count_of(needed, "piece"), arrivals),
        blamed);
  }
}

}  // namespace

void check_rules(const Rules& rules) {
  for (int index = 0; index < std::ssize(rules.armies); ++index) {
    for (int earlier = 0; earlier < index; ++earlier) {
      check_pair(rules.armies[index], rules.armies[earlier], index);
    }
  }
  check_seats(rules);
  check_endings(rules);
  for (int index = 0; index < std::ssize(rules.armies); ++index) {
    check_army(rules, index);
  }
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    check_goal_can_be_met(rules, seat);
  }
}

}  // namespace ludolab::race
