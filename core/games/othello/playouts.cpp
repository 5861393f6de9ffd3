#include <algorithm>
#include <bit>
#include <numeric>

#include "ludolab/core/games/othello/boards.hpp"
#include "ludolab/core/games/othello/othello.hpp"

namespace ludolab::othello {
namespace {

constexpr std::size_t kGamesAtOnce = 16;

/// All games move in lockstep. A game without a move passes, even after it has ended.
std::uint64_t play_out_in_lockstep(std::span<Othello::State> states, Random& random) {
  Column<kGamesAtOnce> own{};
  Column<kGamesAtOnce> enemy{};
  Column<kGamesAtOnce> choices{};
  std::array<int, kGamesAtOnce> lengths{};
  for (std::size_t game = 0; game < states.size(); ++game) {
    own[game] = states[game].own;
    enemy[game] = states[game].enemy;
    choices[game] = states[game].legal;
  }
  // The top bits of Knuth's linear congruential generator are random enough, at a fifth of the
  // work.
  std::uint64_t lcg = random.next();
  for (int plies = 1, longest = 0; plies <= longest + 2; ++plies) {
    for (std::size_t game = 0; game < states.size(); ++game) {
      if (const Discs legal = choices[game]; legal != 0) {
        lcg = lcg * 6364136223846793005 + 1442695040888963407;
        choices[game] = nth_bit(legal, ((lcg >> 32) * std::popcount(legal)) >> 32);
        longest = lengths[game] = plies;
      } else {
        choices[game] = static_cast<Discs>(Othello::Move::kPass);
      }
    }
    for (std::size_t first = 0; first < states.size(); first += kBoardsInAVector) {
      Boards movers = own.load(first);
      Boards others = enemy.load(first);
      play_by_lane(movers, others, choices.load(first));
      own.store(first, movers);
      enemy.store(first, others);
      choices.store(first, moves_by_lane(movers, others));
    }
  }
  const int steps = std::ranges::max(lengths);
  for (std::size_t game = 0; game < states.size(); ++game) {
    const bool swapped = (steps - lengths[game]) % 2 == 1;
    const Board board{own[game], enemy[game]};
    states[game] = {swapped ? board.after_pass() : board, (states[game].side + lengths[game]) % 2,
                    true};
  }
  return std::accumulate(lengths.begin(), lengths.end(), 0);
}

}  // namespace

std::uint64_t Othello::play_out_together(std::span<State> states, Random& random) {
  std::uint64_t plies = 0;
  for (std::size_t first = 0; first < states.size(); first += kGamesAtOnce) {
    plies += play_out_in_lockstep(
        states.subspan(first, std::min(kGamesAtOnce, states.size() - first)), random);
  }
  return plies;
}

}  // namespace ludolab::othello
