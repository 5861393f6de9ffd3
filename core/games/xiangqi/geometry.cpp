#include "ludolab/core/games/xiangqi/geometry.hpp"

#include "ludolab/core/bits.hpp"
#include "ludolab/core/notation.hpp"

namespace ludolab::xiangqi {
namespace {

constexpr std::array<Point, 4> kStraight = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr std::array<Point, 4> kDiagonal = {{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

bool on_board(Point point) {
  return point.column >= 0 && point.column < kFiles && point.row >= 0 && point.row < kRanks;
}

int cell_of(Point point) { return point.row * kFiles + point.column; }

/// Returns an empty set for a point off the board.
Cells bit_of(Point point) { return on_board(point) ? Cells{1} << cell_of(point) : 0; }

Cells palace_steps(Point from, const std::array<Point, 4>& steps) {
  Cells cells = 0;
  for (const Point step : steps) {
    const Point to = from + step;
    const bool in_palace = to.column >= 3 && to.column <= 5 && (to.row <= 2 || to.row >= 7);
    cells |= in_palace ? bit_of(to) : 0;
  }
  return cells;
}

Slides slides(int from, unsigned occupied, int length) {
  unsigned chariot = 0;
  unsigned cannon = 0;
  for (const int step : {-1, 1}) {
    int passed = 0;
    for (int to = from + step; to >= 0 && to < length; to += step) {
      const bool taken = ((occupied >> to) & 1) != 0;
      chariot |= passed == 0 ? 1U << to : 0;
      cannon |= passed == (taken ? 1 : 0) ? 1U << to : 0;
      passed += taken ? 1 : 0;
    }
  }
  return {static_cast<std::uint16_t>(chariot), static_cast<std::uint16_t>(cannon)};
}

/// `goals` gives the cells that are reached through each of the four `ways`.
template <class Goals>
Leaps leaps(Point from, const std::array<Point, 4>& ways, Goals goals) {
  Leaps result{};
  for (std::size_t way = 0; way < ways.size(); ++way) {
    const Point through = from + ways[way];
    result.in_the_way[way] = static_cast<std::uint8_t>(cell_of(on_board(through) ? through : from));
    for (std::size_t blocked = 0; blocked < result.open.size(); ++blocked) {
      result.open[blocked] |= ((blocked >> way) & 1) == 0 ? goals(through, ways[way]) : 0;
    }
  }
  return result;
}

void add_lines(Geometry& tables, Point from) {
  const int cell = cell_of(from);
  for (const Point step : kStraight) {
    Cells passed = 0;
    for (Point to = from + step; on_board(to); to = to + step) {
      tables.between[cell][cell_of(to)] = passed;
      passed |= bit_of(to);
    }
    tables.lines[cell] |= passed;
  }
}

void add_leapers(Geometry& tables, Point from) {
  const int cell = cell_of(from);
  tables.horse[cell] = leaps(from, kStraight, [&](Point leg, Point way) {
    const Point aside = {way.row, way.column};
    const Cells goals = bit_of(leg + way + aside) | bit_of(leg + way - aside);
    for_each_cell(goals, [&](int goal) { tables.between[cell][goal] = bit_of(leg); });
    return goals;
  });
  tables.elephant[cell] = leaps(from, kDiagonal, [&](Point eye, Point way) {
    const bool same_bank = ((eye + way).row < kRanks / 2) == (from.row < kRanks / 2);
    return same_bank ? bit_of(eye + way) : 0;
  });
}

void add_steppers(Geometry& tables, Point from) {
  const int cell = cell_of(from);
  tables.general[cell] = palace_steps(from, kStraight);
  tables.advisor[cell] = palace_steps(from, kDiagonal);
  for (const Seat seat : {0, 1}) {
    Cells& steps = tables.soldier[seat][cell];
    steps = bit_of(from + Point{0, seat == 0 ? 1 : -1});
    steps |= has_crossed(seat, cell) ? bit_of(from + Point{1, 0}) | bit_of(from - Point{1, 0}) : 0;
    for_each_cell(steps, [&](int to) { tables.soldier_sources[seat][to] |= bit_of(from); });
  }
}

void list_moves(Geometry& tables, int from) {
  const auto byte = [](int cell) { return static_cast<std::uint8_t>(cell); };
  auto* slide = tables.in_line[from].begin();
  for_each_cell(tables.lines[from], [&](int to) { *slide++ = byte(to); });
  for (const Seat seat : {0, 1}) {
    for (const auto& [kind, goals] : {std::pair(kHorse, tables.horse[from].open[0]),
                                      {kElephant, tables.elephant[from].open[0]},
                                      {kSoldier, tables.soldier[seat][from]},
                                      {kAdvisor, tables.advisor[from]},
                                      {kGeneral, tables.general[from]}}) {
      auto& hops = tables.hops[seat][kind][from];
      hops.fill({byte(from), byte(from)});
      auto* hop = hops.begin();
      for_each_cell(goals, [&, leaper = kind](int to) {
        const int leg = leaper == kHorse ? lowest(tables.between[from][to]) : from;
        *hop++ = {byte(to), byte(leaper == kElephant ? (from + to) / 2 : leg)};
      });
    }
  }
}

}  // namespace

Geometry::Geometry() {
  for (int index = 0; index < kCells; ++index) {
    const Point point = {file_of(index), rank_of(index)};
    cell[index] = bit_of(point);
    transposed[index] = Cells{1} << (point.column * kRanks + point.row);
    add_lines(*this, point);
    add_leapers(*this, point);
    add_steppers(*this, point);
    list_moves(*this, index);
  }
  for (unsigned occupied = 0; occupied < on_first_file.size(); ++occupied) {
    for_each_bit(occupied, [&](int rank) { on_first_file[occupied] |= bit_of({0, rank}); });
    for (int from = 0; from < kRanks; ++from) {
      along_file[from][occupied] = slides(from, occupied, kRanks);
      if (from < kFiles && occupied < along_rank[from].size()) {
        along_rank[from][occupied] = slides(from, occupied, kFiles);
      }
    }
  }
}

// Built before other files' static objects, which may already load a game.
[[gnu::init_priority(1000)]] const Geometry kGeometry;

}  // namespace ludolab::xiangqi
