#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "ludolab/core/games/race/compiled_rules.hpp"

namespace ludolab::race {

/// Draws a move without listing all. It tries tickets from a set in which each step and chain
/// stands just once, among blanks, so each has the same odds. It may give up, which changes no odds
/// either.
template <int kBits>
class MoveSampler {
 public:
  using Piece = typename CompiledRules<kBits>::Piece;

  struct Route {
    int from;
    int to;
  };

  explicit MoveSampler(const CompiledRules<kBits>& course) {
    const auto all = [&](auto test) {
      return std::ranges::all_of(course.rules().movements, [&](const Movement& movement) {
        return !movement.jumps() || test(movement);
      });
    };
    chains_ = !all([](const Movement& movement) { return !movement.chains; });
    short_ = all([](const Movement& movement) { return movement.jump == Jump::kShort; }) &&
             (!chains_ || course.far_jumps().fits());
    over_enemies_ =
        !chains_ && all([](const Movement& movement) { return movement.over == Over::kEnemy; });
    checks_jumps_ = !over_enemies_ &&
                    !all([](const Movement& movement) { return movement.over == Over::kAny; });
    std::vector<std::size_t> ways;
    for (const Movement& movement : course.rules().movements) {
      ways.push_back(add_ways(course.grid(), movement));
    }
    const auto byte = [](std::size_t number) { return static_cast<std::uint8_t>(number); };
    for (const Piece& piece : course.pieces()) {
      for (std::size_t way = 0; way < ways[piece.movement]; ++way) {
        tickets_[piece.seat].push_back({byte(piece.index), byte(piece.movement), byte(way)});
      }
    }
    course.board().for_each([&](int cell) { cells_.push_back(byte(cell)); });
  }

  /// No piece may be in hand. The rules that forbid some moves are the caller's.
  [[nodiscard]] std::optional<Route> draw(const CompiledRules<kBits>& course,
                                          const Position<kBits>& position, Seat seat,
                                          Random& random) const {
    if (!short_) {
      return draw_long(course, position, seat, random);
    }
    return chains_ ? draw_short<true>(course, position, seat, random)
                   : draw_short<false>(course, position, seat, random);
  }

 private:
  static constexpr std::size_t kMostWays = 8;

  /// The step and the single jump in one direction, of which at most one is open. Where there is
  /// none, it leads to the piece's own cell.
  struct alignas(4) Way {
    std::uint8_t step;
    std::uint8_t over;
    std::uint8_t landing;
  };
  using Ways = std::array<Way, kMostWays>;

  struct alignas(4) Ticket {
    std::uint8_t piece;
    std::uint8_t movement;
    std::uint8_t way;
  };

  /// Returns how many there are.
  std::size_t add_ways(const Grid& grid, const Movement& movement) {
    std::vector<Point> directions = movement.steps;
    std::ranges::copy_if(movement.jump_directions, std::back_inserter(directions),
                         [&](Point way) { return !has(movement.steps, way); });
    short_ = short_ && directions.size() <= kMostWays;
    const std::size_t count = directions.size();
    directions.resize(kMostWays);
    auto& by_cell = ways_.emplace_back();
    for (const Point from : grid.points) {
      const auto cell_if = [&](bool open, Point to) {
        return static_cast<std::uint8_t>(grid.cell_of(open && grid.contains(to) ? to : from));
      };
      std::ranges::transform(directions, by_cell[grid.cell_of(from)].begin(), [&](Point way) {
        const bool jumps = has(movement.jump_directions, way) && grid.contains(from + way) &&
                           !has(movement.steps, way + way);
        return Way{cell_if(has(movement.steps, way), from + way), cell_if(jumps, from + way),
                   cell_if(jumps, from + way + way)};
      });
    }
    return count;
  }

  /// Takes a number below `bound` off the top of random bits, and leaves the rest random.
  static std::uint32_t take_below(std::uint64_t& bits, std::uint64_t bound) {
    __extension__ using Wide = unsigned __int128;
    const Wide product = Wide{bits} * bound;
    bits = static_cast<std::uint64_t>(product);
    return static_cast<std::uint32_t>(product >> 64);
  }

  // With conditions as bits there are no branches, which would be mispredicted half of the time.
  static unsigned bit(bool condition) { return condition ? 1 : 0; }
  static std::uint32_t select(unsigned first, std::uint32_t one, std::uint32_t other) {
    return other ^ ((one ^ other) & -first);
  }

  template <bool kChains>
  [[nodiscard]] std::optional<Route> draw_short(const CompiledRules<kBits>& course,
                                                const Position<kBits>& position, Seat seat,
                                                Random& random) const {
    constexpr int kRounds = 12;
    constexpr int kTicketsAtOnce = kChains ? 2 : 3;
    const Bitboard<kBits> hurdles =
        kChains || !over_enemies_ ? position.occupied : position.occupied - position.owned[seat];
    FarJumps::Suspects suspects;
    if constexpr (kChains) {
      suspects = course.far_jumps().suspects(position.jumpers[seat].cells, position.quarters.cells);
    }
    const std::vector<Ticket>& near = tickets_[seat];
    for (int round = 0; round < kRounds; ++round) {
      // With bits of its own, a near ticket need not wait for the count of the far ones.
      std::uint64_t near_bits = random.next();
      std::uint64_t far_bits = kChains ? random.next() : 0;
      std::uint32_t route = 0;
      std::uint32_t far_ticket = UINT32_MAX;
      // A wrong guess at a branch costs more than a ticket. The last that is no blank counts.
      for (int draw = 0; draw < kTicketsAtOnce; ++draw) {
        const auto [piece, movement, index] = near[take_below(near_bits, near.size())];
        const unsigned from = position.cell_of[piece];
        const Way way = ways_[movement][from][index];
        const unsigned steps = bit(!position.occupied.has(way.step));
        const unsigned is_open =
            steps | (bit(hurdles.has(way.over)) & bit(!position.occupied.has(way.landing)));
        route = select(is_open, from << 8 | select(steps, way.step, way.landing), route);
        const std::uint32_t ticket = take_below(far_bits, near.size() + suspects.count());
        far_ticket = select(is_open | bit(ticket < suspects.count()), ticket, far_ticket);
      }
      if (far_ticket < suspects.count()) {
        const auto [from, to] = course.far_jumps().pick(suspects, far_ticket, random);
        if (is_far_jump(course, position, course.piece_on(position, seat, from), to)) {
          return Route{from, to};
        }
      } else if (const Route found{static_cast<int>(route >> 8), static_cast<int>(route & 0xff)};
                 route != 0 && (!checks_jumps_ ||
                                can_go(course, position,
                                       course.piece_on(position, seat, found.from), found.to))) {
        return found;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] static bool can_go(const CompiledRules<kBits>& course,
                                   const Position<kBits>& position, const Piece& piece, int to) {
    return course.mover(piece).steps(position.cell_of[piece.index]).has(to) ||
           course.can_jump_to(position, piece, to);
  }

  [[nodiscard]] bool is_far_jump(const CompiledRules<kBits>& course,
                                 const Position<kBits>& position, const Piece& piece,
                                 int to) const {
    const auto leads_there = [&](Way way) {
      return way.step == to || (way.landing == to && position.occupied.has(way.over));
    };
    return std::ranges::none_of(ways_[piece.movement][position.cell_of[piece.index]],
                                leads_there) &&
           course.can_jump_to(position, piece, to);
  }

  /// Long jumps reach much of the board, so any piece and any cell are a fair guess.
  [[nodiscard, gnu::noinline]] std::optional<Route> draw_long(const CompiledRules<kBits>& course,
                                                              const Position<kBits>& position,
                                                              Seat seat, Random& random) const {
    const auto pieces = course.pieces(seat);
    for (std::size_t tries = 0; tries < pieces.size(); ++tries) {
      const Piece& piece = pieces[random.below(pieces.size())];
      const int from = position.cell_of[piece.index];
      const int to = cells_[random.below(cells_.size())];
      if (!position.occupied.has(to) && can_go(course, position, piece, to)) {
        return Route{from, to};
      }
    }
    return std::nullopt;
  }

  bool chains_ = false;
  bool short_ = false;
  bool over_enemies_ = false;
  bool checks_jumps_ = false;  ///< the tickets have jumps over pieces that the rules exclude

  std::array<std::vector<Ticket>, kMaxSeats> tickets_;  ///< for steps and single jumps
  std::vector<std::array<Ways, kBits>> ways_;           ///< by movement and cell
  std::vector<std::uint8_t> cells_;
};

}  // namespace ludolab::race
