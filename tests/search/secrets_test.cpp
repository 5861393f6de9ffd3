#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/catalog/assemble.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Seat 1 knows which of three cups hides a ball. Seat 0 may take a draw, guess the cup itself, or
/// let seat 1 name it. Whoever names a cup wins if it is right, and else loses.
struct Cups {
  enum class Move : std::uint8_t { kDraw, kGuess, kLetName };
  static constexpr int kUnknown = 3;

  struct State {
    int ball = kUnknown;
    int plies = 0;
    Move offer{};
    Move cup{};
  };

  static int seats() { return 2; }
  static std::size_t max_moves() { return 3; }
  static State start() { return {}; }
  static Seat namer(const State& state) { return state.offer == Move::kLetName ? 1 : 0; }
  static Seat to_move(const State& state) {
    const bool is_over = state.plies == (state.offer == Move::kDraw ? 1 : 2);
    return is_over ? kNobody : namer(state);
  }
  static Move* moves(const State& /*state*/, Move* out) {
    return std::ranges::copy(std::array{Move::kDraw, Move::kGuess, Move::kLetName}, out).out;
  }
  static void play(State& state, Move move) {
    (state.plies++ == 0 ? state.offer : state.cup) = move;
  }
  static Outcome outcome(const State& state) {
    const Seat winner = static_cast<int>(state.cup) == state.ball ? namer(state) : 1 - namer(state);
    return state.offer == Move::kDraw ? Outcome::draw("agreed") : Outcome::win(winner, "cup");
  }
  static std::uint64_t hash(const State& state) {
    return combine(combine(state.ball, state.plies), static_cast<int>(state.offer));
  }
  static State view(State state, Seat seat) {
    state.ball = seat == 1 ? state.ball : kUnknown;
    return state;
  }
  static Move view_move(const State& /*state*/, Move move, Seat /*seat*/) { return move; }
  static State sample(State state, Random& random) {
    state.ball = state.ball == kUnknown ? static_cast<int>(random.below(3)) : state.ball;
    return state;
  }
  static std::string move_text(Move move) { return std::to_string(static_cast<int>(move)); }
  static std::string position_text(const State& state) { return std::to_string(state.ball); }
  static State parse_position(std::string_view text) { return {.ball = text.front() - '0'}; }
  static std::string diagram(const State& state) { return position_text(state); }
};

struct NoFeatures {
  explicit NoFeatures(const Cups& /*game*/) {}
  static std::span<const Feature> declared() { return {}; }
  static void emit(const Cups::State& /*state*/, Seat /*seat*/, const auto& /*add*/) {}
};

// A search of each determinization alone would find that guessing wins (strategy fusion), and one
// that ignores what seat 1 knows would let it name the cup.
TEST(Secrets, MctsLetsEachSeatActOnWhatItKnows) {
  const LoadedGame game = assemble<NoFeatures>(Cups(), {});
  const Choice<AnyMove> choice =
      ask(game, "mcts:c=4,playouts=1000000", Line(*game.rules, game.rules->parse_position("1")), 3);
  ASSERT_EQ(choice.lines.size(), 3);
  EXPECT_EQ(choice.move, encode(Cups::Move::kDraw));
  EXPECT_EQ(choice.lines[1].moves.at(0), encode(Cups::Move::kGuess));
  EXPECT_NEAR(choice.lines[1].score, 1.0 / 3, 0.04);
  EXPECT_LT(choice.lines[2].score, 0.3);
}

TEST(Secrets, SamplesAverageOverEachDeterminizationOnce) {
  const LoadedGame game = load("high-voltage:players=3");
  const LoadedGame open = load("high-voltage:players=3,secret=false");
  const std::string turns = " 7 d5n 13 e4w 2 c4n 20";
  for (const std::string model : {"paranoid", "maxn"}) {
    const std::string agent = "expectimax:depth=1,weights=untuned,model=" + model;
    std::map<AnyMove, double> means;
    for (const std::string deal : {"1 2 3", "1 2 4", "1 3 2", "1 3 4", "1 4 2", "1 4 3"}) {
      for (const auto& line : ask(open, agent, line_of(open, "", deal + turns), 256).lines) {
        means[line.moves.front()] += line.score / 6;
      }
    }
    const auto lines =
        ask(game, agent + ",samples=6", line_of(game, "", "1 2 3" + turns), 256).lines;
    ASSERT_EQ(lines.size(), means.size());
    for (const auto& line : lines) {
      EXPECT_NEAR(line.score, means.at(line.moves.front()), 1e-5) << model;
    }
  }
}

constexpr std::string_view kSomeTurns = " 7 d5n 13 e4w 2 c4n 20 d3n 9 c5n 16";

std::string example_engine() {
  return "ugi:cmd=python3 " + source_path("docs/examples/ugi_engine.py").string();
}

TEST(Secrets, NoAgentsChoiceDependsOnAnothersCompany) {
  const LoadedGame game = load("high-voltage:players=4");
  std::vector<std::string> agents = {
      "auto:nodes=500",     "mcts:nodes=500", "mcts:nodes=500,rollout=full,puct=1",
      "expectimax:depth=1", "greedy",         "random",
      example_engine()};
  for (const std::string& agent : agents) {
    const auto answer = [&](const std::string& deal) {
      const Choice<AnyMove> choice =
          ask(game, agent, line_of(game, "", deal + std::string(kSomeTurns)));
      return std::tuple(choice.move, choice.score, choice.nodes, choice.visits);
    };
    EXPECT_EQ(answer("1 2 3 4"), answer("4 2 1 3")) << agent;
    EXPECT_EQ(answer("1 2 3 4"), answer("? 2 ? ?")) << agent;
    if (agent != "random" && agent != example_engine()) {
      EXPECT_NE(answer("1 2 3 4"), answer("1 3 2 4")) << agent;
    }
  }
}

TEST(Secrets, AViewIsWhatItsMovesLeadToAndFitsItsSamples) {
  const LoadedGame game = load("high-voltage:players=3");
  const AnyGame& rules = *game.rules;
  Random random(1);
  for (const Line& line : sample_positions(rules, 1, 30, 1)) {
    for (const Seat seat : {0, 1, 2, kNobody}) {
      const AnyState view = rules.view(line.state(), seat);
      const std::string text = rules.position_text(view);
      EXPECT_EQ(std::ranges::count(text, '?'), seat == kNobody ? 3 : 2);
      EXPECT_EQ(rules.position_text(line.view(seat).state()), text);
      EXPECT_EQ(rules.hash(rules.parse_position(text)), rules.hash(view));
      EXPECT_EQ(rules.legal_moves(view), line.legal_moves());
      EXPECT_EQ(rules.position_text(rules.view(rules.sample(view, random), seat)), text);
    }
  }
}

TEST(Secrets, DeterminizationsAreUniform) {
  const LoadedGame game = load("high-voltage:players=3");
  const AnyState view = line_of(game, "", "? 2 ?").state();
  Random random(1);
  std::map<std::uint64_t, int> counts;
  for (int sample = 0; sample < 6000; ++sample) {
    ++counts[game.rules->hash(game.rules->sample(view, random))];
  }
  EXPECT_EQ(counts.size(), 6);
  for (const auto& [deal, count] : counts) {
    EXPECT_NEAR(count, 1000, 120);
  }
}

TEST(Secrets, AnEngineIsToldOnlyItsOwnAndLearnsNothingFromThePairedGame) {
  const ScratchFolder folder;
  run_json(fmt::format(
      R"(tournament high-voltage --agent "ugi:cmd={} engine high-voltage --protocol ugi --seed 1 --agent auto,nodes=50" random )"
      "--games 2 --threads 1 --seed 1 --log dialogue.txt",
      LUDOLAB_PROGRAM));
  const std::string dialogue = bytes_of("dialogue.txt");
  EXPECT_THAT(dialogue, testing::AllOf(testing::ContainsRegex("moves [1-4] \\? "),
                                       testing::ContainsRegex("moves \\? [1-4] "),
                                       Not(testing::ContainsRegex("moves [1-4] [1-4] "))));
  const auto games = exported();
  const auto draws = [&](int game) {
    std::vector<std::string> tiles;
    for (std::size_t ply = 2; ply < games[game]["moves"].size(); ply += 2) {
      tiles.push_back(games[game]["moves"][ply]);
    }
    return tiles;
  };
  EXPECT_EQ(draws(0).size(), 36);
  EXPECT_EQ(draws(1).size(), 36);
  EXPECT_NE(draws(0), draws(1));
}

TEST(Secrets, PairedGamesShareNoOpeningSinceItHoldsTheDeal) {
  const ScratchFolder folder;
  run_json("tournament high-voltage --agent random greedy --games 2 --opening-plies 4 --seed 1");
  const auto opening = [](const nlohmann::json& game) {
    return std::vector<std::string>(game["moves"].begin(), game["moves"].begin() + 4);
  };
  const auto games = exported();
  EXPECT_NE(opening(games[0]), opening(games[1]));
}

TEST(Secrets, PlayKeepsThoseOfAnEngineThatFails) {
  const ScratchFolder folder;
  write_bytes("engine.sh",
              "while read -r word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; "
              "go) echo bestmove z9;; esac; done\n");
  const auto screen = [](std::string_view deal) {
    return run(fmt::format(
                   R"(play high-voltage --moves "{}" --agent "ugi:cmd=sh engine.sh" human --seed 1)",
                   deal))
        .err;
  };
  EXPECT_THAT(screen("1 2"), HasSubstr("illegal move"));
  EXPECT_EQ(screen("1 2"), screen("3 2"));
}

TEST(Secrets, PlayShowsTheSameWhateverAnotherHolds) {
  const auto screen = [](std::string_view deal, std::string_view agents, const std::string& typed) {
    const Reply reply = run(
        fmt::format(R"(play high-voltage --moves "{}" --agent {} --hint greedy --seed 1 --json)",
                    deal, agents),
        registry(), typed);
    EXPECT_EQ(reply.status, 0) << reply.err;
    return reply.err + reply.out;
  };
  const std::string typed = "hint\nboard\npeek\nd5n\nundo\nquit\n";
  EXPECT_EQ(screen("1 2", "human random", typed), screen("1 3", "human random", typed));
  EXPECT_THAT(screen("1 2", "human random", ""), HasSubstr("seat 0 (red) 0, seat 1 (?) 0"));
  EXPECT_THAT(screen("", "human random", ""), HasSubstr("Chance gives ?"));
  EXPECT_EQ(screen("1 2", "human human", "board\n"), screen("3 4", "human human", "board\n"));
  EXPECT_THAT(screen("1 2", "human human", "peek\n"), HasSubstr("seat 0 (red) 0, seat 1 (?) 0"));
}

}  // namespace
}  // namespace ludolab::test
