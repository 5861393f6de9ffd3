#include "ludolab/core/games/tab/tab.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "ludolab/util/text.hpp"

#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> legal_with(std::string_view options, std::string_view position) {
  return legal_at("tab:columns=7" + std::string(options), position);
}

TEST(Tab, SticksFallAsFourFairCoinsDo) {
  const LoadedGame game = load("tab");
  RandomPlay<AnyGame> play(*game.rules);
  Random random(1);
  std::map<std::string, double> seen;
  for (int throws = 0; throws < 32'000; ++throws) {
    seen[game.rules->move_text(play.draw(game.rules->start(), random))] += 1.0 / 2000;
  }
  const std::map<std::string, int> sixteenths = {{"1", 4}, {"2", 6}, {"3", 4}, {"4", 1}, {"6", 1}};
  for (const auto& [sticks, expected] : sixteenths) {
    const AnyMove outcome = line_of(game, "", sticks).moves().front();
    EXPECT_EQ(game.rules->chance_weight(game.rules->start(), outcome), expected);
    EXPECT_NEAR(seen[sticks], expected, 0.15) << sticks;
  }
}

TEST(Tab, APieceInvadesOnce) {
  EXPECT_THAT(legal_with("", "o------/------X3/-------/------- X move 2"),
              ElementsAre("g3-f2", "g3-f4"));
  EXPECT_THAT(legal_with("", "o------/------X4/-------/------- X move 2"), ElementsAre("g3-f2"));
  EXPECT_THAT(legal_with(",invade=occupied", "-------/------X3/O3------/------- X move 2"),
              ElementsAre("g3-f2"));
}

TEST(Tab, APieceInTheEnemyBaseWaitsForTheHomeRow) {
  EXPECT_THAT(legal_with("", "o----X4-/-------/-------/x------ X move 2"), ElementsAre("pass"));
  EXPECT_THAT(legal_with("", "o----X4-/-------/-------/------- X move 2"), ElementsAre("f4-d4"));
}

TEST(Tab, AReductionMayBeDeclined) {
  const std::string position = "o------/------X4*3/-------/------- X move 2";
  EXPECT_THAT(legal_with("", position), ElementsAre("g3-f2", "pass"));
  const LoadedGame game = load("tab:columns=7");
  EXPECT_EQ(game.rules->position_text(line_of(game, position, "g3-f2").state()),
            "o------/-------/-----X4-/------- O throw");
}

TEST(Tab, APoolHoldsAnyNumberOfThrows) {
  const LoadedGame game = load("tab:pool=true");
  Line line(*game.rules);
  for (int throws = 0; throws < 300; ++throws) {
    line.play_text("1");
  }
  EXPECT_THAT(game.rules->position_text(line.state()),
              testing::EndsWith(" " + std::string(300, '1')));
}

TEST(Tab, RefusesAWrongPositionWithTheCause) {
  const auto reading = [](const char* position) { return [=] { legal_with("", position); }; };
  EXPECT_THAT(reading("o------/-------/x------ X throw"), refuses("3 rows"));
  EXPECT_THAT(reading("o------/-------/------/x------ X throw"), refuses("row 2"));
  EXPECT_THAT(reading("o------/X2------/-------/------- X throw"),
              refuses("reach 2 cannot stand on a3"));
  EXPECT_THAT(reading("o------/-------/x------/------- X throw"), refuses("reach 0"));
  EXPECT_THAT(reading("o------/-------/X2*8------/------- X throw"), refuses("more than 7"));
  EXPECT_THAT(reading("o------/-------/-------/x------ X move 5"), refuses("'5'"));
  EXPECT_THAT(reading("o------/-------/-------/x------ X move 12"), refuses("'12'"));
}

/// Reads a diagram's arrows as moves of one step.
std::set<std::string> drawn_steps(const tab::Tab& game, const tab::State& state) {
  const std::string diagram = game.diagram(state);
  const std::vector<std::string_view> lines = split(diagram, '\n');
  const int rows = game.rules().rows;
  const std::string_view letters = lines[2 * rows - 1];
  const auto left = static_cast<int>(letters.find('a'));
  const int pitch = static_cast<int>(letters.find('b')) - left;
  const std::map<char, std::pair<Point, Point>> ends = {{'>', {{0, 0}, {1, 0}}},
                                                        {'<', {{1, 0}, {0, 0}}},
                                                        {'v', {{0, 0}, {0, -1}}},
                                                        {'^', {{0, -1}, {0, 0}}}};
  std::set<std::string> steps;
  for (int line = 0; line < 2 * rows - 1; ++line) {
    for (int place = left; place < std::ssize(lines[line]); ++place) {
      if (const auto arrow = ends.find(lines[line][place]); arrow != ends.end()) {
        const Point cell = {(place - left) / pitch, rows - 1 - line / 2};
        steps.insert(point_text(cell + arrow->second.first) + '-' +
                     point_text(cell + arrow->second.second));
      }
    }
  }
  return steps;
}

/// Returns the legal moves with a throw of 1, for a lone piece of any reach on any cell.
std::set<std::string> legal_steps(const LoadedGame& game, const tab::Rules& rules, Seat seat) {
  std::set<std::string> steps;
  const int cells = rules.columns * rules.rows;
  for (int cell = 0; cell < cells; ++cell) {
    for (int reach = cell / rules.columns + 1; reach <= rules.rows; ++reach) {
      // The cells count from the mover's home. An enemy stands in its base.
      std::vector<std::string> board(cells, "-");
      board[cells - (cell == cells - 1 ? 2 : 1)] = seat == 0 ? "o" : "x";
      board[cell] = fmt::format("{}{}", "XO"[seat], reach);
      std::string position;
      for (int index = 0; index < cells; ++index) {
        position += index > 0 && index % rules.columns == 0 ? "/" : "";
        position += board[seat == 0 ? cells - 1 - index : index];
      }
      const std::vector<std::string> legal = legal_texts(
          game, game.rules->parse_position(fmt::format("{} {} move 1", position, "XO"[seat])));
      steps.insert(legal.begin(), legal.end());
    }
  }
  return steps;
}

TEST(Tab, TheArrowsAreTheLegalStepsOfTheSideToMove) {
  for (const int columns : {7, 8, 29}) {
    for (int options = 0; options < 8; ++options) {
      const tab::Rules rules = {.columns = columns,
                                .rows = 3 + options % 2,
                                .reenter = (options & 2) != 0,
                                .invade_only_if_occupied = (options & 4) != 0};
      const LoadedGame loaded =
          load(fmt::format("tab:columns={},rows={},reenter={},invade={}", columns, rules.rows,
                           rules.reenter, rules.invade_only_if_occupied ? "occupied" : "always"));
      const tab::Tab game(rules);
      for (tab::State state = game.start(); state.side < 2; ++state.side) {
        EXPECT_EQ(drawn_steps(game, state), legal_steps(loaded, rules, state.side))
            << loaded.spec << '\n'
            << game.diagram(state);
      }
    }
  }
}

TEST(Tab, NoArrowLeadsIntoAClosedBase) {
  const tab::Tab game({.columns = 7, .invade_only_if_occupied = true});
  const auto steps = [&](const char* position) {
    return drawn_steps(game, game.parse_position(position));
  };
  EXPECT_TRUE(steps("o------/------X3*2/-------/------- X throw").contains("g3-g4"));
  EXPECT_FALSE(steps("-------/------X3*2/O3------/------- X throw").contains("g3-g4"));
}

TEST(Tab, ThreatsAreTheRoutesThatEndOnAnEnemy) {
  using Threats = std::multiset<std::pair<int, int>>;
  for (const tab::Rules rules : {tab::Rules{},
                                 {.columns = 7, .rows = 3, .reenter = true},
                                 {.columns = 29, .invade_only_if_occupied = true}}) {
    const tab::Tab game(rules);
    Random random(1);
    for (auto state = game.start(); game.to_move(state) != kNobody;
         game.play(state, game.draw_move(state, random))) {
      Threats expected;
      for (int steps = 1; steps <= 7; ++steps) {
        game.generator().for_each_route(state, state.side, steps, [&](int /*from*/, int to) {
          if (game.generator().stack_at(state, state.side, to).height > 0 &&
              !tab::holds(state, state.side, to)) {
            expected.emplace(steps, to);
          }
        });
      }
      Threats found;
      game.generator().for_each_threat(state, state.side,
                                       [&](int steps, int to) { found.emplace(steps, to); });
      ASSERT_EQ(found, expected) << game.position_text(state);
    }
  }
}

}  // namespace
}  // namespace ludolab::test
