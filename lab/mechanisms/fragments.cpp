#include "ludolab/lab/mechanisms/fragments.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "ludolab/core/rules/language/reader.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

bool wants_any(const std::set<std::string_view>& wanted, std::string_view words) {
  return std::ranges::any_of(split_words(words),
                             [&](std::string_view word) { return wanted.contains(word); });
}

/// A game in the making, with the terms in which the fragments add to it.
class Draft {
 public:
  using Entries = std::initializer_list<Sketch::Entry>;

  explicit Draft(std::set<std::string_view> wanted) : wanted_(std::move(wanted)) {}

  Sketch sketch;
  std::string_view credit;  ///< the mechanism whose fragment is being added
  bool has_goal = false;

  /// Whether it is to have any of the mechanisms that these words name.
  [[nodiscard]] bool wants(std::string_view words) const { return wants_any(wanted_, words); }
  [[nodiscard]] bool has_squares() const { return !wants("hexagonal-board graph-board"); }
  /// Seeds need a small board, and Alquerque's graph an odd one.
  [[nodiscard]] int size() const { return wants("sowing graph-board") ? 5 : 6; }
  [[nodiscard]] bool starts_empty() const { return wants("placement drops"); }
  [[nodiscard]] bool has_pieces() { return !sketch.all("[pieces").empty(); }

  /// The seat's own side of the board.
  std::string home() { return side("home", 1); }
  /// The opposite side.
  std::string goal() { return side("goal", -1); }
  /// The seat's pieces, without those that might not have moved yet.
  std::string advanced() { return wants("placement") ? "own" : "own - " + home(); }

  std::string ring() {
    const char last = static_cast<char>('a' + size() - 1);
    sketch.table("[tracks]")
        .set("ring", fmt::format("a1-{0}1 {0}2-{0}{1} {2}{1}-a{1} a{3}-a1", last, size(),
                                 static_cast<char>(last - 1), size() - 1));
    return "ring";
  }

  Sketch::Table& men() { return sketch.table("[pieces.man]"); }

  /// Adds a kind of which each seat has one, on this cell of its side.
  void special_piece(std::string_view kind, int place) {
    const std::string cell = wants("many-seats")
                                 ? fmt::format("{0} & (column({1}) | row({1}))", home(), place)
                                 : fmt::format("{} & column({})", home(), place);
    const std::string region = fmt::format("{}-post", kind);
    men();
    sketch.table("[regions]").set(region, cell);
    sketch.table(fmt::format("[pieces.{}]", kind)).set("start", region);
    posts_ += " - " + region;
  }

  /// Where the men start.
  std::string camp() { return home() + posts_; }

  Sketch::Table& move(Entries entries) {
    men();
    return sketch.add("[[move]]", entries, credit);
  }
  void effect(Entries entries) { sketch.add("[[effect]]", entries, credit); }
  void ending(Entries entries) {
    sketch.add("[[end]]", entries, credit);
    has_goal = true;
  }
  /// Sets a key for the current mechanism's sake.
  void add(Sketch::Table& table, std::string key, std::string value) const {
    table.set(std::move(key), std::move(value), credit);
  }

  /// The first move that has one of these keys, or null.
  Sketch::Table* find_move(std::initializer_list<std::string_view> keys) {
    for (Sketch::Table* one : sketch.all("[[move]]")) {
      if (std::ranges::any_of(keys, [&](std::string_view key) { return one->has(key); })) {
        return one;
      }
    }
    return nullptr;
  }

  /// The move by which the men get about. A plain step is added if there is none.
  Sketch::Table& walk() {
    if (walk_ == nullptr) {
      men();
      walk_ = &sketch.add("[[move]]", {{"step", "all"}});
    }
    return *walk_;
  }
  void walk_by(Entries entries) {
    Sketch::Table& added = move(entries);
    walk_ = walk_ == nullptr ? &added : walk_;
  }

  /// The move that a seat makes most: placing a piece, or else walking with one.
  Sketch::Table& main_move() { return wants("placement") ? *find_move({"place"}) : walk(); }

  Sketch::Table& hop() {
    walk();
    Sketch::Table* found = find_move({"hop"});
    return found == nullptr ? sketch.add("[[move]]", {{"hop", "all"}}) : *found;
  }

  /// Adds an effect that follows any move of a piece, and makes sure that there is such a move.
  void piece_effect(Entries entries) {
    main_move();
    effect(entries);
  }

 private:
  /// Four seats leave out the corners, which they would share.
  std::string side(const std::string& name, int line) {
    if (!wants("many-seats")) {
      return fmt::format("rank({})", line);
    }
    sketch.table("[regions]")
        .set(name, fmt::format(R"(["row({0}) & {2}", "column({0}) & {3}", "row({1}) & {2}", )"
                               R"("column({1}) & {3}"])",
                               line, -line, "column(2, -2)", "row(2, -2)"));
    return name;
  }

  std::set<std::string_view> wanted_;
  Sketch::Table* walk_ = nullptr;
  std::string posts_;
};

constexpr std::string_view kAlquerque = R"('''
.-.-.-.-.
|\|/|\|/|
.-.-.-.-.
|/|\|/|\|
.-.-.-.-.
|\|/|\|/|
.-.-.-.-.
|/|\|/|\|
.-.-.-.-.
''')";

/// Draws the board with holes in its middle.
std::string holed_diagram(int size, bool hexagonal) {
  std::string text = "'''\n";
  for (int row = size - 1; row >= 0; --row) {
    text.append(hexagonal ? row : 0, ' ');
    for (int column = 0; column < size; ++column) {
      text += row == column && std::abs(2 * row + 1 - size) <= 1 ? '#' : '.';
      text += column + 1 < size ? ' ' : '\n';
    }
  }
  return text + "'''";
}

void draw_board(Draft& game) {
  Sketch::Table& board = game.sketch.table("[board]");
  const bool hexagonal = game.wants("hexagonal-board");
  if (game.wants("graph-board")) {
    board.set("shape", "graph").set("diagram", std::string(kAlquerque));
    return;
  }
  if (hexagonal) {
    board.set("shape", game.wants("holes") ? "hexagons" : "rhombus");
  }
  if (game.wants("holes")) {
    board.set("diagram", holed_diagram(game.size(), hexagonal));
  } else {
    board.set("size", std::to_string(game.size()));
  }
}

void add_drop_move(Draft& game) {
  game.men().set("hand", "3");
  game.move({{"place", "empty & " + game.home()}, {"priority", "2"}});
  game.walk();
}

void add_placement(Draft& game) {
  Sketch::Table& move =
      game.move({{"place", game.wants("race") ? "empty - " + game.goal() : "empty"}});
  if (game.wants("drops")) {
    game.sketch.table("[pieces.stone]");
    move.set("piece", "stone");
  }
}

void add_leap(Draft& game) {
  if (game.has_squares()) {
    game.walk_by({{"step", "knight"}});
  } else {
    game.walk_by({{"step", "all"}, {"distance", "2"}});
  }
}

void add_hop(Draft& game) { game.hop().credit = game.credit; }

void add_track(Draft& game) {
  game.move({{"step", game.ring()}, {"distance", game.wants("chance") ? "throw" : "2"}});
}

/// A second kind of piece has the men's moves, and this one.
void add_long_leap(Draft& game, const std::string& kind) {
  game.move({{"piece", kind}, {"step", "all"}, {"distance", "3"}});
}

void add_roles(Draft& game) {
  game.walk();
  game.move({{"if", "seat = 0"}, {"step", "all"}, {"distance", "2"}});
  game.move({{"if", "seat > 0"}, {"place", "empty & " + game.home()}});
}

void add_sowing(Draft& game) {
  game.sketch.table("[seeds]").set("each", "3").set("pits", "rim");
  // If there are pieces, they claim the pits that they stand on.
  const std::string pits = game.has_pieces() ? "own" : game.home();
  game.sketch.add("[[move]]",
                  {{"sow", pits},
                   {"along", game.ring()},
                   {"effect", R"x([{ capture = "to & holding(2, 4)" }])x"}},
                  game.credit);
}

void add_opening_phase(Draft& game) {
  game.main_move();
  for (Sketch::Table* move : game.sketch.all("[[move]]")) {
    if (!move->has("pass")) {
      move->set("phase", "play");
    }
  }
  game.sketch.table("").set("phases", R"(["opening", "play"])");
  game.sketch.add("[[move]]", {{"phase", "opening"}, {"place", "empty - rim"}});
  game.effect({{"if", "moves = 3"}, {"phase", "play"}});
}

/// The throw tells how far to go along a track, or else closes a column.
void add_chance(Draft& game) {
  game.sketch.table("[throw]").set("faces", "[1, 2, 3, 4, 5]");
  if (game.wants("placement")) {
    game.main_move().entries.front().value += " - column(throw)";
  } else if (!game.wants("track")) {
    game.add(game.walk(), "from", "~column(throw)");
  }
}

void add_race_goal(Draft& game) {
  if (!game.wants("track")) {
    game.walk();
  }

  game.ending(
      {{"win", game.wants("partial-goal") ? "own & " + game.goal()
                                          : fmt::format("count(own & {}) >= 2", game.goal())}});
}

void add_line_goal(Draft& game) {
  if (!game.wants("track")) {
    game.main_move();
  }
  const int length = game.wants("placement losing-line") ? 4 : 3;
  game.ending({{"win", fmt::format("line({}, {})", game.advanced(), length)}});
}

void add_score_goal(Draft& game) {
  game.ending({{"win", game.wants("bearing-off") ? "score >= 2" : "score >= 12"}});
}

void as_wanted(Draft& /*game*/) {}

struct Fragment {
  std::string_view mechanism;
  /// The mechanisms that it builds on. Of the words in one need, any will do, and the first is
  /// taken unless the game has another.
  std::array<std::string_view, 2> needs;
  void (*add)(Draft&);
};

constexpr std::string_view kCaptures =
    "capture jump-capture custodial-capture surround-capture chosen-capture compulsory-move";
constexpr std::string_view kEarnings = "points patterns sowing bearing-off";

/// In the order in which they are added: the moves, what modifies them, the effects, the endings.
constexpr auto kFragments = std::to_array<Fragment>({
    {"square-board", {}, as_wanted},
    {"hexagonal-board", {}, as_wanted},
    {"graph-board", {}, as_wanted},
    {"holes", {}, as_wanted},
    {"many-seats", {}, [](Draft& game) { game.sketch.table("").set("seats", "4"); }},

    {"placement", {}, add_placement},
    {"step", {}, [](Draft& game) { game.walk_by({{"step", "all"}}); }},
    {"slide", {}, [](Draft& game) { game.walk_by({{"slide", "all"}}); }},
    {"leap", {}, add_leap},
    {"counted-move", {},
     [](Draft& game) {
       game.walk_by({{"slide", "all"}, {"count", "occupied"}, {"through", "empty | own"}});
     }},
    {"drops", {}, add_drop_move},
    {"track", {}, add_track},
    {"flying", {},
     [](Draft& game) {
       game.walk();
       game.move({{"leap", "any"}, {"from", "beside(enemy)"}, {"to", "empty & beside(own)"}});
     }},
    {"short-jump", {}, add_hop},
    {"single-jump", {}, add_hop},
    {"free-jump", {}, [](Draft& game) { game.add(game.hop(), "long", "true"); }},
    {"jump-chain", {}, [](Draft& game) { game.add(game.hop(), "chain", "true"); }},
    {"selective-jump", {}, [](Draft& game) { game.add(game.hop(), "over", "enemy"); }},
    {"jump-capture", {"selective-jump"}, [](Draft& game) { game.add(game.hop(), "capture", "true"); }},
    {"longest-capture", {"jump-capture", "jump-chain"},
     [](Draft& game) { game.add(game.hop(), "longest", "true"); }},
    {"compulsory-jump", {"selective-jump"},
     [](Draft& game) { game.add(game.hop(), "compulsory", "true"); }},
    {"one-way", {},
     [](Draft& game) {
       std::string& ways = game.walk().entries.front().value;
       ways = ways == "all" ? "forward sideways" : "forward " + ways;
     }},
    {"capture", {}, [](Draft& game) { game.add(game.walk(), "to", "empty | enemy"); }},
    {"compulsory-move", {},
     [](Draft& game) {
       game.walk();
       game.add(game.sketch.add("[[move]]", {{"step", "all"}, {"to", "enemy"}}), "compulsory", "true");
     }},
    {"mixed-pieces", {},
     [](Draft& game) {
       game.walk();
       game.special_piece("leaper", 3);
       add_long_leap(game, "leaper");
     }},
    {"confinement", {},
     [](Draft& game) {
       game.main_move();
       game.special_piece("guard", 4);
       game.move({{"piece", "guard"},
                  {"step", "all"},
                  {"to", fmt::format("empty & ({0} | beside({0}))", game.home())}});
     }},
    {"neutral-pieces", {},
     [](Draft& game) {
       game.main_move();
       game.sketch.table("[pieces.block]").set("neutral", "true").set("start", "b4 d2");
       game.move({{"piece", "block"}, {"step", "all"}});
     }},
    {"roles", {}, add_roles},
    {"hand", {"placement drops"},
     [](Draft& game) { game.walk(); game.add(game.men(), "hand", game.wants("drops") ? "3" : "8"); }},
    {"return-to-hand", {"hand", kCaptures},
     [](Draft& game) { game.add(game.men(), "captured", "owner"); }},
    {"gravity", {"placement"},
     [](Draft& game) {
       game.add(game.main_move(), "gravity", game.wants("hexagonal-board") ? "south-west" : "south");
     }},
    {"bearing-off", {},
     [](Draft& game) {
       game.walk();
       game.move({{"remove", "own & " + game.goal()}, {"effect", "[{ score = 1 }]"}});
     }},
    {"forbidden-moves", {},
     [](Draft& game) { game.add(game.main_move(), "ensure", "count(own & beside(to)) < 3"); }},
    {"chance", {}, add_chance},
    {"swap-rule", {"placement"},
     [](Draft& game) {
       game.move({{"if", "moves = 1"}, {"pass", "swap"}, {"effect", R"([{ flip = "enemy" }])"}});
     }},
    {"passing", {},
     [](Draft& game) {
       game.main_move();
       game.move({{"pass", "wait"}});
     }},

    {"promotion", {},
     [](Draft& game) {
       game.walk();
       game.sketch.table("[pieces.king]");
       add_long_leap(game, "king");
       game.effect({{"promote", fmt::format("own man & beside({})", game.goal())}, {"piece", "king"}});
     }},
    {"custodial-capture", {},
     [](Draft& game) { game.piece_effect({{"capture", "flanked(enemy)"}}); }},
    {"surround-capture", {"placement"},
     [](Draft& game) {
       game.effect({{"capture",
                     game.has_squares() ? "surrounded(enemy, orthogonal)" : "surrounded(enemy)"}});
     }},
    {"flipping", {}, [](Draft& game) { game.piece_effect({{"flip", "flanked(enemy)"}}); }},
    {"conversion", {},
     [](Draft& game) { game.piece_effect({{"flip", "enemy & beside(to, forward)"}}); }},
    {"chosen-capture", {},
     [](Draft& game) {
       game.add(game.main_move(), "effect",
                R"x([{ if = "to & line(own, 3)", choose = "enemy", capture = "chosen" }])x");
     }},
    {"shooting", {},
     [](Draft& game) {
       game.add(game.main_move(), "effect",
                R"x([{ choose = "empty & beside(to)", put = "chosen", piece = "arrow" }])x");
       game.sketch.table("[pieces.arrow]").set("neutral", "true");
     }},
    {"points", {}, [](Draft& game) { game.piece_effect({{"score", "count(enemy & beside(to))"}}); }},
    {"patterns", {},
     [](Draft& game) { game.piece_effect({{"if", "to & line(own, 3)"}, {"score", "3"}}); }},
    {"extra-turn", {},
     [](Draft& game) {
       game.piece_effect({{"if", "count(enemy & beside(to)) = 2"}, {"again", "true"}});
     }},
    {"extra-throws", {"chance"},
     [](Draft& game) { game.effect({{"if", "throw = 1"}, {"again", "true"}}); }},
    {"sowing", {}, add_sowing},
    {"phases", {}, add_opening_phase},

    {"race", {}, add_race_goal},
    {"partial-goal", {"race"}, as_wanted},
    {"line-goal", {}, add_line_goal},
    {"losing-line", {},
     [](Draft& game) {
       game.main_move();
       game.ending({{"lose", fmt::format("line({}, 3)", game.advanced())}});
     }},
    {"connection-goal", {"placement"},
     [](Draft& game) {
       game.ending({{"win", fmt::format("connects(own, {}, {})", game.home(), game.goal())}});
     }},
    {"group-goal", {},
     [](Draft& game) {
       game.main_move();
       game.ending({{"win", fmt::format("one-group(own) and count({}) >= {}", game.advanced(),
                                        game.wants("placement") ? 4 : 3)}});
     }},
    {"score-goal", {kEarnings}, add_score_goal},
    {"scoring", {kEarnings},
     [](Draft& game) { game.ending({{"if", "moves >= 30"}, {"most", "score"}}); }},
    {"attrition", {kCaptures},
     [](Draft& game) {
       game.ending({{"lose", game.starts_empty() ? "moves > 12 and count(own) < 3" : "count(own) < 3"}});
     }},
    {"elimination", {kCaptures},
     [](Draft& game) {
       game.ending({{"win", game.starts_empty() ? "moves > 4 and not enemy" : "not enemy"}});
     }},
    {"blockade", {"shooting"}, [](Draft& game) { game.ending({{"lose", "stuck"}}); }},
    {"idle-limit", {},
     [](Draft& game) {
       game.walk();
       game.sketch.add("[[end]]", {{"draw", game.wants("placement") ? "idle >= 6" : "idle >= 30"}}, game.credit);
     }},
    // Random play all but never repeats a position, so this one has no credit to be checked.
    {"repetition-rule", {},
     [](Draft& game) {
       game.walk();
       game.sketch.add("[[end]]", {{"draw", "repeated"}});
     }},
    {"move-limit", {}, [](Draft& game) { game.walk(); }},
});

const Fragment* find_fragment(std::string_view mechanism) {
  const auto* found = std::ranges::find(kFragments, mechanism, &Fragment::mechanism);
  return found == kFragments.end() ? nullptr : found;
}

void want_needs(std::set<std::string_view>& wanted, std::string_view mechanism) {
  for (const std::string_view need : find_fragment(mechanism)->needs) {
    if (!need.empty() && !wants_any(wanted, need)) {
      const std::string_view first = split_words(need).front();
      wanted.insert(first);
      want_needs(wanted, first);
    }
  }
}

/// Adds what no fragment asked for, but every game needs.
void complete(Draft& game) {
  game.credit = {};
  if (game.wants(kEarnings) && !game.wants("scoring score-goal")) {
    add_score_goal(game);
  }
  if (!game.has_goal) {
    add_line_goal(game);
  }
  if (game.has_pieces() && !game.starts_empty()) {
    game.men().set("start", game.camp());
  }
  if (game.find_move({"step", "slide", "pass", "sow"}) != nullptr ||
      !game.sketch.all("[[effect").empty()) {
    game.sketch.table("").set("limit", "200");
  }
  const bool has_kinds = game.sketch.all("[pieces").size() > 1;
  for (Sketch::Table* move : game.sketch.all("[[move]]")) {
    const bool is_for_men = move->has("place") ? has_kinds
                                               : game.wants("confinement") && !move->has("pass") &&
                                                     !move->has("sow") && !move->has("remove");
    if (is_for_men && !move->has("piece")) {
      move->set("piece", "man");
    }
  }
}

/// Default letters serve only two seats.
void assign_letters(Draft& game) {
  // Neutral kinds keep their initials, A and B.
  std::string_view letters = "CDEFGHIJKLMNOPQRSTUVWXYZ";
  const std::vector<Sketch::Table*> kinds = game.sketch.all("[pieces");
  for (Sketch::Table* kind : kinds) {
    if (game.wants("many-seats") && kinds.size() > 1 && !kind->has("neutral")) {
      kind->set("letters", std::string(letters.substr(0, 4)));
      letters.remove_prefix(4);
    }
  }
}

}  // namespace

std::optional<Sketch> sketch_game(const Mechanisms& combination, const std::string& name,
                                  const std::string& summary) {
  if (!std::ranges::all_of(combination, find_fragment)) {
    return std::nullopt;
  }
  std::set<std::string_view> wanted(combination.begin(), combination.end());
  for (const std::string& mechanism : combination) {
    want_needs(wanted, mechanism);
  }
  Draft game(wanted);
  game.sketch.add("", {{"format", std::string(kRuleFileFormat)},
                       {"version", std::to_string(composed::kLanguageVersion)},
                       {"name", name},
                       {"summary", summary}});
  draw_board(game);
  for (const Fragment& fragment : kFragments) {
    if (game.wants(fragment.mechanism)) {
      game.credit = fragment.mechanism;
      fragment.add(game);
    }
  }
  complete(game);
  assign_letters(game);
  return std::move(game.sketch);
}

}  // namespace ludolab::lab
