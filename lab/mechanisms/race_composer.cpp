#include "ludolab/lab/mechanisms/race_composer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "ludolab/core/games/race/games.hpp"
#include "ludolab/core/rules/directions.hpp"
#include "ludolab/core/rules/validation.hpp"

namespace ludolab::lab {
namespace {

/// The change of rules that adds one mechanism to a plain race.
struct Change {
  std::string_view mechanism;
  void (*apply)(race::Rules&);
};

/// A plain race has one movement. Only the last changes in `kChanges` add others.
race::Movement& main_movement(race::Rules& rules) { return rules.movements.front(); }

void add_holes(race::Rules& rules) {
  Grid& grid = rules.grid;
  const Point centre = {grid.columns / 2, grid.rows / 2};
  const std::vector<Point> lake = grid.within(1, centre);
  std::erase_if(grid.points, [&](Point point) { return has(lake, point); });
}

void allow_leaps(race::Rules& rules) {
  for (const Point direction :
       directions_in(rules.grid.hexagonal ? "two-straight" : "knight", rules.grid, {})) {
    main_movement(rules).steps.push_back(direction);
  }
}

void make_jumps_compulsory(race::Rules& rules) {
  race::Movement& pieces = main_movement(rules);
  pieces.compulsory = true;
  // If jumps over a seat's own pieces were compulsory, its pieces could never stop jumping.
  pieces.over = pieces.jump == race::Jump::kLong ? pieces.over : race::Over::kEnemy;
}

void jump_forward_only(race::Rules& rules) {
  race::Movement movement = main_movement(rules);
  rules.movements.clear();
  for (race::Army& army : rules.armies) {
    movement.jump_directions =
        directions_in("forward", rules.grid, race::heading_of(rules.grid, army));
    army.movement = rules.index_for(movement);
  }
}

/// Makes each seat's rearmost piece a separate army, unless it already is one, and calls `alter`
/// with the seat's two armies.
template <class Alter>
void split_off_rear_piece(race::Rules& rules, Alter alter) {
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    auto leader = rules.armies.begin() + 2 * seat;
    if (std::ssize(rules.armies) < 2 * rules.seats) {
      race::Army single = *leader;
      single.letter = static_cast<char>('a' + rules.seats + seat);
      single.start = {rules.grid.turned(single.tip)};
      std::erase(leader->start, single.start.front());
      leader = rules.armies.insert(leader + 1, single) - 1;
    }
    alter(leader[0], leader[1]);
  }
}

void add_walkers(race::Rules& rules) {
  const int walking = rules.index_for({main_movement(rules).steps});
  split_off_rear_piece(rules, [&](race::Army& /*pieces*/, race::Army& single) {
    single.kind = "walker";
    single.movement = walking;
  });
}

void add_own_targets(race::Rules& rules) {
  split_off_rear_piece(rules, [](race::Army& pieces, race::Army& single) {
    single.target = {pieces.tip};
    std::erase(pieces.target, pieces.tip);
  });
}

void add_drops(race::Rules& rules) {
  for (race::Army& army : rules.armies) {
    if (army.start.size() > 1) {
      // The goal `filled` needs as many pieces as the target has cells.
      army.in_hand = army.size() - (rules.goal == race::Goal::kFilled ? 0 : 2);
      army.drop_cells = std::exchange(army.start, {});
    }
  }
}

void no_change(race::Rules& /*rules*/) {}

/// The changes, in the order in which they are applied. The board and the seats are chosen before
/// any of them.
constexpr auto kChanges = std::to_array<Change>({
    {"hexagonal-board", no_change},
    {"many-seats", no_change},
    {"holes", add_holes},
    {"leap", allow_leaps},
    {"symmetric-jump",
     [](race::Rules& rules) { main_movement(rules).jump = race::Jump::kSymmetric; }},
    {"free-jump", [](race::Rules& rules) { main_movement(rules).jump = race::Jump::kFree; }},
    {"long-landing",
     [](race::Rules& rules) {
       main_movement(rules).jump = race::Jump::kLong;
       main_movement(rules).over = race::Over::kEnemy;
     }},
    {"single-jump", [](race::Rules& rules) { main_movement(rules).chains = false; }},
    {"selective-jump", [](race::Rules& rules) { main_movement(rules).over = race::Over::kOwn; }},
    {"compulsory-jump", make_jumps_compulsory},
    {"no-trapping", [](race::Rules& rules) { rules.trapping_allowed = false; }},
    {"no-blocking", [](race::Rules& rules) { rules.blocking_allowed = false; }},
    {"filled-goal", [](race::Rules& rules) { rules.goal = race::Goal::kFilled; }},
    {"closest-goal", [](race::Rules& rules) { rules.goal = race::Goal::kClosest; }},
    {"partial-goal", [](race::Rules& rules) { rules.arrivals_to_win = 5; }},
    {"deadline", [](race::Rules& rules) { rules.deadline = 40; }},
    {"count-at-limit",
     [](race::Rules& rules) {
       rules.handicap = 0;
       rules.limit = 60;
     }},
    {"one-way", jump_forward_only},
    {"mixed-pieces", add_walkers},
    {"own-targets", add_own_targets},
    {"drops", add_drops},
});

}  // namespace

std::optional<race::Rules> compose_race(const Mechanisms& combination) {
  if (std::ranges::any_of(combination, [](const std::string& name) {
        return find_mechanism(name).is_in == nullptr;
      })) {
    return std::nullopt;
  }
  const auto wants = [&](std::string_view name) {
    return std::ranges::count(combination, name) > 0;
  };
  const int seats = wants("many-seats") ? 4 : 2;
  race::Rules rules = wants("hexagonal-board")
                          ? race::chinese_checkers_rules(seats, 10, race::Jump::kShort)
                          : race::halma_rules({seats, 9, 10}, race::Jump::kShort);
  rules.limit = 200;
  for (const Change& change : kChanges) {
    if (wants(change.mechanism)) {
      change.apply(rules);
    }
  }
  try {
    race::check_rules(rules);
  } catch (const race::RuleError&) {
    return std::nullopt;
  }
  if (!has_all(mechanisms_of(rules), combination)) {
    return std::nullopt;
  }
  return rules;
}

}  // namespace ludolab::lab
