#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iterator>
#include <span>
#include <utility>

#include "ludolab/core/games/race/rules.hpp"

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

using race::Army;
using race::Jump;
using race::Movement;
using race::Over;
using race::Rules;

/// Implements any race as docs/rule-files.md describes it, except for the goal `closest`.
class AnyRace : public Game {
 public:
  explicit AnyRace(Rules rules) : rules_(std::move(rules)) {
    for (const Army& army : rules_.armies) {
      for (const Point point : army.start) {
        men_.push_back({&army, point});
      }
      men_.insert(men_.end(), army.in_hand, {&army, kInHand});
      drops_left_ += army.in_hand;
    }
  }

  void list_moves(std::vector<Move>& moves) override {
    if (drops_left_ > 0) {
      return list_drops(moves);
    }
    for (const bool duties : {true, false}) {
      for (Man& man : men_) {
        list_moves_of(man, duties, moves);
      }
      if (!moves.empty()) {
        return;
      }
    }
    moves.emplace_back();
  }

  void play(const Move& move) override {
    const Point to = {move.to.x, move.to.y};
    if (move.detail != 0) {
      std::ranges::find_if(men_, [&](const Man& man) {
        return man.army->letter == move.detail && man.at == kInHand;
      })->at = to;
      --drops_left_;
    } else {
      if (move.from != move.to) {
        std::ranges::find(men_, Point{move.from.x, move.from.y}, &Man::at)->at = to;
      }
      judge(++plies_);
    }
    mover_ = (mover_ + 1) % rules_.seats;
  }

  [[nodiscard]] std::string name(const Move& move) const override {
    return move.detail == 0 ? Game::name(move)
                            : static_cast<char>(std::toupper(move.detail)) + ('@' + move.to.name());
  }

 private:
  static constexpr Point kInHand = {-99, -99};

  struct Man {
    const Army* army;
    Point at;
  };

  static bool among(const std::vector<Point>& points, Point point) {
    return std::ranges::count(points, point) > 0;
  }
  [[nodiscard]] const Movement& movement(const Man& man) const {
    return rules_.movements[man.army->movement];
  }

  [[nodiscard]] const Man* man_on(Point point) const {
    const auto found = std::ranges::find(men_, point, &Man::at);
    return found == men_.end() ? nullptr : &*found;
  }

  [[nodiscard]] bool is_empty(Point point) const {
    return among(rules_.grid.points, point) && man_on(point) == nullptr;
  }

  void list_drops(std::vector<Move>& moves) const {
    for (const Army& army : rules_.armies) {
      const bool waits = std::ranges::any_of(
          men_, [&](const Man& man) { return man.army == &army && man.at == kInHand; });
      for (const Point to : army.drop_cells) {
        if (army.seat == mover_ && waits && is_empty(to)) {
          moves.push_back({{}, {to.column, to.row}, army.letter});
        }
      }
    }
  }

  void list_moves_of(Man& man, bool duties, std::vector<Move>& moves) {
    if (man.army->seat != mover_ || (duties && !movement(man).compulsory)) {
      return;
    }
    for (const Point to : duties ? jumps(man) : reach(man)) {
      if (is_fair(man, to)) {
        moves.push_back({{man.at.column, man.at.row}, {to.column, to.row}});
      }
    }
  }

  [[nodiscard]] bool is_named(Over over, int jumper, int other) const {
    return over == Over::kAny || (over == Over::kOwn && other == jumper) ||
           (over == Over::kEnemy && other != jumper) ||
           (over == Over::kOpposite && std::abs(other - jumper) * 2 == rules_.seats);
  }

  [[nodiscard]] std::vector<Point> landings(const Man& man, Point from, Point way) const {
    const Jump kind = movement(man).jump;
    int distance = 1;
    Point cell = from + way;
    for (; is_empty(cell); cell = cell + way) {
      ++distance;
    }
    if (man_on(cell) == nullptr) {
      return {};
    }
    const bool named = is_named(movement(man).over, man.army->seat, man_on(cell)->army->seat);
    std::vector<Point> found;
    for (int behind = 1; is_empty(cell = cell + way); ++behind) {
      const bool is_short = distance == 1 && behind == 1;
      if ((named &&
           (is_short || kind == Jump::kFree || (kind == Jump::kSymmetric && behind == distance))) ||
          (kind == Jump::kLong && (is_short || (named && distance == 1)))) {
        found.push_back(cell);
      }
    }
    return found;
  }

  std::vector<Point> jumps(Man& man) {
    std::vector<Point> found = {std::exchange(man.at, kInHand)};
    for (std::size_t done = 0; done < (movement(man).chains ? found.size() : 1); ++done) {
      for (const Point way : movement(man).jump_directions) {
        std::ranges::copy_if(landings(man, found[done], way), std::back_inserter(found),
                             [&](Point to) { return !among(found, to); });
      }
    }
    man.at = found.front();
    found.erase(found.begin());
    return found;
  }

  std::vector<Point> reach(Man& man) {
    std::vector<Point> found = jumps(man);
    for (const Point step : movement(man).steps) {
      if (is_empty(man.at + step) && !among(found, man.at + step)) {
        found.push_back(man.at + step);
      }
    }
    return found;
  }

  bool can_move(Man& man) {
    return std::ranges::any_of(movement(man).steps,
                               [&](Point step) { return is_empty(man.at + step); }) ||
           !jumps(man).empty();
  }

  bool is_fair(Man& moved, Point to) {
    const Point from = moved.at;
    bool blocks = !rules_.blocking_allowed;
    bool traps = false;
    for (Man& man : blocks || !rules_.trapping_allowed ? std::span(men_) : std::span<Man>()) {
      const bool is_victim = !rules_.trapping_allowed && man.army->seat != mover_ &&
                             !among(man.army->target, man.at) && can_move(man);
      moved.at = to;
      traps = traps || (is_victim && !can_move(man));
      blocks = blocks && (man.army->seat != (mover_ + 1) % rules_.seats || !can_move(man));
      moved.at = from;
    }
    moved.at = to;
    const bool excused = traps && among_winners(verdict(plies_ + 1));
    moved.at = from;
    return !blocks && (!traps || excused);
  }

  [[nodiscard]] bool among_winners(const std::optional<std::vector<int>>& seats) const {
    return seats && std::ranges::count(*seats, mover_) > 0;
  }

  [[nodiscard]] bool is_at_home(int seat) const {
    return std::ranges::any_of(rules_.armies, [&](const Army& army) {
      return army.seat == seat && std::ranges::any_of(men_, [&](const Man& man) {
               return man.army->seat == seat && among(army.camp(), man.at);
             });
    });
  }

  [[nodiscard]] bool has_arrived(int seat) const {
    int pieces = 0;
    int arrived = 0;
    bool filled = true;
    for (const Man& man : men_) {
      if (man.army->seat == seat) {
        ++pieces;
        arrived += among(man.army->target, man.at) ? 1 : 0;
        filled = filled &&
                 std::ranges::none_of(man.army->target, [&](Point cell) { return is_empty(cell); });
      }
    }
    return rules_.goal == race::Goal::kFilled
               ? filled && arrived > 0 && !is_at_home(seat)
               : seat == mover_ && arrived >= rules_.arrivals_to_win.value_or(pieces);
  }

  [[nodiscard]] int count_for(int seat) const {
    int count = -std::max(seat == 1 ? *rules_.handicap : -*rules_.handicap, 0);
    for (const Man& man : men_) {
      int nearest = 1000;
      for (const Point goal : man.army->target) {
        const auto [x, y] = goal - man.at;
        nearest = std::min(nearest, rules_.grid.hexagonal
                                        ? (std::abs(x) + std::abs(y) + std::abs(x + y)) / 2
                                        : std::max(std::abs(x), std::abs(y)));
      }
      count += man.army->seat == seat ? nearest : 0;
    }
    return count;
  }

  [[nodiscard]] std::optional<std::vector<int>> verdict(int plies) const {
    std::vector<int> others;
    for (int later = 0; later < rules_.seats; ++later) {
      if (const int seat = (mover_ + later) % rules_.seats; has_arrived(seat)) {
        return std::vector{rules_.handicap && count_for(1 - seat) <= 0 ? 1 - seat : seat};
      }
      others.push_back(later);
    }
    if (rules_.deadline && (plies - 1) / rules_.seats + 1 >= *rules_.deadline &&
        is_at_home(mover_)) {
      std::erase(others, mover_);
      return others;
    }
    if (plies < rules_.limit * rules_.seats) {
      return std::nullopt;
    }
    const int lag = rules_.handicap ? count_for(0) + 1 - count_for(1) : 0;
    return lag == 0 ? std::vector<int>() : std::vector{lag < 0 ? 0 : 1};
  }

  void judge(int plies) {
    if (const auto seats = verdict(plies)) {
      end_with(*seats);
    }
  }

  Rules rules_;
  std::vector<Man> men_;
  int drops_left_ = 0;
  int plies_ = 0;
  int mover_ = 0;
};

}  // namespace

std::unique_ptr<Game> any_race(const Rules& rules) { return std::make_unique<AnyRace>(rules); }

}  // namespace ludolab::reference
