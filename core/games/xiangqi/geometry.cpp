#include "ludolab/core/games/xiangqi/geometry.hpp"

#include "ludolab/core/bits.hpp"
#include "ludolab/core/notation.hpp"

namespace ludolab::xiangqi {
namespace {

// These are in the order of the bits of Neighbours.
constexpr std::array<Point, 4> kStraight = {{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
constexpr std::array<Point, 4> kDiagonal = {{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};

bool on_board(Point point) {
  return point.column >= 0 && point.column < kFiles && point.row >= 0 && point.row < kRanks;
}

int cell_of(Point point) { return point.row * kFiles + point.column; }

/// Returns an empty set for a point off the board.
Cells bit_of(Point point) { return on_board(point) ? Cells{1} << cell_of(point) : 0; }

bool in_palace(Point point) {
  return point.column >= 3 && point.column <= 5 && (point.row <= 2 || point.row >= 7);
}

Cells palace_steps(Point from, const std::array<Point, 4>& steps) {
  Cells cells = 0;
  for (const Point step : steps) {
    cells |= in_palace(from) && in_palace(from + step) ? bit_of(from + step) : 0;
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
    for (std::size_t blocked = 0; blocked < result.size(); ++blocked) {
      result[blocked] |= ((blocked >> way) & 1) == 0 ? goals(through, ways[way]) : 0;
    }
  }
  return result;
}

void add_slides(Geometry& tables) {
  for (unsigned occupied = 0; occupied < tables.on_every_file.size(); ++occupied) {
    const bool fits_a_rank = occupied < tables.on_every_rank.size();
    for (int rank = 0; rank < kRanks; ++rank) {
      const Cells whole_rank = ((occupied >> rank) & 1) * ((1U << kFiles) - 1);
      tables.on_every_file[occupied] |= whole_rank << (rank * kFiles);
      tables.along_file[rank][occupied] = slides(rank, occupied, kRanks);
      if (fits_a_rank) {
        tables.on_every_rank[occupied] |= Cells{occupied} << (rank * kFiles);
      }
    }
    for (int file = 0; fits_a_rank && file < kFiles; ++file) {
      tables.along_rank[file][occupied] = slides(file, occupied, kFiles);
    }
  }
}

void add_lines(Geometry& tables, Point from) {
  const int cell = cell_of(from);
  Cross& cross = tables.cross[cell] = {.rank = from.row, .file = from.column};
  for (const Point step : kStraight) {
    Cells passed = 0;
    for (Point to = from + step; on_board(to); to = to + step) {
      tables.between[cell][cell_of(to)] = passed;
      passed |= bit_of(to);
    }
    tables.lines[cell] |= passed;
    (step.row == 0 ? cross.rank_cells : cross.file_cells) |= passed;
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
  tables.horse_sources[cell] = leaps(from, kDiagonal, [&](Point leg, Point way) {
    return bit_of(leg + Point{way.column, 0}) | bit_of(leg + Point{0, way.row});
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
    for (const auto& [kind, goals] : {std::pair(kHorse, tables.horse[from][0]),
                                      {kElephant, tables.elephant[from][0]},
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
    add_lines(*this, point);
    add_leapers(*this, point);
    add_steppers(*this, point);
    list_moves(*this, index);
    for (int kind = kChariot; kind <= kGeneral; ++kind) {
      keys[0][kind][index] = mix((index * 8 + kind) * 2);
      keys[1][kind][index] = mix((index * 8 + kind) * 2 + 1);
    }
  }
  add_slides(*this);
}

// Built before other files' static objects, which may already load a game.
[[gnu::init_priority(1000)]] const Geometry kGeometry;

}  // namespace ludolab::xiangqi
