#include <algorithm>

#include "reference/composed/moves.hpp"
#include "reference/composed/view.hpp"
#include "reference/reference.hpp"

namespace ludolab::reference::language {
namespace {

using composed::Motion;
using composed::MoveRule;

/// The hops of one piece.
class Hops {
 public:
  Hops(const View& view, const MoveRule& rule, int from)
      : rule_(rule),
        ways_(view.directions(*rule.directions)),
        from_(from),
        chains_(rule.chain != MoveRule::Chain::kNo),
        open_(view.empty() | only(from)),
        hurdles_(view.cells(rule.over) & view.occupied() & ~only(from)),
        landings_(chains_ ? view.cells(rule.to) & open_ : view.cells(rule.to)) {}

  /// Where it can end if it captures nothing.
  [[nodiscard]] Cells ends() const {
    Cells reached;
    for (std::vector<int> pending = {from_}; !pending.empty();) {
      const int cell = pending.back();
      pending.pop_back();
      for (const Hop hop : hops_from(cell)) {
        if (chains_ && !reached[hop.to]) {
          pending.push_back(hop.to);
        }
        reached.set(hop.to);
      }
    }
    return reached;
  }

  /// Each different chain of captures, in the order of their numbers.
  std::vector<Play> captures() {
    follow(from_, {});
    for (Play& play : found_) {
      play.chain += static_cast<int>(std::ranges::count_if(found_, [&](const Play& other) {
        return other.to == play.to && comes_first(other.hopped, play.hopped);
      }));
    }
    return found_;
  }

 private:
  struct Hop {
    int over;
    int to;
  };

  static bool comes_first(const Cells& a, const Cells& b) {
    for (std::size_t cell = 0; cell < a.size(); ++cell) {
      if (a[cell] != b[cell]) {
        return a[cell];
      }
    }
    return false;
  }

  /// The neighbour in a direction or, for a long hop, all cells up to the first piece.
  [[nodiscard]] std::vector<int> ahead(int start, const Direction& way) const {
    std::vector<int> cells;
    for (const int cell : ray(start, way.next)) {
      cells.push_back(cell);
      if (!rule_.is_long || !open_[cell]) {
        break;
      }
    }
    return cells;
  }

  [[nodiscard]] std::vector<Hop> hops_from(int start, const Cells& hopped = {}) const {
    std::vector<Hop> hops;
    for (const Direction& way : ways_) {
      const std::vector<int> before = ahead(start, way);
      if (before.empty() || !hurdles_[before.back()] || hopped[before.back()]) {
        continue;
      }
      for (const int to : ahead(before.back(), way)) {
        if (to == from_ ? hopped.any() : landings_[to]) {
          hops.push_back({before.back(), to});
        }
      }
    }
    return hops;
  }

  void follow(int cell, const Cells& hopped) {
    const std::vector<Hop> hops =
        chains_ || hopped.none() ? hops_from(cell, hopped) : std::vector<Hop>();
    const bool may_stop = hops.empty() || rule_.chain == MoveRule::Chain::kOptional;
    const auto is_the_same = [&](const Play& play) {
      return play.to == cell && play.hopped == hopped;
    };
    if (hopped.any() && may_stop && std::ranges::none_of(found_, is_the_same)) {
      found_.push_back({.rule = &rule_, .from = from_, .to = cell, .hopped = hopped});
    }
    for (const Hop hop : hops) {
      follow(hop.to, hopped | only(hop.over));
      if (++followed_ > composed::kMaxHops || found_.size() > composed::kMaxChains) {
        throw TooManyChains();
      }
    }
  }

  const MoveRule& rule_;
  const Directions& ways_;
  int from_;
  bool chains_;
  Cells open_;
  Cells hurdles_;
  Cells landings_;
  std::vector<Play> found_;
  int followed_ = 0;
};

class Motions {
 public:
  Motions(const Geometry& board, const Scene& scene, const MoveRule& rule)
      : board_(board), scene_(scene), rule_(rule), view_(board, scene, scene.seat) {}

  [[nodiscard]] std::vector<Play> all() const {
    switch (rule_.motion) {
      case Motion::kPlace:
        return plays(kNoCell, placements());
      case Motion::kRemove:
        return plays(kNoCell, view_.cells(rule_.to) & view_.occupied());
      case Motion::kSow:
        return sowings();
      case Motion::kPass:
        return {{.rule = &rule_}};
      default:
        return journeys();
    }
  }

 private:
  [[nodiscard]] std::vector<Play> plays(int from, const Cells& ends) const {
    std::vector<Play> list;
    for (const int to : board_.members(ends)) {
      list.push_back({.rule = &rule_, .from = from, .to = to});
    }
    return list;
  }

  [[nodiscard]] const Directions& ways() const { return view_.directions(*rule_.directions); }

  [[nodiscard]] Cells placements() const {
    if (!board_.rules().kinds[rule_.kind].hand.empty() &&
        scene_.hands[scene_.seat][rule_.kind] == 0) {
      return {};
    }
    Cells cells = view_.cells(rule_.to);
    if (rule_.directions) {
      const Cells empty = view_.empty();
      for (const Direction& pull : ways()) {
        cells &= board_.where([&](int cell) { return !is_in(pull.next[cell], empty); });
      }
    }
    return cells;
  }

  [[nodiscard]] std::vector<Play> sowings() const {
    std::vector<Play> list;
    for (const int pit : board_.members(view_.cells(rule_.to))) {
      if (scene_.seeds[pit] > 0 && ways().front().next[pit] != kNoCell) {
        list.push_back({.rule = &rule_, .from = pit});
      }
    }
    return list;
  }

  [[nodiscard]] Cells movers() const {
    const Cells own = view_.owned_by(scene_.seat);
    return view_.cells(rule_.from) &
           (rule_.kind == composed::kAnyKind
                ? own
                : view_.of_kind(rule_.kind) & (own | view_.owned_by(kNeutral)));
  }

  [[nodiscard]] std::vector<Play> journeys() const {
    const Cells landings = view_.cells(rule_.to);
    std::vector<Play> list;
    for (const int from : board_.members(movers())) {
      std::ranges::copy(rule_.captures ? Hops(view_, rule_, from).captures()
                                       : plays(from, reach(from) & landings & ~only(from)),
                        std::back_inserter(list));
    }
    return list;
  }

  [[nodiscard]] Cells reach(int from) const {
    switch (rule_.motion) {
      case Motion::kStep:
        return steps(from);
      case Motion::kSlide:
        return slides(from);
      case Motion::kLeap:
        return leaps(from);
      default:
        return Hops(view_, rule_, from).ends();
    }
  }

  [[nodiscard]] Cells steps(int from) const {
    const int distance = view_.number(rule_.least);
    Cells ends;
    for (const Direction& way : ways()) {
      int cell = from;
      for (int step = 0; step < distance && cell != kNoCell; ++step) {
        cell = way.next[cell];
      }
      ends |= only(cell);
    }
    return ends;
  }

  [[nodiscard]] Cells slides(int from) const {
    const Cells passable = view_.cells(rule_.over);
    Cells ends;
    for (const Direction& way : ways()) {
      const int least = rule_.counted ? counted_on_line(from, way) : view_.number(rule_.least);
      const int most = rule_.counted ? least : view_.number(rule_.most);
      for (int distance = 1; const int cell : ray(from, way.next)) {
        if (least <= distance && distance <= most) {
          ends.set(cell);
        }
        if (!passable[cell]) {
          break;
        }
        ++distance;
      }
    }
    return ends;
  }

  [[nodiscard]] int counted_on_line(int from, const Direction& way) const {
    Cells line = only(from);
    for (const std::vector<int>* side : {&way.next, &way.previous}) {
      for (const int cell : ray(from, *side)) {
        line.set(cell);
      }
    }
    return static_cast<int>((line & view_.cells(*rule_.counted)).count());
  }

  [[nodiscard]] Cells leaps(int from) const {
    const int least = view_.number(rule_.least);
    const int most = view_.number(rule_.most);
    return board_.where([&](int cell) {
      const int distance = board_.grid().steps_between(board_.point(from), board_.point(cell));
      return least <= distance && distance <= most;
    });
  }

  const Geometry& board_;
  const Scene& scene_;
  const MoveRule& rule_;
  View view_;
};

}  // namespace

std::vector<Play> motions(const Geometry& board, const Scene& scene, const MoveRule& rule) {
  return Motions(board, scene, rule).all();
}

}  // namespace ludolab::reference::language
