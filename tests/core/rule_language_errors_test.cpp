#include <filesystem>
#include <map>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ludolab/core/board/directions.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/random.hpp"
#include "ludolab/util/text.hpp"

#include "support/files.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

composed::Rules read_language(const std::string& text, const std::string& settings = "") {
  const Spec spec = Spec::parse("game" + settings);
  return std::get<composed::Rules>(read_rule_file(text, {"mine", {}, spec.settings}));
}

/// The text of a built-in game's rule file, or of the sampler.
std::string language_sample(const std::string& game) {
  return bytes_of(
      source_path(game == "sampler" ? "tests/data/rules-v2.toml" : "rules/" + game + ".toml"));
}

std::vector<std::string> language_samples() {
  std::vector<std::string> texts = {language_sample("sampler")};
  for (const auto& entry : std::filesystem::directory_iterator(source_path("rules"))) {
    if (entry.path().extension() == ".toml") {
      texts.push_back(bytes_of(entry.path()));
    }
  }
  std::ranges::sort(texts);
  return texts;
}

/// A small game, with `tables` at its end.
std::string placing_game(std::string_view tables, std::string_view board = "size = 5") {
  return fmt::format("{}[board]\n{}\n[[move]]\nplace = 'empty'\n{}\n", rule_file_heading(2), board,
                     tables);
}

/// Writes a syntax tree with all its parentheses.
std::string tree_text(const composed::Expression& node) {
  using enum composed::Op;
  const std::map<composed::Op, std::string> signs = {
      {kOr, "or"},  {kAnd, "and"},    {kNot, "not"},    {kAny, "any"},       {kEqual, "="},
      {kLess, "<"}, {kElse, "else"},  {kUnion, "|"},    {kDifference, "\\"}, {kIntersection, "&"},
      {kAdd, "+"},  {kSubtract, "-"}, {kMultiply, "*"}, {kComplement, "~"},  {kTheir, "their"}};
  std::string text = node.op == kNumber ? std::to_string(node.number) : node.word;
  if (const auto word = std::ranges::find(composed::functions(), node.op, &composed::Function::op);
      word != composed::functions().end()) {
    text = word->name;
  } else if (signs.contains(node.op)) {
    text = signs.at(node.op);
  }
  std::vector<std::string> parts;
  std::ranges::transform(node.arguments, std::back_inserter(parts), tree_text);
  std::ranges::transform(node.points, std::back_inserter(parts), point_text);
  return parts.empty() ? text : fmt::format("{}({})", text, join(parts, " "));
}

TEST(RuleLanguageReader, ParsesFoldsAndFillsInDefaults) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"own | enemy - rim & dark else empty", "any(else(|(own \\(enemy &(rim dark))) empty))"},
      {"not own or enemy and ~empty", "or(not(any(own)) and(any(enemy) any(~(empty))))"},
      {"not score = 1", "not(=(score 1))"},
      {"score - 1 - moves * 2 < -idle", "<(-(-(score 1) *(moves 2)) -(0 idle))"},
      {"score = 7 / -2 + 7 % 4 + 1 / 0", "=(score 0)"},
      {"score = 1000000000 * 1000000000", "=(score 1000000000)"},
      {"1 < 2 and own or false", "any(own)"},
      {"own piece & A1, b1-C2", "any(&(&(own piece) (a1 b1 c1 b2 c2)))"},
      {"their(rank(2))", "any(their(rank(2 2)))"},
      {"connects(own, a1, rim)", "connects(own (a1) rim rim all)"},
      {"flanked(enemy, 2)", "any(flanked(enemy own 2 all))"},
      {"flanking(enemy, Forward  diagonal | east)",
       "any(flanking(enemy own 0 |(forward diagonal east)))"}};
  for (const auto& [text, tree] : cases) {
    const composed::Rules rules = read_language(placing_game("[[end]]\nwin = '" + text + "'"));
    EXPECT_EQ(tree_text(rules.endings.at(0).condition), tree) << text;
  }
}

TEST(RuleLanguageReader, ReadsEveryKindOfKey) {
  const composed::Rules rules = read_language(language_sample("sampler"));
  EXPECT_EQ(rules.limit, 60);
  EXPECT_THAT(names_of(rules.kinds), testing::ElementsAre("king", "knight", "stone"));
  EXPECT_EQ(tree_text(rules.kinds[0].start.at(2)), "(a3)");
  EXPECT_THAT(rules.kinds[1].hand, testing::ElementsAre(1, 2, 3));
  EXPECT_EQ(rules.kinds[2].start.size(), 1);
  EXPECT_EQ(rules.tracks.at(0).by_seat.at(2).size(), 17);
  EXPECT_THAT(rules.throws,
              testing::ElementsAre(testing::FieldsAre(0, 4), testing::FieldsAre(1, 12),
                                   testing::FieldsAre(2, 9)));
  EXPECT_EQ(rules.throw_phases, 2);
  EXPECT_EQ(rules.moves.at(2).directions->op, composed::Op::kPhrase);
  EXPECT_TRUE(rules.moves.at(2).to.uses(composed::Op::kKind));
  EXPECT_EQ(rules.moves.at(4).priority, 1);
  EXPECT_EQ(read_language(language_sample("sampler"), ":strict=no").moves.at(4).priority, 0);
}

TEST(RuleLanguageReader, BuildsEveryShape) {
  const auto cells = [](const std::string& board) {
    const Grid grid = read_language(placing_game("", board)).board.grid;
    EXPECT_EQ(grid.cells_of(grid.points).count(), std::ssize(grid.points)) << board;
    return grid.points.size();
  };
  EXPECT_EQ(cells("size = [7, 6]"), 42);
  EXPECT_EQ(cells("shape = 'rhombus'\nsize = [19, 19]"), 361);
  EXPECT_EQ(cells("shape = 'hexagon'\nsize = 10"), 271);
  EXPECT_EQ(cells("shape = 'hexagon'\nsize = 1"), 1);
  EXPECT_EQ(cells("shape = 'triangle'\nsize = 19"), 190);
  EXPECT_EQ(cells("shape = 'hexagons'\ndiagram = '''\n . .\n. # .\n . .'''"), 6);
  const composed::Rules hex = read_language(language_sample("hex"));
  EXPECT_THAT(directions_in("forward", hex.board.grid, hex.headings[0]),
              testing::ElementsAre(Point{-1, 1}, Point{0, 1}));
}

TEST(RuleLanguageReader, FollowsTheLinesOfAGraph) {
  const composed::Rules rules = read_language(placing_game("[tracks]\npath = 'a1-c2 b2'", R"(
shape = "graph"
diagram = '''
  X-.-.
   \ /
    *
   / \
  .---O
''')"));
  std::vector<std::string> links;
  links.reserve(rules.board.links.size());
  for (const auto& [from, to, way] : rules.board.links) {
    links.push_back(
        fmt::format("{}{} {} {}", point_text(from), point_text(to), way.column, way.row));
  }
  EXPECT_THAT(links, testing::UnorderedElementsAre("a1c1 1 0", "c1a1 -1 0", "a2b2 1 0", "b2a2 -1 0",
                                                   "b2c2 1 0", "c2b2 -1 0", "a1c2 1 1",
                                                   "c2a1 -1 -1", "c1a2 -1 1", "a2c1 1 -1"));
  EXPECT_EQ(rules.board.drawing.front(), ".-.-.");
  EXPECT_EQ(rules.board.places.at(1), (Point{4, 4}));
  EXPECT_EQ(tree_text(rules.kinds[0].start.at(1)), "(c1)");
  EXPECT_EQ(rules.tracks[0].by_seat[0].size(), 3);
}

TEST(RuleLanguageReader, OnlyAGameThatFillsItsBoardHasNoLimit) {
  EXPECT_EQ(read_language(language_sample("hex")).limit, std::nullopt);
  EXPECT_EQ(read_language(language_sample("reversi")).limit, std::nullopt);
  EXPECT_EQ(read_language(language_sample("hex"), ":swap=true").limit, 1000);
  for (const char* tables : {"if = 'moves % 2 != seat'", "[[move]]\nplace = 'empty | enemy'",
                             "[[effect]]\ncapture = 'beside(to)'", "[throw]\nfaces = [1, 2]"}) {
    EXPECT_EQ(read_language(placing_game(tables)).limit, 1000) << tables;
  }
}

TEST(RuleLanguageReader, TheStandardTextKeepsTheParametersAndReadsBack) {
  for (const std::string& text : language_samples()) {
    const std::string written = read_language(text).text;
    EXPECT_THAT(written, testing::StartsWith("format = \"ludolab-rules\"\nversion = 2\nname = "));
    EXPECT_EQ(read_language(written).text, written);
  }
  const composed::Rules small = read_language(language_sample("hex"), ":SIZE=5,swap=yes");
  EXPECT_EQ(small.parameters.at(0).fallback(), "11");
  const composed::Rules again = read_language(small.text);
  EXPECT_EQ(again.text, small.text);
  EXPECT_EQ(again.board.grid.rows, 5);
  EXPECT_EQ(again.moves.size(), 2);
  EXPECT_EQ(read_language(read_language(placing_game("")).text).name, "mine");
  EXPECT_THAT([] { read_language(language_sample("hex"), ":sise=5"); },
              refuses("hex has no option 'sise'; did you mean 'size'?"));
  EXPECT_THAT([] { read_language(language_sample("hex"), ":size=20"); }, refuses("2 to 19"));
}

TEST(RuleLanguageReader, TakesFilesAsPeopleTypeThem) {
  for (const std::string& text : language_samples()) {
    const std::string written = read_language(text).text;
    EXPECT_EQ(read_language("\xef\xbb\xbf" + text).text, written);
    for (const char* line_end : {"\r\n", " \t\n"}) {
      const std::string typed = join(split(text, '\n'), line_end);
      EXPECT_EQ(read_language(typed).text, written);
    }
  }
  const composed::Rules rules = read_language(
      placing_game("piece = 'Piece'\nmark = 'Drop'\nif = '''\n  COUNT( Own )==2\n\tAND Seat<1'''",
                   "shape = 'Rhombus'\nsize = ['4', 3.0]"));
  EXPECT_EQ(tree_text(rules.moves.at(0).condition), "and(=(count(own) 2) <(seat 1))");
  EXPECT_EQ(rules.moves[0].mark, "drop");
  EXPECT_EQ(read_language(rules.text).board.grid, rules.board.grid);
}

TEST(RuleLanguageReader, TellsTheVersionsApart) {
  EXPECT_THAT([] { read_language(rule_file_heading(2) + "[[army]]\n"); },
              refuses("line 3: 'army' belongs to a race, which needs version = 1"));
  EXPECT_THAT([] { read_language(rule_file_heading(1) + "[[move]]\n"); },
              refuses("line 3: 'move' belongs to the rule language, which needs version = 2"));
  EXPECT_EQ(std::get<Variant>(read_rule_file(rule_file_heading(2) + "base = 'tab'", {}))
                .base.setting.value,
            "tab");
}

/// A change to a sample. The message must name the line on which `wrong` ends.
struct LanguageMistake {
  std::string game;
  std::string right;
  std::string wrong;
  std::string message;
};

void expect_refused(const std::vector<LanguageMistake>& mistakes) {
  for (const auto& [game, right, wrong, message] : mistakes) {
    std::string text = language_sample(game);
    const std::size_t place = text.find(right);
    ASSERT_NE(place, std::string::npos) << right;
    text.replace(place, right.size(), wrong);
    const auto line = 1 + std::ranges::count(text.substr(0, place + wrong.size()), '\n');
    EXPECT_THAT([&] { read_language(text); },
                testing::AllOf(refuses(fmt::format("line {}: ", line)), refuses(message)))
        << wrong;
  }
}

TEST(RuleLanguageErrors, InExpressions) {
  const std::string goal = "line(own, length)";
  expect_refused({
      {"gomoku", goal, "line(own, lenght)", "did you mean 'length'?"},
      {"gomoku", goal, "lines(own, 5)", "did you mean 'line'?"},
      {"gomoku", goal, "line(own, 5, forward diagnal)", "did you mean 'diagonal'?"},
      {"gomoku", goal, "line(own, length-1)", "put spaces round '-'"},
      {"gomoku", goal, "line(own)", "lacks an argument; write line(CELLS, N[, DIRECTIONS])"},
      {"gomoku", goal, "line(5, own)", "'5' gives a number, which 'line' does not take there"},
      {"gomoku", goal, "line(own, 5, all, 1)", "'line' has too many arguments"},
      {"gomoku", goal, "line(own, 5", "ends where ')' should follow"},
      {"gomoku", goal, "own enemy", "has 'enemy' where an operator should be"},
      {"gomoku", goal, "own && enemy", "has '&' where a value should be"},
      {"gomoku", goal, "score ≥ 1", "has '≥' where an operator should be"},
      {"gomoku", goal, "", "the value is empty; it takes a condition"},
      {"gomoku", goal, "count(own)", "takes a condition, and 'count(own)' gives a number"},
      {"gomoku", goal, "own > 3", "'>' takes a number, and 'own' gives cells"},
      {"gomoku", goal, "1 < score < 3", "'1 < score' gives a condition"},
      {"gomoku", goal, "score = 99999999999999999999", "is more than 1000000000"},
      {"gomoku", goal, "own & p1", "'p1' is off the board; the nearest cell is o1"},
      {"gomoku", goal, "line(own, 1000 * seat)", "can be 1000, and must stay within 999"},
      {"gomoku", goal, "edge(sideways diagonal)", "leaves no direction"},
      {"gomoku", goal, "nth(north, 1)", "'nth' takes the name of a track"},
      {"gomoku", goal, "throw = 1", "'throw' needs a table [throw]"},
      {"gomoku", goal, "holding(1)", "'holding' needs a table [seeds]"},
      {"gomoku", goal, "hand(stone) = 0", "the kind 'stone' has no 'hand'"},
      {"hex", "near-side, far-side)", "a1, b1, north)", "'north' is not a direction on this board"},
      {"morris", "step = \"all\"", "step = 'knight'", "on a graph directions follow lines"},
  });
}

TEST(RuleLanguageErrors, InWhenAValueIsKnown) {
  expect_refused({
      {"gomoku", "own, length", "own, count(own)", "'count(own)' depends on the position"},
      {"gomoku", "\"empty\"", "'beside(to)'", "'to' is known only after a move"},
      {"gomoku", "\"stuck\"", "'their(stuck)'", "and outside 'their'"},
      {"gomoku", "\"stuck\"", "'stuck or not own'", "an [[end]] of their own"},
      {"gomoku", "\"stuck\"", "'not repeated'", "an [[end]] of their own"},
      {"ur", "again = true", "again = 'captured > 0'", "the effect's 'if' says when"},
      {"english-draughts", "capture = true", "capture = 'enemy'", "'over' says what may be hopped"},
      {"gomoku", "\"stuck\"", "'stuck and to'", "'to' belongs to a move"},
      {"gomoku", "size = \"size\"", "size = '3 + seat'", "'size' may depend only on parameters"},
      {"hex", "moves = 1", "captured = 1", "'captured' is known only after a move"},
      {"reversi", "flanked(enemy)\"", "enemy\"\nif = 'repeated'",
       "only in the condition of an ending"},
      {"oware", "sow = \"side\"", "sow = 'harvest'", "'to', which 'harvest' uses, is known only"},
      {"breakthrough", "rank(1, 2)", "empty", "'empty' depends on the position"},
      {"ur", "distance = \"throw\"", "distance = 'score'", "'score' depends on the position"},
      {"sampler", "\"b1\"", "'row(throw)'", "'throw' depends on the throw"},
  });
}

TEST(RuleLanguageErrors, InBoardsNamesAndPieces) {
  expect_refused({
      {"hex", "\"rhombus\"", "'rombus'", "did you mean 'rhombus'?"},
      {"hex", "size = \"size\"", "size = 'size * 2'", "'size' takes 1 to 19, not 22"},
      {"hex", "default = 11", "default = 1", "2 to 19"},
      {"hex", "default = false", "default = false, max = 1", "has no 'min' or 'max'"},
      {"hex", "near-side =", "rim =", "'rim' can't name a region: it is a word of the language"},
      {"hex", "near-side =", "north =", "it is a direction"},
      {"hex", "near-side =", "p1 =", "it looks like a cell"},
      {"hex", "near-side =", "size =", "it names a parameter already"},
      {"hex", "\"row(1)\", ", "", "one for each of the 2 seats; this list has 1"},
      {"yavalath", "size = \"size\"", "size = [3, 4]", "is one number"},
      {"morris", "|   |   .---.---.", "|   |   .-- .---.", "the '-' at character 10 does not join"},
      {"morris", ".---.---.       .", ".---.---.   #   .", "a graph has spaces"},
      {"oware", "a1-f1 f2-a2 a1", "a1-f2", "'a1-f2' is not a straight, unbroken run"},
      {"oware", "a1-f1 f2-a2 a1", "a1-f1 c1", "the track has c1 twice"},
      {"oware", "a1-f1 f2-a2 a1", "a1-f1 a1 a2", "the track has a1 twice"},
      {"oware", "[seeds]", "[seed]", "did you mean 'seeds'?"},
      {"ur", "d1-a1", "d1-g1", "is not a straight, unbroken run"},
      {"ur", "faces = [0, 1]", "faces = [0, 1, 7, 30]", "more than 24 different sums"},
      {"ur", "faces = [0, 1]", "faces = 6", "'faces' lists the numbers on a die"},
      {"ur", "dice = 4", "weights = [999, 999]\ndice = 4", "use fewer dice or smaller weights"},
      {"amazons", "\"a\"", "'X'", "the letter X is taken by 'amazon'"},
      {"amazons", "\"XO\"", "'XX'", "the letter X is taken by another seat"},
      {"amazons", "\"XO\"", "'X1'", "is not 2 letters"},
      {"amazons", "neutral = true", "neutral = true\nhand = 3", "a neutral piece has no 'hand'"},
      {"amazons", "\"XO\"", "'XO'\ncaptured = 'owner'", "only if its kind has a 'hand'"},
      {"sampler", "\"east\"", "'est'", "did you mean 'east'?"},
      {"sampler", "\"play\"]", "'Setup']", "two phases are called 'setup'"},
      {"sampler", "\"rank(-1) - corners\"", "'their(goal)'", "can't use itself: goal uses goal"},
  });
}

TEST(RuleLanguageErrors, InMovesEffectsAndEndings) {
  expect_refused({
      {"gomoku", "\"empty\"", "'empty and rim'", "on cells, write '&'"},
      {"gomoku", "\"empty\"", "empty", "between straight quotes"},
      {"gomoku", "\"empty\"", "'empty'\nseats = 3", "goes above the first table"},
      {"amazons", "\"all\"", "'down'", "the choices are all"},
      {"hex", "pass = \"swap\"", "pass = true", "the word that names the move"},
      {"gomoku", "place =", "placed =", "did you mean 'place'?"},
      {"gomoku", "[[move]]", "[move]", "in double brackets"},
      {"gomoku", "\"empty\"", "'empty'\nstep = 'all'", "either 'place' or 'step', not both"},
      {"gomoku", "\"empty\"", "'empty'\nto = 'rim'", "'to' goes with step, slide, leap or hop"},
      {"gomoku", "\"empty\"", "['a1', 'b1']", "takes one expression, not a list"},
      {"gomoku", "\"empty\"", "'empty'\nmark = 'a=b'", "is not a word of up to 20"},
      {"gomoku", "place = \"empty\"", "sow = 'board'", "'sow' needs a table [seeds]"},
      {"gomoku", "\"stuck\"", "'stuck'\nif = 'own'", "'if' goes with most or fewest"},
      {"hex", "pass = \"swap\"", "pass = 'pass'", "'pass' is the forced pass"},
      {"hex", "pass = \"swap\"", "pass = 'xd4'", "could be taken for a cell"},
      {"hex", "pass = \"swap\"", "pass = 3", "could be taken for a cell"},
      {"hex", "{ capture = \"enemy\" }", "{ if = 'own' }", "the effect does nothing"},
      {"amazons", "\"all\"", "'all'\neffect = [{ choose = 'own' }]", "at most one 'choose'"},
      {"amazons", "slide = \"all\"", "hop = 'all'\ncapture = true", "a hop that captures can't"},
      {"morris", "leap = \"any\"", "leap = 2", "the only leap on a graph"},
      {"morris", "priority = 1", "priority = 1\ncompulsory = true", "not both"},
      {"oware", "along = \"ring\"", "along = 'east'", "takes the name of a track"},
      {"lines-of-action", "count =", "distance = 2\ncount =", "either 'distance' or 'count'"},
      {"english-draughts", "piece = \"king\"", "piece = 'kign'", "did you mean 'king'?"},
      {"english-draughts", "capture = true", "longest = true", "'longest' needs capture"},
      {"english-draughts", "chain = true", "chain = 'optinal'", "did you mean 'optional'?"},
      {"amazons", "put =", "promote =", "a promoted piece keeps its owner"},
      {"sampler", "phase = \"play\"", "phase = 'ply'",
       "there is no phase 'ply'; did you mean 'play'?"},
  });
}

std::string repeated_text(std::string_view pattern, int times) {
  std::string text;
  for (int index = 0; index < times; ++index) {
    text += fmt::format(fmt::runtime(pattern), index, index + 1);
  }
  return text;
}

TEST(RuleLanguageErrors, BeyondTheLimits) {
  const std::string doubling = "[regions]\nstep-0 = 'own'\n";
  const std::string_view twice = "step-{1} = 'step-{0} | beside(step-{0})'\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"if = '" + std::string(30'000, '(') + "'", "nested more than 32 deep"},
      {"if = '" + repeated_text("not ", 10'000) + "'", "nested more than 32 deep"},
      {"if = '" + repeated_text("own | ", 10'000) + "own'", "more than 1000 words"},
      {doubling + repeated_text(twice, 60), "more than 1000 words"},
      {doubling + repeated_text(twice, 7) + repeated_text("[[end]]\nwin = 'step-7'\n", 20),
       "the file's expressions have more than 10000 words"},
      {"[regions]\n" + repeated_text("step-{} = 'step-{}'\n", 2000), "more than 64 names"},
      {"[regions]\none = 'two'\ntwo = 'one'", "one uses two uses one"},
      {repeated_text("[[move]]\nstep = 'all'\n", 28), "at most 28 [[move]]"},
      {repeated_text("[[effect]]\nscore = 1\n", 33), "at most 32 [[effect]]"},
      {repeated_text("[pieces.kind-{}]\n", 8), "at most 7 kinds"},
      {"if = '1 > 2'", "needs a [[move]] whose 'if' can hold"}};
  for (const auto& [tables, message] : cases) {
    const std::string text = placing_game(tables);
    EXPECT_THAT([&] { read_language(text); }, refuses(message));
  }
  EXPECT_THAT([] { read_language(placing_game("", "diagram = '" + std::string(20, '.') + "'")); },
              refuses("line 4: the board has 20 columns and 1 row"));
  EXPECT_THAT([] { read_language(placing_game("[seeds]\neach = 1", "size = 6")); },
              refuses("at most 32 cells"));
}

TEST(RuleLanguageErrors, ADamagedFileIsRefusedOrReadsBack) {
  const std::vector<std::string> samples = language_samples();
  Random random(1);
  const auto random_word = [&](const std::string& text) {
    const std::vector<std::string_view> words = split_words(text);
    return words[random.below(words.size())];
  };
  for (int round = 0; round < 1000; ++round) {
    std::string text = samples[random.below(samples.size())];
    const std::string_view word = random_word(text);
    text.replace(word.data() - text.data(), word.size(),
                 random_word(samples[random.below(samples.size())]));
    std::string written;
    try {
      written = read_language(text).text;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(),
                  testing::AnyOf(testing::StartsWith("line "), testing::StartsWith("it ")));
      continue;
    }
    EXPECT_EQ(read_language(written).text, written) << text;
  }
}

}  // namespace
}  // namespace ludolab::test
