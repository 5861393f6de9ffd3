#include "ludolab/eval/games/race/symmetries.hpp"

#include <algorithm>

#include "ludolab/eval/square_symmetries.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab::race {
namespace {

/// A rotation or reflection that maps the board onto itself.
class Isometry {
 public:
  /// The first is the identity.
  static std::vector<Isometry> all_of(const Grid& grid) {
    constexpr int kHexagonSymmetries = 12;
    std::vector<Isometry> all;
    for (int index = 0; index < (grid.hexagonal ? kHexagonSymmetries : kSquareSymmetries);
         ++index) {
      Isometry isometry(grid.hexagonal, index);
      isometry.shift_ = grid.points.front() - isometry.of(grid.points).front();
      if (isometry.of(grid.points) == grid.points) {
        all.push_back(isometry);
      }
    }
    return all;
  }

  [[nodiscard]] Point of_direction(Point step) const {
    if (!hexagonal_) {
      return square_image(step, index_, 1);
    }
    for (int turn = 0; turn < index_ / 2; ++turn) {
      step = {-step.row, step.column + step.row};
    }
    return index_ % 2 == 0 ? step : Point{step.row, step.column};
  }

  [[nodiscard]] Point of(Point point) const { return of_direction(point) + shift_; }

  [[nodiscard]] std::vector<Point> of(std::vector<Point> points) const {
    std::ranges::transform(points, points.begin(), [&](Point point) { return of(point); });
    return in_order(std::move(points));
  }

 private:
  Isometry(bool hexagonal, int index) : hexagonal_(hexagonal), index_(index) {}

  bool hexagonal_;
  int index_;
  Point shift_;
};

std::uint64_t role_of(const Rules& rules, const Army& army, Seat viewer, const Isometry& isometry) {
  const auto hash_of = [](Point point) { return combine(mix(point.column), point.row); };
  const Movement& movement = rules.movements[army.movement];
  std::uint64_t role = seats_between(viewer, army.seat, rules.seats);
  for (const int rule : {static_cast<int>(movement.jump), static_cast<int>(movement.over),
                         movement.chains ? 1 : 0, movement.compulsory ? 1 : 0}) {
    role = combine(role, rule);
  }
  // Sums do not depend on the order of their points.
  for (const std::vector<Point>* directions : {&movement.steps, &movement.jump_directions}) {
    role = mix(role);
    for (const Point direction : *directions) {
      role += hash_of(isometry.of_direction(direction));
    }
  }
  std::vector<Point> home;
  for (const Army& other : rules.armies) {
    if (other.seat == army.seat) {
      home.insert(home.end(), other.camp().begin(), other.camp().end());
    }
  }
  for (const std::vector<Point>& cells : {isometry.of(home), isometry.of(army.target)}) {
    role = mix(role);
    for (const Point point : cells) {
      role += hash_of(point);
    }
  }
  return role;
}

/// By army, its role.
using Roles = std::vector<std::uint64_t>;

Roles roles_of(const Rules& rules, Seat viewer, const Isometry& isometry) {
  Roles roles;
  for (const Army& army : rules.armies) {
    roles.push_back(role_of(rules, army, viewer, isometry));
  }
  return roles;
}

/// The isometry under which most armies have a role that seat 0 knows. The seat's own count first.
Isometry perspective_of(const Rules& rules, Seat seat, std::span<const Isometry> isometries) {
  const Roles known = roles_of(rules, 0, isometries.front());
  return *std::ranges::max_element(isometries, {}, [&](const Isometry& isometry) {
    int likeness = 0;
    for (const Army& army : rules.armies) {
      if (std::ranges::count(known, role_of(rules, army, seat, isometry)) > 0) {
        likeness += army.seat == seat ? kMaxPieces : 1;
      }
    }
    return likeness;
  });
}

/// By army, the one whose place it takes under the isometry. It is empty unless that is a symmetry
/// of the game.
std::vector<int> army_images(const Rules& rules, const Isometry& identity,
                             const Isometry& isometry) {
  Roles free = roles_of(rules, 0, identity);
  std::vector<int> images;
  for (const std::uint64_t role : roles_of(rules, 0, isometry)) {
    const auto image = std::ranges::find(free, role);
    if (image == free.end()) {
      return {};
    }
    images.push_back(static_cast<int>(image - free.begin()));
    *image = 0;
  }
  return images;
}

std::vector<int> cell_images(const Grid& grid, const Isometry& isometry) {
  std::vector<int> images(grid.bits());
  for (const Point point : grid.points) {
    images[grid.cell_of(point)] = grid.cell_of(isometry.of(point));
  }
  return images;
}

}  // namespace

Symmetries find_symmetries(const Rules& rules) {
  const std::vector<Isometry> isometries = Isometry::all_of(rules.grid);
  Symmetries found;
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    const Isometry view = perspective_of(rules, seat, isometries);
    found.perspectives.push_back({cell_images(rules.grid, view), roles_of(rules, seat, view)});
  }
  for (const Isometry& isometry : std::span(isometries).subspan(1)) {
    if (auto armies = army_images(rules, isometries.front(), isometry); !armies.empty()) {
      found.of_the_rules.push_back({cell_images(rules.grid, isometry), std::move(armies)});
    }
  }
  return found;
}

}  // namespace ludolab::race
