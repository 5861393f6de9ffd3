#include <vector>

#include <gmock/gmock.h>

#include "ludolab/core/games/race/games.hpp"
#include "ludolab/core/games/race/race.hpp"
#include "ludolab/eval/games/race/formation.hpp"

#include "support/chi_squared.hpp"
#include "support/designs.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

using WideRace = race::Race<256>;

/// Races that the parity generator serves: each kind of jump over each choice of pieces, on
/// squares, on hexagons and round holes.
std::vector<race::Rules> races_by_parity() {
  using race::Jump;
  using race::Over;
  std::vector<race::Rules> races;
  for (const Jump jump : {Jump::kShort, Jump::kSymmetric, Jump::kFree, Jump::kLong}) {
    race::Rules with_holes = race::halma_rules({.players = 4, .size = 13, .pieces = 10}, jump);
    std::erase_if(with_holes.grid.points,
                  [](Point point) { return point.row % 5 == 4 && point.column % 4 == 2; });
    for (race::Rules rules : {race::halma_rules({}, jump), race::baraonda_rules(jump),
                              race::chinese_checkers_rules(4, 10, jump), with_holes}) {
      for (const Over over : {Over::kAny, Over::kOwn, Over::kEnemy, Over::kOpposite}) {
        rules.movements.front().over = over;
        rules.limit = 100;
        races.push_back(rules);
      }
    }
  }
  return races;
}

/// A second movement, though no piece has it, leaves the race to the plain generator.
WideRace plain_twin(race::Rules rules) {
  rules.movements.push_back(rules.movements.front());
  return WideRace(rules);
}

std::vector<race::Move> race_moves(const WideRace& game, const WideRace::State& state) {
  std::vector<race::Move> moves(game.max_moves());
  moves.resize(game.moves(state, moves.data()) - moves.data());
  return moves;
}

std::vector<int> formation_counts(const WideRace& game, const WideRace::State& state, int army) {
  const race::Rules& rules = game.compiled().rules();
  const race::Formation<256> formation(game.compiled(), game.compiled().pieces_of_army(army),
                                       rules.movements.front(),
                                       rules.armies[army].tip - rules.armies[army].start.front());
  std::vector<int> counts(race::kFormationTable.size);
  formation.look_up(state, 0, 0, [&](std::size_t entry, int times) { counts[entry] += times; });
  return counts;
}

TEST(ParityBoard, GivesThePlainGeneratorsMovesAndFormations) {
  Random random(1);
  for (const race::Rules& rules : races_by_parity()) {
    const WideRace fast(rules);
    const WideRace plain = plain_twin(rules);
    ASSERT_TRUE(fast.compiled().parity_generator());
    ASSERT_FALSE(plain.compiled().parity_generator());
    for (auto state = fast.start(); WideRace::to_move(state) != kNobody;
         fast.play(state, fast.draw_move(state, random))) {
      ASSERT_EQ(race_moves(fast, state), race_moves(plain, state)) << fast.position_text(state);
      if (state.ply % 40 == 39) {
        const auto army = static_cast<int>(random.below(rules.armies.size()));
        ASSERT_EQ(formation_counts(fast, state, army), formation_counts(plain, state, army))
            << fast.position_text(state);
      }
    }
  }
}

TEST(ParityBoard, DrawsLongChainsUniformly) {
  Random random(1);
  for (const char* spec : {"super-chinese-checkers", "salto-lungo", "salto-lungo:players=6",
                           "halma:size=6,pieces=10,jump=symmetric"}) {
    SCOPED_TRACE(spec);
    const LoadedGame game = load(spec);
    const std::vector<AnyState> states = random_states(game, 1, 600);
    ChiSquaredTest fairness;
    for (int sample = 0; sample < 200; ++sample) {
      fairness.add(*game.rules, states[random.below(states.size() - 1)], random);
    }
    fairness.check();
  }
}

TEST(Races, TestAMoveFromAnotherPositionAsTheListDoes) {
  Random random(1);
  std::vector<race::Rules> races;
  for (const char* spec : {"halma:size=5,pieces=10,limit=40", "salto-lungo:limit=20", "salta",
                           "chelma", "super-halma:limit=5"}) {
    races.push_back(*load(spec).race_rules);
  }
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    races.push_back(*random_design(seed).race_rules);
  }
  for (const race::Rules& rules : races) {
    const WideRace game(rules);
    std::vector<race::Move> seen = {race::kPass};
    for (auto state = game.start();; game.play(state, game.draw_move(state, random))) {
      const std::vector<race::Move> legal = race_moves(game, state);
      seen.insert(seen.end(), legal.begin(), legal.end());
      for (std::size_t trial = 0; trial < 60; ++trial) {
        const race::Move move =
            seen[trial == 0 ? 0
                            : seen.size() - 1 - random.below(std::min(seen.size(), trial * trial))];
        ASSERT_EQ(game.is_legal(state, move), std::ranges::count(legal, move) == 1)
            << game.move_text(move) << " in " << game.position_text(state);
      }
      if (legal.empty()) {
        break;
      }
    }
  }
}

}  // namespace
}  // namespace ludolab::test
