#include "support/random_rules.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "ludolab/core/rules/language/rules.hpp"
#include "ludolab/util/error.hpp"

#include "support/games.hpp"

namespace ludolab::test {
namespace {

using Choices = std::vector<std::string>;

/// A context-free grammar. In a pattern, `{name}` stands for one of that symbol's choices, and
/// `{name?N}` for one of them in one case out of N, and otherwise for nothing.
class Grammar {
 public:
  explicit Grammar(Random& random) : random_(&random) {}

  /// A symbol's first choice ends a deep recursion, so it must not lead back to the symbol.
  void add(const std::string& symbol, const Choices& choices) {
    std::ranges::copy(choices, std::back_inserter(symbols_[symbol]));
  }

  [[nodiscard]] std::string expand(std::string_view pattern, int depth = 0) const {
    const std::size_t open = pattern.find('{');
    if (open == std::string_view::npos) {
      return std::string(pattern);
    }
    const std::size_t close = pattern.find('}', open);
    const std::string head = pick(std::string(pattern.substr(open + 1, close - open - 1)), depth);
    return std::string(pattern.substr(0, open)) + head + expand(pattern.substr(close + 1), depth);
  }

 private:
  [[nodiscard]] std::string pick(const std::string& symbol, int depth) const {
    constexpr int kDeepest = 7;
    if (const std::size_t odds = symbol.find('?'); odds != std::string::npos) {
      const std::string name = symbol.substr(0, odds);
      const bool appears = random_->below(std::stoi(symbol.substr(odds + 1))) == 0;
      return appears && symbols_.contains(name) ? pick(name, depth) : "";
    }
    const Choices& choices = symbols_.at(symbol);
    return expand(choices[depth > kDeepest ? 0 : random_->below(choices.size())], depth + 1);
  }

  Random* random_;
  std::map<std::string, Choices> symbols_;
};

/// Writes the table `[board]`.
class BoardWriter {
 public:
  BoardWriter(Random& random, bool for_seeds) : random_(random) {
    // The larger sides need bitboards of 128, 256 and 512 bits.
    constexpr std::array kSides = {3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6, 6, 8, 9, 12, 17};
    const int side = for_seeds ? 3 : kSides[random.below(kSides.size())];
    columns_ = side + static_cast<int>(random.below(3));
    rows_ = side + static_cast<int>(random.below(for_seeds ? 2 : 3));
  }

  std::string table() {
    switch (random_.below(12)) {
      case 0:
        return fmt::format("shape = 'rhombus'\nsize = [{}, {}]\n", columns_, rows_);
      case 1:
        return fmt::format("shape = 'hexagon'\nsize = {}\n", rows_ / 2 + 1);
      case 2:
        return fmt::format("shape = 'triangle'\nsize = {}\n", columns_);
      case 3:
        return "shape = 'hexagons'\n" + diagram(cells(true));
      case 4:
      case 5:
        return "shape = 'graph'\n" + diagram(graph());
      case 6:
      case 7:
        return diagram(cells(false));
      case 8:
        return fmt::format("size = {}\n", columns_);
      default:
        return fmt::format("size = [{}, {}]\n", columns_, rows_);
    }
  }

 private:
  using Lines = std::vector<std::string>;

  static std::string diagram(const Lines& lines) {
    return fmt::format("diagram = '''\n{}\n'''\n", fmt::join(lines, "\n"));
  }

  Lines cells(bool hexagonal) {
    Lines lines;
    for (int row = 0; row < rows_; ++row) {
      const int indent = rows_ > 8 ? rows_ - row : row % 2;
      std::string& line = lines.emplace_back(hexagonal ? indent : 0, ' ');
      const int kept = static_cast<int>(random_.below(columns_));
      for (int column = 0; column < columns_; ++column) {
        line += column != kept && random_.below(7) == 0 ? "# " : ". ";
      }
    }
    return lines;
  }

  /// Lines pass through the gaps of a lattice of points, and cross there and between the points.
  Lines graph() {
    Lines lines(2 * rows_ - 1, std::string(2 * columns_ - 1, ' '));
    std::vector<Point> points;
    for (const Point point : Grid::rectangle(columns_, rows_).points) {
      if (random_.below(6) != 0) {
        points.push_back(point + point);
        lines[2 * point.row][2 * point.column] = '.';
      }
    }
    const std::size_t diagonals = random_.below(4);
    for (const Point point : points) {
      for (const auto& [way, stroke, odds] : {std::tuple(Point{1, 0}, '-', std::size_t{4}),
                                              {Point{0, 1}, '|', 4},
                                              {Point{1, 1}, '\\', diagonals},
                                              {Point{-1, 1}, '/', diagonals}}) {
        if (random_.below(5) < odds) {
          draw_line(lines, point, way, stroke);
        }
      }
    }
    return lines;
  }

  /// Draws a line to the next point, if there is one.
  static void draw_line(Lines& lines, Point from, Point way, char stroke) {
    Lines drawn = lines;
    for (Point at = from + way;
         at.row < std::ssize(lines) && at.column >= 0 && at.column < std::ssize(lines[0]);
         at = at + way) {
      char& character = drawn[at.row][at.column];
      if (character == '.') {
        lines = drawn;
        return;
      }
      character = character == ' ' ? stroke : '*';
    }
  }

  Random& random_;
  int columns_;
  int rows_;
};

constexpr std::string_view kRuleFileHeader = "format = \"ludolab-rules\"\nversion = 2\n";

/// Lets the reader say which cells a board has.
composed::Board board_from(const std::string& table) {
  return load(fmt::format("{}[board]\n{}[[move]]\nplace = 'empty'\n[[end]]\ndraw = 'stuck'\n",
                          kRuleFileHeader, table))
      .composed_rules->board;
}

/// Each part of the file that it writes adds the words that later parts may use to the grammar.
class RuleWriter {
 public:
  explicit RuleWriter(Random& random) : random_(random), grammar_(random) {}

  std::string file() {
    add_board_words();
    add_expressions();
    std::string text = std::string(kRuleFileHeader) + settings();
    text += "[board]\n" + board_table_;
    for (const auto part : {&RuleWriter::tracks, &RuleWriter::seeds, &RuleWriter::pieces,
                            &RuleWriter::throws, &RuleWriter::regions, &RuleWriter::play}) {
      text += (this->*part)();
    }
    return text;
  }

 private:
  bool one_in(int cases) { return random_.below(cases) == 0; }
  int between(int least, int most) {
    return least + static_cast<int>(random_.below(most - least + 1));
  }
  std::string any(const Choices& choices) { return choices[random_.below(choices.size())]; }

  std::string by_seat(const std::function<std::string()>& value) const {
    Choices values(seats_);
    std::ranges::generate(values, value);
    return fmt::format("[{}]", fmt::join(values, ", "));
  }

  std::string by_seat(std::string_view pattern) {
    return one_in(2) ? grammar_.expand(pattern) : by_seat([&] { return grammar_.expand(pattern); });
  }

  [[nodiscard]] bool is_graph() const { return board_.shape == composed::Shape::kGraph; }

  void add_board_words() {
    for (const Point point : board_.grid.points) {
      grammar_.add("cell", {point_text(point)});
    }
    grammar_.add("compass",
                 {"east", "west", "north-east", "north-west", "south-east", "south-west"});
    grammar_.add("near", {"all", "all", "all", "forward", "forward sideways", "backward",
                          "{compass}", "east west {compass}", "(forward | {compass})"});
    grammar_.add("ways", {"{near}", "{near}", "{near}", "{near}", "their({near})"});
    if (!board_.grid.hexagonal) {
      grammar_.add("compass", {"north", "south"});
      grammar_.add("near", {"orthogonal", "orthogonal", "diagonal", "diagonal"});
    }
    if (!is_graph()) {
      grammar_.add("leaps", {"two-straight"});
      grammar_.add("ways", {"{leaps}", "({near} | {leaps})"});
    }
    if (!is_graph() && !board_.grid.hexagonal) {
      grammar_.add("leaps", {"knight", "forward knight", "camel", "two-diagonal"});
    }
    if (board_.shape == composed::Shape::kSquare && board_.grid.holes().empty()) {
      grammar_.add("fixed", {"a1-c2", "b2-c3"});
    }
  }

  void add_expressions() {
    grammar_.add("n", {"1", "2", "2", "3", "3", "4", "reach", "1 + seat"});
    grammar_.add("length", {"2", "2", "3", "3", "4", "{n}"});
    grammar_.add("place", {"{n}", "{n}", "-1", "-2"});
    grammar_.add("band", {"row", "column", "rank"});
    grammar_.add("and-ways", {", {ways}"});
    grammar_.add("fixed", {"dark", "~dark", "rim", "~rim", "{band}({place})", "{band}({place})",
                           "{band}({n}, -1)", "{band}(1, {place})", "cell({n}, {n})",
                           "edge({ways})", "({cell} {cell} {cell})", "{rare}"});
    grammar_.add("rare", {"board", "none", "{cell}", "mirrored({fixed})", "their({fixed})",
                          "beside({fixed}{and-ways?2})"});
    grammar_.add("men", {"own", "own", "enemy", "enemy", "occupied"});
    grammar_.add("plain", {"{men}", "{men}", "{men}", "empty", "{fixed}", "{fixed}"});
    grammar_.add("some", {"{men}", "{men}", "{men}", "{cells}"});
    grammar_.add("flank", {"enemy", "enemy", "enemy, own, {n}", "{some}, {some}", "{men}, empty"});
    grammar_.add(
        "function",
        {"beside({some}{and-ways?2})", "beside({cells}{and-ways?2})", "sight({some}{and-ways?2})",
         "group({cells}, {some}{and-ways?2})", "surrounded({some}{and-ways?2})",
         "line({some}, {length}{and-ways?2})", "completing({some}, {length}{and-ways?2})",
         "flanking({flank}{and-ways?2})", "mirrored({cells})", "their({cells})"});
    grammar_.add("cells", {"{plain}", "{plain}", "{plain}", "{plain}", "{function}", "{function}",
                           "{function}", "~{cells}", "({cells} {join} {cells})"});
    grammar_.add("join", {"|", "|", "&", "&", "-", "-", "else"});
    grammar_.add("number", {"count({cells})", "count({cells})", "count({men})", "{n}", "{counter}",
                            "{counter}", "groups({some}{and-ways?2})", "their({number})",
                            "({number} {operator} {number})", "(-{number})"});
    grammar_.add("counter", {"moves", "idle", "score", "seat"});
    grammar_.add("operator", {"+", "-", "*", "/", "%"});
    grammar_.add("comparison", {"=", "!=", "<", "<=", ">", ">="});
    grammar_.add("and-fixed", {", {fixed}"});
    grammar_.add("connection", {"connects({some}, {fixed}, {fixed}{and-fixed?3}{and-ways?2})",
                                "one-group({some}{and-ways?2})"});
    grammar_.add("test", {"{cells}", "({men} & {cells})", "{number} {comparison} {number}",
                          "{number} % 3 != 0", "{number} % 2 = 0", "{connection}", "not {test}",
                          "({test} and {test})", "({test} or {test})", "their({test})", "{truth}"});
    grammar_.add("truth", {"true", "lively", "lively", "not lively", "false"});
    if (one_in(4)) {
      grammar_.add("plain", {"last", "beside(last)"});
    }
  }

  std::string settings() {
    std::string text = fmt::format("seats = {}\n", seats_);
    if (one_in(4)) {
      text += fmt::format("headings = {}\n", by_seat("'{compass}'"));
    }
    if (!one_in(6)) {
      text += fmt::format("limit = {}\n", between(15, 70));
    }
    if (one_in(4)) {
      text += "phases = ['dawn', 'noon', 'dusk']\n";
      grammar_.add("phase", {"'dawn'", "'noon'", "'dusk'"});
      grammar_.add("phase-key", {"phase = {phase}\n", "phase = ['dawn', 'noon']\n",
                                 "phase = ['noon', 'dusk']\n"});
      grammar_.add("phase-action", {"phase = 'noon'\n", "phase = {phase}\n"});
    }
    text += fmt::format("[parameters]\nreach = {}\n", between(1, 3));
    return text + fmt::format("lively = {}\n", !one_in(4));
  }

  /// A track goes row by row, or visits its cells in any order.
  std::string track(bool loops) {
    std::vector<Point> path = board_.grid.points;
    if (one_in(2)) {
      random_.shuffle(path);
    } else {
      std::ranges::rotate(path, path.begin() + random_.below(path.size()));
    }
    path.resize(std::min<std::size_t>(path.size(), between(2, 20)));
    if (loops) {
      path.push_back(path.front());
    }
    Choices names(path.size());
    std::ranges::transform(path, names.begin(), point_text);
    return fmt::format("'{}'", fmt::join(names, " "));
  }

  std::string tracks() {
    if (!has_seeds_ && !one_in(4)) {
      return "";
    }
    grammar_.add("track", {"ring", "ring reversed", "road", "road reversed"});
    grammar_.add("ways", {"{track}", "{track}", "{track}", "({track} | {near})"});
    grammar_.add("fixed", {"nth(ring, {n})", "nth({track}, {n} * {n})"});
    std::string text = "[tracks]\n";
    for (const std::string name : {"ring", "road"}) {
      const auto one = [&] { return track(name == "ring"); };
      text += name + " = " + (one_in(2) ? one() : by_seat(one)) + "\n";
    }
    return text;
  }

  std::string seeds() {
    if (!has_seeds_) {
      return "";
    }
    grammar_.add("plain", {"holding({n})", "holding(0)", "holding({n}, 6)"});
    grammar_.add("number", {"seeds({cells})", "seeds({fixed})"});
    return grammar_.expand(fmt::format("[seeds]\neach = {}\n{}", between(1, 7),
                                       any({"", "", "pits = 'dark'\n", "pits = '~{cell}'\n"})));
  }

  /// Takes the cells for some pieces from those that are still free.
  std::string start(int count) {
    Choices names;
    for (; std::ssize(names) < count && !free_.empty(); free_.pop_back()) {
      names.push_back(point_text(free_.back()));
    }
    return fmt::format("'{}'", fmt::join(names.empty() ? Choices{"none"} : names, " "));
  }

  std::string kind(const std::string& name, int index, int army) {
    grammar_.add("kind", {name});
    grammar_.add("owned-kind", {name});
    grammar_.add("men", {name, "own " + name, "enemy " + name});
    std::string text =
        fmt::format("[pieces.{}]\nletters = '{}'\n", name,
                    std::string_view("ABCDEFGHIJKLmnopqr").substr(index * kMaxSeats, seats_));
    if (army > 0) {
      text += "start = " + by_seat([&] { return start(army); }) + "\n";
    }
    if (one_in(3)) {
      grammar_.add("counter", {"hand", "hand(" + name + ")"});
      text += "hand = " + by_seat(one_in(8) ? "254" : any({"3", "'{n}'", "'4 + {n}'"})) + "\n";
      text += any({"", "captured = 'owner'\n", "captured = 'captor'\n"});
    }
    return text;
  }

  std::string pieces() {
    random_.shuffle(free_);
    const bool has_neutrals = one_in(4);
    const int kinds = one_in(2) ? 1 : between(2, seats_ == 6 && has_neutrals ? 2 : 3);
    const int crowd = std::min(static_cast<int>(free_.size()) * between(2, 6) / 10, 60);
    const int army = style_ == Style::kFilling && !one_in(3) ? 0 : 1 + crowd / (seats_ * kinds + 1);
    std::string text;
    for (int index = 0; index < kinds; ++index) {
      text += kind(std::array{"man", "king", "tower"}[index], index, army);
    }
    if (has_neutrals) {
      grammar_.add("kind", {"wall"});
      grammar_.add("men", {"neutral", "wall"});
      text += "[pieces.wall]\nletters = 'w'\nneutral = true\nstart = " + start(army) + "\n";
    }
    return text;
  }

  std::string throws() {
    if (!one_in(4)) {
      return "";
    }
    grammar_.add("n", {"throw", "throw", "throw", "throw + 1"});
    return "[throw]\n" +
           grammar_.expand(any({"faces = [1, 2, 3]\n", "dice = 3\nfaces = [0, 1]\n",
                                "faces = [1, 2, 6]\nweights = [4, 3, 1]\n",
                                "dice = 2\nfaces = [0, 1, 3]\nweights = [1, 2, 1]\n"}) +
                           "{phase-key?2}");
  }

  std::string regions() {
    std::string text = "[regions]\nhome = " + by_seat("'{fixed}'") + "\n";
    grammar_.add("fixed", {"home", "their(home)"});
    text += "front = " + by_seat("'{cells}'") + "\n";
    grammar_.add("plain", {"front"});
    return text;
  }

  void add_motions() {
    grammar_.add("piece-key", {"piece = '{kind}'\n"});
    grammar_.add("landing", {"empty | enemy", "empty | enemy", "enemy", "~own", "board", "{cells}",
                             "empty & {cells}", "empty - {fixed}"});
    grammar_.add("to-key", {"to = '{landing}'\n"});
    grammar_.add("from-key", {"from = '{cells}'\n", "from = '~{fixed}'\n"});
    grammar_.add("journey", {"{piece-key?2}{from-key?5}{to-key?2}"});
    grammar_.add("gravity", {"gravity = '{compass}'\n", "gravity = '{ways}'\n"});
    grammar_.add("vacancy", {"empty", "empty", "empty", "empty & {cells}", "empty - {cells}"});
    grammar_.add("filling", {"place = '{vacancy}'\n{piece-key}{gravity?5}"});
    grammar_.add("distance", {"distance = '{n}'\n"});
    grammar_.add("range", {"{distance}", "distance = [1, '{n}']\n", "distance = ['{n}', 5]\n",
                           "count = 'occupied'\n", "count = '{cells}'\n"});
    grammar_.add("through", {"through = '{landing}'\n", "through = 'empty | own'\n"});
    grammar_.add("over", {"over = 'enemy'\n", "over = '{some}'\n"});
    grammar_.add("long", {"long = true\n"});
    grammar_.add("chain", {"chain = true\n", "chain = true\n", "chain = 'optional'\n"});
    grammar_.add("longest", {"longest = true\n"});
    grammar_.add("leap", {is_graph() ? "'any'" : "'{n}'", is_graph() ? "'any'" : "2", "'any'"});
    grammar_.add("walk", {"step = '{ways}'\n{distance?4}{journey}", "step = 'all'\n{journey}",
                          "slide = '{ways}'\n{through?3}{range?2}{journey}"});
    grammar_.add("motion", {"{walk}", "{walk}", "{walk}", "{walk}", "{filling}", "{filling}",
                            "place = '{landing}'\n{piece-key}{gravity?5}",
                            "leap = {leap}\n{journey}", "hop = '{ways}'\n{over?2}{long?3}{journey}",
                            "hop = '{ways}'\nchain = true\n{over?3}{long?3}{journey}",
                            "remove = '{men} & {cells}'\n", "pass = '{word}'\n"});
    grammar_.add("capturing-hop",
                 {"hop = '{ways}'\ncapture = true\n{over?2}{long?3}{longest?3}{journey}",
                  "hop = '{ways}'\ncapture = true\n{chain}{over?2}{long?4}{longest?3}{journey}",
                  "hop = '{near}'\ncapture = true\n{chain}{over}{longest?2}{piece-key?2}"});
    grammar_.add("word", {"rest", "wait"});
    grammar_.add("if-key", {"if = '{test}'\n"});
    grammar_.add("priority", {"priority = 1\n", "compulsory = true\n", "priority = 2\n"});
    grammar_.add("resets", {"resets = true\n"});
    grammar_.add("mark", {"mark = 'left'\n", "mark = 'right'\n"});
    if (has_seeds_) {
      grammar_.add("skip", {"skip = true\n"});
      grammar_.add("pits", {"board", "board", "~{fixed}", "{cells}"});
      grammar_.add("sowing", {"sow = '{pits}'\nalong = 'ring'\n{skip?2}",
                              "sow = '{pits}'\nalong = 'ring reversed'\n{skip?2}"});
      grammar_.add("motion", {"{sowing}", "{sowing}"});
    }
  }

  /// The grammar for what is read after a move.
  [[nodiscard]] Grammar with_the_move() const {
    Grammar grammar = grammar_;
    grammar.add("plain", {"to", "to", "from"});
    grammar.add("function", {"flanked({flank}{and-ways?2})"});
    grammar.add("counter", {"captured"});
    grammar.add("near-to", {"beside(to{and-ways?2})", "sight(to{and-ways?2})", "to", "from",
                            "flanked({flank}{and-ways?2})", "group(to, {some}{and-ways?2})"});
    grammar.add("few", {"{near-to}", "{men} & {near-to}", "enemy & {near-to}",
                        "{cells} & {near-to}", "{men} & {function} & {fixed}",
                        "surrounded(enemy{and-ways?2})", "line(own, {length}{and-ways?2})"});
    grammar.add("put", {"put = '{few}'\npiece = '{kind}'\n"});
    grammar.add("promote", {"promote = '{few}'\npiece = '{owned-kind}'\n"});
    grammar.add("flip", {"flip = '{few}'\n"});
    grammar.add("capture", {"capture = '{few}'\n"});
    // The scores show the values of expressions in the position's text.
    grammar.add("score", {"score = '{number}'\n", "score = 'count({function})'\n", "score = 1\n",
                          "score = '{number} * {number} * 99'\n"});
    grammar.add("effect", {"{if-key?3}{put}{score?4}", "{if-key?3}{promote}{flip?4}",
                           "{if-key?3}{flip}{capture?4}", "{if-key?3}{capture}{score?4}",
                           "{if-key?3}{capture}", "{if-key?2}{score}", "{score}",
                           "{if-key}again = true\n{phase-action?1}"});
    grammar.add("phase-change", {"{if-key?2}{phase-action?1}{score}"});
    grammar.add("menu", {"{few}", "{few}", "empty & {near-to}", "enemy & {fixed}"});
    grammar.add("with-chosen",
                {"capture = 'chosen'\n", "flip = 'chosen | beside(chosen) & {men}'\n",
                 "put = 'chosen'\npiece = '{kind}'\n", "score = 'count(sight(chosen))'\n",
                 "promote = 'chosen'\npiece = '{owned-kind}'\n{capture?2}"});
    grammar.add("trigger", {"to & line({men}, {length}{and-ways?2})", "{fixed} & to",
                            "to & line({plain}, 2) and {test}", "{test}"});
    grammar.add("choice", {"choose = '{menu}'\n{with-chosen}",
                           "if = '{trigger}'\nchoose = '{menu}'\n{with-chosen}",
                           "if = '{trigger}'\nchoose = 'enemy'\ncapture = 'chosen'\n"});
    grammar.add("ensure", {"ensure = '{test}'\n", "ensure = 'not surrounded(own)'\n",
                           "ensure = 'not (to & {cells})'\n"});
    return grammar;
  }

  static void add_endings(Grammar& grammar) {
    grammar.add("result", {"win", "win", "lose", "draw"});
    grammar.add("extreme", {"most", "fewest"});
    grammar.add(
        "classic",
        {"line(own, 4{and-ways?2})", "line({men}, 3 + {n}{and-ways?2})", "not enemy",
         "connects(own, row(1), row(-1){and-ways?2})", "own & rank(-1) & dark and moves > 6",
         "connects({men}, column(1), column(-1), {fixed})", "score >= 40", "idle >= 12"});
    grammar.add("ending", {"{result} = '{classic}'\n", "{result} = '{classic}'\n",
                           "{result} = 'moves > 12 and {test}'\n",
                           "if = 'moves > 14 and {test}'\n{extreme} = '{number}'\n"});
    grammar.add("halt", {"stuck", "all-stuck", "all-stuck", "repeated", "stuck or repeated",
                         "stuck and ({test})", "repeated and ({test})", "repeated and not stuck"});
    grammar.add("late-ending",
                {"{result} = '{halt}'\n", "if = '{halt}'\n{extreme} = '{number}'\n"});
  }

  /// `motion` is a symbol. The first move has few conditions, so that most games get under way.
  std::string move(const std::string& motion, bool is_first, bool may_choose,
                   const Grammar& after) {
    std::string text = "[[move]]\n" + grammar_.expand("{" + motion + "}{resets?8}");
    if (!is_first) {
      text += grammar_.expand("{if-key?4}{phase-key?2}{priority?5}");
    }
    if (!is_first && text.find("pass =") == std::string::npos) {
      text += grammar_.expand("{mark?6}");
    }
    text += after.expand("{ensure?7}");
    for (const auto& [symbol, appears] : {std::pair("{effect}", one_in(5)),
                                          {"{choice}", may_choose && one_in(6)},
                                          {"{effect}", one_in(9)}}) {
      text += appears ? "[[move.effect]]\n" + after.expand(symbol) : "";
    }
    return text;
  }

  /// Writes the moves, the effects and the endings.
  std::string play() {
    add_motions();
    Grammar after = with_the_move();
    const bool all_choose = one_in(10);
    const bool fills = style_ == Style::kFilling;
    const std::string first = fills ? "filling" : "walk";
    std::string text = move(has_seeds_ ? "sowing" : first, true, !all_choose, after);
    for (int more = between(0, fills ? 1 : 4); more > 0; --more) {
      const bool captures = !fills && !all_choose && one_in(4);
      const std::string other = captures ? "capturing-hop" : "motion";
      text += move(fills ? first : other, false, !all_choose && !captures, after);
    }
    for (const auto& [symbol, appears] :
         {std::pair("{effect}", one_in(2)),
          {"{choice}", all_choose},
          {"{effect}", one_in(4)},
          {"{phase-change}", !grammar_.expand("{phase?1}").empty()}}) {
      text += appears ? "[[effect]]\n" + after.expand(symbol) : "";
    }
    add_endings(after);
    add_endings(grammar_);
    for (int endings = between(1, 3); endings > 0; --endings) {
      text +=
          "[[end]]\n" + (one_in(2) ? after.expand("{ending}") : grammar_.expand("{late-ending}"));
    }
    return text;
  }

  /// Games that only fill their board take shortcuts of their own in the engine.
  enum class Style : std::uint8_t { kFilling, kMoving };

  Random& random_;
  Grammar grammar_;
  Style style_ = one_in(4) ? Style::kFilling : Style::kMoving;
  int seats_ = std::array{2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 6}[random_.below(11)];
  bool has_seeds_ = one_in(8);
  std::string board_table_ = BoardWriter(random_, has_seeds_).table();
  composed::Board board_ = board_from(board_table_);
  std::vector<Point> free_ = board_.grid.points;
};

}  // namespace

std::string random_rule_file(Random& random) { return RuleWriter(random).file(); }

RandomRules random_rules(std::uint64_t seed) {
  constexpr int kTries = 20;
  Random random(seed);
  for (int tried = 1;; ++tried) {
    try {
      const std::string text = random_rule_file(random);
      return {text, load(text)};
    } catch (const InputError&) {
      if (tried == kTries) {
        throw;
      }
    }
  }
}

}  // namespace ludolab::test
