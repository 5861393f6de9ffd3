#include <csignal>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json played(const std::string& flags, const std::string& typed) {
  const Reply reply = run("play " + flags + " --json", registry(), typed);
  EXPECT_EQ(reply.status, 0) << reply.err;
  return json::parse(reply.out);
}

TEST(Play, ATypoGetsASuggestionAndCostsNoTurn) {
  const std::string typed = "f55\nundoo\n\nmoves\nhint\nF5\n";
  const std::string out =
      run("play othello --agent human human --hint greedy --seed 1", registry(), typed).out;
  for (const char* words : {"did you mean 'f5'?", "did you mean 'undo'?",
                            "4 legal moves: c4 d3 e6 f5", "Hint: ", "Last move: f5, by seat 0"}) {
    EXPECT_THAT(out, HasSubstr(words));
  }
  EXPECT_EQ(played("othello --agent human human --seed 1", typed)["moves"], json({"f5"}));
}

TEST(Play, TheStartOfAMoveListsTheMovesThatBeginSo) {
  EXPECT_THAT(run("play breakthrough --agent human human --seed 1", registry(), "C2\n").out,
              HasSubstr("3 legal moves: c2-b3 c2-c3 c2-d3\n"));
}

TEST(Play, NamesTheCommandThatContinuesASavedGame) {
  const ScratchFolder folder;
  const std::string advice = "ludolab play --continue 'my game.toml'";
  EXPECT_THAT(run(R"(play ur --seed 1 --save "my game.toml")").out, HasSubstr(advice));
  EXPECT_THAT(run(R"(play "my game.toml")").err, HasSubstr(advice));
}

TEST(Play, DrawsUrsRosettesAndTheMoversTrack) {
  EXPECT_THAT(run(R"(play ur --agent human human --moves "4 a1 1 d1 2" --seed 1)").out,
              HasSubstr(" 3  * < . < . < .   #   #   * < .\n"
                        "    v                           ^\n"
                        " 2  . > . > . > * > . > . > . > .\n"
                        "\n"
                        " 1  X*  .   .   X   #   #   *   .\n"
                        "    a   b   c   d   e   f   g   h\n"
                        "white (seat 0): X; black (seat 1): O\n"
                        "* rosettes; # not part of the board\n"
                        "The arrows are black's path, from d3 to g3\n"));
}

TEST(Play, AsksWhichOfTwoMovesIsMeant) {
  EXPECT_THAT(run("play xiangqi --agent human human --seed 1", registry(), "Ce2\n").out,
              HasSubstr("'Ce2' is ambiguous: it could be b2e2 or h2e2"));
}

TEST(Play, EndsWithTheResult) {
  const std::string typed = "e6\nf4\ne3\nf6\ng5\nd6\ne7\nf5\nc5\n";
  EXPECT_THAT(run("play othello --agent human human --seed 1", registry(), typed).out,
              testing::EndsWith("Game over: seat 0 wins (more discs)\n"));
}

TEST(Play, PeopleTakeAnySeats) {
  EXPECT_EQ(played("chinese-checkers:players=4 --agent greedy random human greedy --seed 1",
                   "")["to_move"],
            2);
  EXPECT_EQ(played("othello --agent greedy --seed 1", "")["moves"].size(), 0);
  for (const GameKind& kind : registry().games()) {
    const json start = played(kind.name + " --agent human random --hint random --seed 1", "");
    const json next = played(kind.name + " --agent human random --hint random --seed 1",
                             start["legal"][0].get<std::string>() + '\n');
    EXPECT_EQ(next["moves"][start["moves"].size()], start["legal"][0]) << kind.name;
  }
}

TEST(Play, UndoTakesBackTheReplyAndKeepsTheLuck) {
  EXPECT_EQ(played("othello --agent human greedy --seed 1", "undo\nf5\nundo\n")["moves"].size(), 0);
  const std::string game = "tab --agent human greedy --seed 3";
  const std::string move = played(game, "")["legal"][0].get<std::string>() + '\n';
  EXPECT_EQ(played(game, move + "undo\n" + move), played(game, move));
}

TEST(Play, ASavedGameGoesOnWithoutItsRuleFile) {
  const ScratchFolder folder;
  std::filesystem::copy(source_path("experiments/rules/lakes.toml"), "pond.toml");
  const std::string game = "pond.toml --agent human:name=\\Ada random --seed 1";
  const json unbroken = played(game, "a3-a4\nb2-b3\n");
  played(game, "a3-a4\nsave pond.toml\nsave my game.toml\nquit\n");
  EXPECT_EQ(load("pond.toml").spec, "pond");
  std::filesystem::remove("pond.toml");
  EXPECT_EQ(played("--continue \"my game.toml\"", "b2-b3\n"), unbroken);
  played("tab --seed 1", "save \"my game.toml\"\n");
  EXPECT_EQ(played("--continue \"my game.toml\"", ""), unbroken);
  EXPECT_EQ(run("play othello --save \"my game.toml\"").status, 2);
}

TEST(Play, VersionOneStillOpensButStartsNoProgram) {
  const ScratchFolder folder;
  std::string text = bytes_of(source_path("tests/data/game-v1.toml"));
  write_bytes("old.toml", text);
  EXPECT_EQ(played("--continue old.toml", "")["position"],
            run_json("show othello --moves \"f5 d6 c3 d3\"")["position"]);
  write_bytes("old.toml", text.replace(text.find("greedy"), 6, "ugi:cmd=touch started"));
  EXPECT_THAT(run("play --continue old.toml").err, HasSubstr("starts no program"));
  EXPECT_FALSE(std::filesystem::exists("started"));
}

TEST(Play, AResignationLosesToAllOtherSeats) {
  const json two = played("othello --agent human human --seed 1", "f5\nresign\nd6\n");
  EXPECT_EQ(two["moves"], json({"f5"}));
  EXPECT_EQ(two["over"], true);
  EXPECT_EQ(two["to_move"], nullptr);
  EXPECT_EQ(two["legal"], json::array());
  EXPECT_EQ(two["winners"], json::array({0}));
  EXPECT_EQ(two["reason"], "resignation");
  EXPECT_EQ(two["resigned"], 1);
  EXPECT_EQ(played("chinese-checkers:players=3 --agent random human random --seed 1",
                   "resign")["winners"],
            json({0, 2}));
  EXPECT_EQ(played("othello --seed 1", "resig\nresign not yet\n")["resigned"], nullptr);
}

TEST(Play, AResignedGameStaysResigned) {
  const ScratchFolder folder;
  const json resigned = played("tab --agent human random --save game.toml --seed 3", "resign\n");
  for (int visit = 0; visit < 2; ++visit) {
    EXPECT_EQ(played("--continue game.toml", "undo\ni1-i2\n"), resigned);
  }
  const std::string engine = "--agent " + mock("resign", ",depth=1") + " human";
  EXPECT_EQ(played("othello --save engine.toml --seed 1 " + engine, "")["winners"], json({1}));
  EXPECT_EQ(played("--continue engine.toml --agent human human", "f5\n")["resigned"], 0);
}

TEST(Play, VersionTwoOpensUnlessTheWrongSeatResigned) {
  const ScratchFolder folder;
  const std::string text = bytes_of(source_path("tests/data/game-v2.toml"));
  write_bytes("game.toml", text);
  EXPECT_THAT(run("play --continue game.toml").out,
              testing::EndsWith("Seat 1 (Ada) resigns\nGame over: seat 0 wins (resignation)\n"));
  for (const char* seat : {"0", "5", "-1", "4294967297", "'me'"}) {
    const std::string wrong = text.substr(0, text.rfind('1')) + seat;
    write_bytes("game.toml", wrong);
    EXPECT_THAT(run("play --continue game.toml").err, HasSubstr("resigned")) << seat;
    EXPECT_EQ(bytes_of("game.toml"), wrong);
  }
}

/// Returns the plies of a dialogue, with the seat that it names for each.
std::vector<std::pair<int, std::string>> announced_plies(std::string_view dialogue) {
  std::vector<std::pair<int, std::string>> plies;
  for (const std::string_view line : split(dialogue.substr(0, dialogue.find("\n\n")), '\n')) {
    const std::vector<std::string_view> words = split_words(line);
    for (std::size_t index = 4; words[0] == "Seat" && words[3] != "is" && index < words.size();
         ++index) {
      if (words[index] != "and" && words[index] != "plays" && words[index] != "must") {
        plies.emplace_back(words[1][0] - '0', split(words[index], ',')[0]);
      }
    }
  }
  return plies;
}

TEST(Play, SaysWhoThrewWhat) {
  for (const char* spec : {"tab:columns=7", "tab:columns=7,pool=true", "ur"}) {
    const Reply reply = run(fmt::format("play {} --agent random random --seed 2 --json", spec));
    const LoadedGame game = load(spec);
    Line line(*game.rules);
    std::vector<std::pair<int, std::string>> expected;
    for (const json result = json::parse(reply.out); const json& move : result["moves"]) {
      // The position names the side whose turn it is, also while it throws.
      const std::string side(split_words(game.rules->position_text(line.state()))[1]);
      expected.emplace_back(side == "X" || side == "0" ? 0 : 1, move.get<std::string>());
      line.play_text(expected.back().second);
    }
    EXPECT_EQ(announced_plies(reply.err), expected) << spec;
  }
  EXPECT_THAT(run(R"(play tab:pool=true --agent human human --moves "2 pass 1 6 3" --seed 1)").out,
              HasSubstr("O moves, with 1, 3, 6 in hand\nLast move: pass, by seat 0\n1 legal move"));
  EXPECT_THAT(run("play entropy --seed 1").out, HasSubstr("Chance gives "));
}

/// Plays with --json, with the dialogue on a terminal and the result in out.txt.
class PlayAtATerminal : public testing::Test {
 protected:
  void start(std::string_view game) {
    program.emplace(fmt::format("play {0} --agent human human --seed 1 --json <{1} 2>{1}", game,
                                terminal.path()),
                    "export TERM=xterm LC_ALL=C EDITRC=/dev/null;");
  }

  void type_at_prompt(int seat, std::string_view keys) {
    ASSERT_TRUE(terminal.shows(fmt::format("Seat {}> ", seat)));
    terminal.type(keys);
  }

  json result() {
    EXPECT_EQ(program->wait(), 0);
    EXPECT_TRUE(terminal.is_in_cooked_mode());
    return json::parse(bytes_of("out.txt"));
  }

  ScratchFolder folder;
  PseudoTerminal terminal;
  std::optional<Program> program;
};

TEST_F(PlayAtATerminal, ArrowKeysEditAndRecallLines) {
  start("othello");
  type_at_prompt(0, "5\033[Df\r");
  type_at_prompt(1, "undo\r");
  type_at_prompt(0, "\033[A\033[A\r");
  type_at_prompt(1, "\004");
  EXPECT_EQ(result()["moves"], json({"f5"}));
}

TEST_F(PlayAtATerminal, TabCompletesMovesAndCommands) {
  start("othello");
  type_at_prompt(0, "F\t\r");
  type_at_prompt(1, "f\t");
  EXPECT_TRUE(terminal.shows("f4 f6"));
  type_at_prompt(1, "6\r");
  type_at_prompt(0, "r\t\r");
  const json game = result();
  EXPECT_EQ(game["moves"], json({"f5", "f6"}));
  EXPECT_EQ(game["resigned"], 0);
}

TEST_F(PlayAtATerminal, EditsChineseNotationByTheCharacterInAnyLocale) {
  start("xiangqi");
  type_at_prompt(0, "炮二进五\033[D\177平\r");
  type_at_prompt(1, "quit\r");
  EXPECT_EQ(result()["moves"], json({"h2e2"}));
}

TEST_F(PlayAtATerminal, CtrlCRestoresTheTerminalAndSaysHowToContinue) {
  start("othello --moves f5");
  type_at_prompt(1, "d\003");
  EXPECT_TRUE(terminal.shows("--seed 1 --moves \"f5\""));
  EXPECT_EQ(program->wait(), 130);
  EXPECT_TRUE(terminal.is_in_cooked_mode());
}

TEST_F(PlayAtATerminal, ASignalRestoresTheTerminal) {
  start("othello");
  ASSERT_TRUE(terminal.shows("Seat 0> "));
  EXPECT_FALSE(terminal.is_in_cooked_mode());
  program->signal(SIGTERM);
  EXPECT_EQ(program->wait(), 130);
  EXPECT_TRUE(terminal.is_in_cooked_mode());
}

TEST_F(PlayAtATerminal, PipedInputIsNotEdited) {
  write_bytes("in.txt", "f\t\nd3\n");
  program.emplace("play othello --agent human human --seed 1 --json <in.txt 2>" + terminal.path());
  EXPECT_EQ(result()["moves"], json({"d3"}));
}

}  // namespace
}  // namespace ludolab::test
