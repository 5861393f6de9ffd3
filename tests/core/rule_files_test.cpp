#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/designs.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

using testing::HasSubstr;

std::string example_rules(std::string_view name) {
  return source_path(fmt::format("experiments/rules/{}.toml", name)).string();
}

void expect_same_play(const LoadedGame& one, const LoadedGame& other) {
  for (const AnyState& state : random_states(one, 1, 120)) {
    const std::string position = one.rules->position_text(state);
    const AnyState twin = other.rules->parse_position(position);
    ASSERT_EQ(legal_texts(other, twin), legal_texts(one, state)) << position;
    ASSERT_EQ(other.rules->diagram(twin), one.rules->diagram(state));
    ASSERT_EQ(other.rules->outcome(twin).winners, one.rules->outcome(state).winners);
  }
}

TEST(RuleFiles, TheExamplesAreTheBuiltInRaces) {
  int races = 0;
  for (const GameKind& kind : registry().games()) {
    if (const LoadedGame built_in = load(kind.name); built_in.race_rules) {
      ++races;
      const LoadedGame composed = load(example_rules(kind.name));
      EXPECT_EQ(composed.full_spec, run("rules --toml " + kind.name).out);
      EXPECT_EQ(composed.rules->perft(composed.rules->start(), 3, LastPly::kCounted),
                built_in.rules->perft(built_in.rules->start(), 3, LastPly::kCounted));
    }
  }
  EXPECT_EQ(races, 8);
}

TEST(RuleFiles, EveryVariantCanBeWrittenAndPlaysTheSame) {
  for (const std::string& spec : variants()) {
    SCOPED_TRACE(spec);
    expect_same_play(load(spec), load(run(fmt::format("rules \"{}\" --toml", spec)).out));
  }
}

TEST(RuleFiles, StoredRulesAreTheRulesThatWereRead) {
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    const LoadedGame game = random_design(seed);
    const LoadedGame again = load(game.full_spec);
    ASSERT_EQ(again.full_spec, game.full_spec);
    expect_same_play(game, again);
  }
}

TEST(RuleFiles, VersionOneStillOpens) {
  // The soldier on b2 must jump c3; the rider has a knight's moves, round the hole on d2.
  const std::string path = source_path("tests/data/rules-v1.toml").string();
  EXPECT_THAT(legal_at(path, "r4/5/2s2/1S2/4R 0 1"), testing::ElementsAre("b2-d4"));
  EXPECT_THAT(legal_at(path + ":compulsory=false", "r4/5/2s2/1S2/4R 0 1"),
              testing::ElementsAre("b2-a2", "b2-b1", "b2-b3", "b2-c2", "b2-d4", "e1-c2", "e1-d3"));
}

TEST(RuleFiles, OneWithABaseIsThatVariant) {
  EXPECT_EQ(load(example_rules("short-tab")).spec, "tab:columns=7,pool=true");
  EXPECT_EQ(load(example_rules("short-tab") + ":columns=11").spec, "tab:columns=11,pool=true");
}

TEST(RuleFiles, ArePrintedInEnglishWithADiagram) {
  std::string text = run(fmt::format("rules \"{}\"", example_rules("cavalry"))).out;
  EXPECT_THAT(text, HasSubstr(" 2  + S S S S +"));
  text = fmt::to_string(fmt::join(split_words(text), " "));
  for (const char* words :
       {"6 columns and 9 rows", "like a chess knight", "adjacent piece of another seat",
        "must make one", "move number 25", "to be dropped on a1-f1"}) {
    EXPECT_THAT(text, HasSubstr(words));
  }
}

TEST(RuleFiles, AMistakeGetsItsFileLineAndCause) {
  struct Case {
    std::string game;
    std::string right;
    std::string wrong;
    std::string message;
  };
  const std::vector<Case> cases = {
      {"lakes", "version = 1", "version = 3", "it has version 3"},
      {"lakes", "summary", "sumary", "line 3: 'sumary' is not a key here; did you mean 'summary'?"},
      {"lakes", "summary", "name = 'halma'\nsummary", "line 3: 'halma' is a built-in game"},
      {"lakes", "\"blue\"]", "\"bleu\"]",
       "line 4: 'bleu' is not a value for a colour; did you mean 'blue'?"},
      {"lakes", "\"blue\"]", R"("blue", "green"])", "line 4: seat 2 has no [[army]]"},
      {"lakes", ". # # . . . . . B", ". # # . . . . B", "line 10: this row has 8 symbols"},
      {"lakes", "A A . .", "A A * .", "line 15: a diagram has spaces"},
      {"lakes", "A A . .", "A A Z .", "line 7: the diagram has the letter Z"},
      {"lakes", "steps = \"all\"", "steps = \"diagnal\"",
       "line 20: 'diagnal' is not a direction on this board; did you mean 'diagonal'?"},
      {"lakes", "steps = \"all\"", "", "line 19: [pieces.man] lacks 'steps'"},
      {"lakes", "jumps = \"all\"", "jumps = \"knight\"", "line 21: a jump runs along a line"},
      {"lakes", "symmetric", "symetric",
       "line 22: 'symetric' is not a value for jump; did you mean 'symmetric'?"},
      {"lakes", "limit = 100", "limit = 0", "line 26: '0' is not a value for limit"},
      {"lakes", "limit = 100", "handicap = 1", "line 26: a handicap needs"},
      {"lakes", "limit = 100", "limit = ", "line 26: "},
      {"lakes", "\"opposite\"", "\"oposite\"",
       "line 31: 'oposite' is not a cell, such as a1; did you mean 'opposite'?"},
      {"lakes", "\"opposite\"", "\"b7\"", "line 31: 'b7' is a hole"},
      {"lakes", "\"opposite\"", "\"j9\"", "line 31: 'j9' is off the board; the nearest cell is i9"},
      {"lakes", "\"opposite\"", "\"a1-c3\"", "line 31: the target of army A overlaps"},
      {"lakes", ". . . . . . . . .", "# # # # # # # # #",
       "line 12: each row of the diagram needs a cell"},
      {"lakes", "steps = \"all\"\njumps = \"all\"", "steps = \"north\"\njumps = \"north\"",
       "line 31: the man of army A on a1 can never reach its target"},
      {"honeycomb", "   B B . . . .", "  B B . . . .",
       "line 10: hexagons stand two characters apart"},
      {"cavalry", "b8-e8", "b2-e8", "line 43: the camps of armies S and s overlap on b2"},
      {"cavalry", "a8-f9", "a8-c8",
       "line 29: seat 0 can never win: that takes 6 pieces in its targets, and at most 5"},
      {"cavalry", "piece = \"rider\"", "piece = \"ryder\"",
       "line 34: there is no piece 'ryder'; did you mean 'rider'?"},
      {"cavalry", "drops = 2", "drops = 3", "line 36: seat 0 drops 3 pieces and seat 1 drops 2"},
      {"cavalry", "[6, 9]", "[20, 20]", "line 7: the board is 20 cells wide and spans 400"},
      {"salta", "target = \"b8\"", "target = \"a8\"",
       "the man of army A on a1 can never reach its target"},
      {"short-tab", "\"tab\"", "\"tabb\"", "line 3: there is no game 'tabb'; did you mean 'tab'?"},
      {"short-tab", "columns", "colums",
       "line 6: tab has no option 'colums'; did you mean 'columns'?"},
      {"short-tab", "= 7", "= 70", "line 6: tab: '70' is not a value for columns"}};
  const ScratchFolder folder;
  for (const auto& [game, right, wrong, message] : cases) {
    std::string text = bytes_of(example_rules(game));
    write_bytes("mine.toml", text.replace(text.find(right), right.size(), wrong));
    EXPECT_THAT([] { load("mine.toml"); },
                testing::AllOf(refuses("rule file 'mine.toml': "), refuses(message)))
        << wrong;
  }
  EXPECT_THAT([] { load(example_rules("lakes") + ":jumpp=free"); }, refuses("did you mean 'jump'"));
}

TEST(RuleFiles, DamagedOnesAreRefusedOrPlayable) {
  Random random(1);
  int played = 0;
  for (int trial = 0; trial < 600; ++trial) {
    std::string text =
        bytes_of(example_rules(std::array{"lakes", "honeycomb", "cavalry"}[trial % 3]));
    const std::string insert(random.below(3), text[random.below(text.size())]);
    text.replace(40 + random.below(text.size() - 40), random.below(3), insert);
    try {
      const LoadedGame game = load(text);
      ASSERT_EQ(game.rules->to_move(random_states(game, trial, 10'000).back()), kNobody) << text;
      ++played;
    } catch (const InputError&) {
    }
  }
  EXPECT_THAT(played, testing::AllOf(testing::Gt(30), testing::Lt(500)));
}

TEST(RuleFiles, AgentsFillTargetsOfAnyShape) {
  const ScratchFolder folder;
  for (const auto& [camp, target] :
       {std::pair("c1-d1", "a7 g7"), {"a1-g1", "a7-g7"}, {"b1-d2", "a6-a7 d6-d7 g6-g7"}}) {
    write_bytes("odd.toml", fmt::format("format = 'ludolab-rules'\nversion = 1\nboard.size = "
                                        "7\npieces.man = {{steps = 'all', jumps = 'all'}}\n"
                                        "rules.limit = 60\narmy = [{{seat = 0, camp = '{}', target "
                                        "= '{}'}}, {{seat = 1, camp = 'a4', target = 'g4'}}]",
                                        camp, target));
    const LoadedGame game = load("odd.toml");
    Line line(*game.rules);
    while (line.to_move() == 0) {
      line.play(ask(game, "auto:nodes=300", line).move);
      // The other seat shuffles far from its target.
      const std::vector<std::string> replies = legal_texts(game, line.state());
      if (!replies.empty()) {
        line.play_text(*std::ranges::min_element(replies, {}, [](const std::string& move) {
          return std::abs(move[4] - '4') + move[3];
        }));
      }
    }
    EXPECT_TRUE(line.outcome().won_by(0)) << game.rules->diagram(line.state());
  }
}

TEST(RuleFiles, AreNeverWrittenOver) {
  const ScratchFolder folder;
  std::filesystem::copy(example_rules("lakes"), "pond.toml");
  EXPECT_EQ(run("selfplay pond.toml:deadline=2 --agent greedy --games 2 --seed 1").status, 0);
  for (const char* command : {"show pond.toml --svg", "report --out", "tune pond.toml --out",
                              "train pond.toml --out", "book pond.toml --out", "play tab --save"}) {
    EXPECT_EQ(run(fmt::format("{} pond.toml", command)).status, 2) << command;
  }
  EXPECT_EQ(bytes_of("pond.toml"), bytes_of(example_rules("lakes")));
}

TEST(RuleFiles, TheLogOutlivesThem) {
  const ScratchFolder folder;
  const std::string text = bytes_of(example_rules("lakes"));
  write_bytes("pond.toml", text);
  run_json("selfplay pond.toml:jump=free --agent greedy --games 40 --explore 0.1 --seed 1");
  EXPECT_GT(run_json("tune pond.toml:jump=free --out w.toml --test-games 0")["positions"], 500);
  run_json(
      "tournament pond.toml --agent greedy:weights=w.toml random --games 2 --seed 1 --db other.db");
  EXPECT_THAT(run("tune pond.toml --out w.toml").err, HasSubstr("with its present rules"));

  std::filesystem::remove("pond.toml");
  EXPECT_EQ(run_json("resume --games 44")["games"], 44);
  EXPECT_THAT(run_json("runs")["runs"][0]["game_spec"].get<std::string>(),
              HasSubstr("jump = \"free\""));
  EXPECT_EQ(exported().back()["game"], "pond:jump=free");
  EXPECT_EQ(run("export --format positions").status, 0);
  EXPECT_EQ(run("report --out r.html").status, 0);
}

}  // namespace
}  // namespace ludolab::test
