#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "ludolab/core/games/race/chain_sampler.hpp"
#include "ludolab/core/games/race/compiled_rules.hpp"
#include "ludolab/core/games/race/short_chains.hpp"

namespace ludolab::race {

/// Samples a uniformly random move without generating all the moves, by rejection sampling over a
/// superset in which each step and each chain occurs exactly once. The sampler may give up, which
/// does not bias the result.
class MoveSampler {
 public:
  MoveSampler(const Rules& rules, const ParityBoard& parity_board);

  /// Returns a pseudo-legal move, whose legality the caller checks, or a pass if it gives up. No
  /// piece may be in hand.
  template <int kBits>
  [[nodiscard]] Move sample(const CompiledRules<kBits>& compiled, const Position<kBits>& position,
                            Seat seat, Random& random) const {
    if (short_jumps_) {
      return chains_ ? sample_short<true>(compiled, position, seat, random)
                     : sample_short<false>(compiled, position, seat, random);
    }
    const auto& generator = compiled.parity_generator();
    if (!generator || generator->jump() == Jump::kFree) {
      return sample_long(compiled, position, seat, random);
    }
    const auto sample = generator->jump() == Jump::kLong ? ChainSampler<Jump::kLong>::sample
                                                         : ChainSampler<Jump::kSymmetric>::sample;
    return sample(compiled.parity_board(), position.jumpers[seat],
                  compiled.obstacles(position, compiled.pieces(seat).front()), random);
  }

 private:
  static constexpr int kMostDirections = 8;

  /// The cells of the step and of the single jump in one direction, of which at most one can be
  /// playable. A move that does not exist points to the piece's own cell.
  struct alignas(4) Neighbours {
    std::uint8_t step;
    std::uint8_t over;
    std::uint8_t landing;
  };
  using Directions = std::array<Neighbours, kMostDirections>;

  struct alignas(4) ShortMove {
    std::uint8_t piece;
    std::uint8_t movement;
    std::uint8_t way;
  };

  /// Fills a movement's table of neighbours, and returns its number of directions.
  static int fill_directions(const Grid& grid, const Movement& movement,
                             std::array<Directions, kMaxCells>& by_cell);

  /// Takes a number below `bound` from the top of `bits`, and leaves the rest of them random.
  static std::uint32_t take_below(std::uint64_t& bits, std::uint64_t bound) {
    __extension__ using Wide = unsigned __int128;
    const Wide product = Wide{bits} * bound;
    bits = static_cast<std::uint64_t>(product);
    return static_cast<std::uint32_t>(product >> 64);
  }

  // Branchless selection, since these branches would be mispredicted half of the time.
  static unsigned bit(bool condition) { return condition ? 1 : 0; }
  static std::uint32_t select(unsigned first, std::uint32_t one, std::uint32_t other) {
    return other ^ ((one ^ other) & -first);
  }

  template <bool kChains, int kBits>
  [[nodiscard]] Move sample_short(const CompiledRules<kBits>& compiled,
                                  const Position<kBits>& position, Seat seat,
                                  Random& random) const {
    constexpr int kRounds = 12;
    constexpr int kDrawsAtOnce = kChains ? 2 : 3;
    const Bitboard<kBits> hurdles =
        kChains || !over_enemies_ ? position.occupied : position.occupied - position.owned[seat];
    const ParityBoard& board = compiled.parity_board();
    ShortChains candidates;
    if constexpr (kChains) {
      candidates = ShortChains(board, position.jumpers[seat], position.by_parity);
    }
    const std::vector<ShortMove>& short_moves = short_moves_[seat];
    for (int round = 0; round < kRounds; ++round) {
      // With separate random bits, sampling a short move need not wait for the count of the chains.
      std::uint64_t short_bits = random.next();
      std::uint64_t chain_bits = kChains ? random.next() : 0;
      std::uint32_t route = 0;
      std::uint32_t chain_index = UINT32_MAX;
      // A mispredicted branch costs more than a draw, so make several and keep the last that is
      // accepted.
      for (int draw = 0; draw < kDrawsAtOnce; ++draw) {
        const auto [piece, movement, index] =
            short_moves[take_below(short_bits, short_moves.size())];
        const unsigned from = position.cell_of[piece];
        const Neighbours way = directions_[movement][from][index];
        const unsigned steps = bit(!position.occupied.has(way.step));
        const unsigned is_open =
            steps | (bit(hurdles.has(way.over)) & bit(!position.occupied.has(way.landing)));
        route = select(is_open, from << 8 | select(steps, way.step, way.landing), route);
        const std::uint32_t drawn = take_below(chain_bits, short_moves.size() + candidates.count());
        chain_index = select(is_open | bit(drawn < candidates.count()), drawn, chain_index);
      }
      if (chain_index < candidates.count()) {
        const auto [from, to] = candidates.pick(board, chain_index, random);
        if (is_chain(compiled, position, compiled.piece_on(position, from), to)) {
          return move_of(from, to);
        }
      } else if (const Move found =
                     move_of(static_cast<int>(route >> 8), static_cast<int>(route & 0xff));
                 route != 0 && (!checks_jumps_ ||
                                compiled.can_reach(
                                    position, compiled.piece_on(position, found.from), found.to))) {
        return found;
      }
    }
    return kPass;
  }

  template <int kBits, class Piece>
  [[nodiscard]] bool is_chain(const CompiledRules<kBits>& compiled, const Position<kBits>& position,
                              const Piece& piece, int to) const {
    const auto leads_there = [&](Neighbours way) {
      return way.step == to || (way.landing == to && position.occupied.has(way.over));
    };
    return std::ranges::none_of(directions_[piece.movement][position.cell_of[piece.index]],
                                leads_there) &&
           compiled.can_jump_to(position, piece, to);
  }

  /// Long jumps reach much of the board, so a random piece and a random cell are accepted often
  /// enough.
  template <int kBits>
  [[nodiscard, gnu::noinline]] Move sample_long(const CompiledRules<kBits>& compiled,
                                                const Position<kBits>& position, Seat seat,
                                                Random& random) const {
    const auto pieces = compiled.pieces(seat);
    for (std::size_t tries = 0; tries < pieces.size(); ++tries) {
      const auto& piece = pieces[random.below(pieces.size())];
      const int from = position.cell_of[piece.index];
      const int to = cells_[random.below(cells_.size())];
      if (!position.occupied.has(to) && compiled.can_reach(position, piece, to)) {
        return move_of(from, to);
      }
    }
    return kPass;
  }

  bool chains_ = false;
  bool short_jumps_ = false;
  bool over_enemies_ = false;
  bool checks_jumps_ = false;  ///< `short_moves_` includes jumps over pieces that the rules exclude

  std::array<std::vector<ShortMove>, kMaxSeats> short_moves_;  ///< for steps and single jumps
  std::vector<std::array<Directions, kMaxCells>> directions_;  ///< by movement and cell
  std::vector<std::uint8_t> cells_;
};

}  // namespace ludolab::race
