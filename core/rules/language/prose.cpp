#include "ludolab/core/rules/language/prose.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ludolab/core/board/cell_list.hpp"
#include "ludolab/core/board/directions.hpp"
#include "ludolab/core/rules/language/english.hpp"
#include "ludolab/core/rules/language/move_prose.hpp"
#include "ludolab/core/rules/markdown.hpp"
#include "ludolab/util/join.hpp"

namespace ludolab::composed::prose {
namespace {

using markdown::bullet;
using markdown::paragraph;

/// Gives one text if the seats agree, and otherwise each seat's: "a1 for red and b2 for blue".
template <class Values, class Text>
std::string by_seat(const Rules& rules, const Values& values, const Text& text_of) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const auto& value : values) {
    texts.push_back(text_of(value));
  }
  if (std::ranges::count(texts, texts.front()) == std::ssize(texts)) {
    return texts.front();
  }
  for (std::size_t seat = 0; seat < texts.size(); ++seat) {
    texts[seat] += fmt::format(" for {}", name_of(rules.colours[seat]));
  }
  const bool are_lists = std::ranges::any_of(texts, [](const std::string& text) {
    return text.find(", ") != std::string::npos || text.find(" and ") != std::string::npos;
  });
  return are_lists ? join(texts, "; ") : list_of(texts);
}

std::string cells_by_seat(const Rules& rules, const std::vector<Expression>& sets) {
  return by_seat(rules, sets, [&](const Expression& set) { return English(rules).cells(set); });
}

template <class Test>
bool any_effect(const Rules& rules, const Test& test) {
  return std::ranges::any_of(rules.moves, [&](const MoveRule& move) {
    return std::ranges::any_of(rules.effects_after(move),
                               [&](const Effect* effect) { return test(*effect); });
  });
}

bool has_choice(const Rules& rules, bool capturing) {
  return any_effect(rules, [&](const Effect& effect) {
    const bool captures = std::ranges::count(effect.actions, Verb::kCapture, &Action::verb) > 0;
    return effect.choice && captures == capturing;
  });
}

bool has_capturing_chains(const Rules& rules) {
  return std::ranges::any_of(rules.moves, [](const MoveRule& move) {
    return move.captures && move.chain != MoveRule::Chain::kNo;
  });
}

bool has_score(const Rules& rules) { return rules.pits || rules.has_action(Verb::kScore); }

std::string shape_text(const Board& board) {
  const Grid& grid = board.grid;
  const std::size_t cells = grid.points.size();
  switch (board.shape) {
    case Shape::kSquare:
      return fmt::format("has {} and {} of squares", count_of(grid.columns, "column"),
                         count_of(grid.rows, "row"));
    case Shape::kRhombus:
      return fmt::format("is a rhombus of {} by {} hexagons", grid.columns, grid.rows);
    case Shape::kHexagon:
      return fmt::format("is a hexagon of {} hexagons, {} along a side", cells,
                         (grid.rows + 1) / 2);
    case Shape::kTriangle:
      return fmt::format("is a triangle of {} hexagons, {} along a side", cells, grid.rows);
    case Shape::kHexagons:
      return fmt::format("has {} hexagons", cells);
    default:
      return fmt::format("has {} points, its cells, and lines that join neighbours", cells);
  }
}

std::string board_text(const Rules& rules) {
  const Board& board = rules.board;
  std::string text = sentence("the board " + shape_text(board));
  if (const std::vector<Point> holes = board.grid.holes();
      !holes.empty() && board.shape != Shape::kGraph) {
    text += fmt::format(" It has {}: {}.", count_of(std::ssize(holes), "hole"),
                        cells_text(board.grid, holes));
  }
  text += " Columns are lettered from the left, and rows are numbered from the bottom.";
  if (board.grid.hexagonal) {
    text += " Each row lies half a cell to the right of the one below.";
  }
  return paragraph(text) +
         (board.drawing.empty() ? "" : '\n' + join(board.drawing, "", "    {}\n"));
}

std::string seats_text(const Rules& rules) {
  std::vector<std::string> colours;
  colours.reserve(rules.colours.size());
  for (const Colour colour : rules.colours) {
    colours.emplace_back(name_of(colour));
  }
  return paragraph(fmt::format(
      "The {} seats, {}, take turns in this order, and are numbered from 0. These rules speak to "
      "each of them as \"you\".",
      rules.seats(), list_of(colours)));
}

std::string kind_item(const Rules& rules, const Kind& kind) {
  std::string text = sentence(fmt::format(
      "{} {}is written {}", with_article(kind.name), kind.neutral ? "belongs to nobody, and " : "",
      by_seat(rules, kind.letters, [](char letter) { return fmt::format("`{}`", letter); })));
  const auto somewhere = [](const Expression& cells) { return cells.op != Op::kNone; };
  if (std::ranges::any_of(kind.start, somewhere)) {
    const std::string cells = cells_by_seat(rules, kind.start);
    text += fmt::format(
        " {} {} start on {}{}.", kind.neutral ? "The" : "Your", plural_of(kind.name), cells,
        kind.neutral && cells.find("your") != std::string::npos ? ", as the first seat reads this"
                                                                : "");
  }
  if (!kind.hand.empty()) {
    text += fmt::format(" The number in hand at the start is {}.",
                        by_seat(rules, kind.hand, [](int count) { return std::to_string(count); }));
  }
  if (kind.captured != Kind::Captured::kOut) {
    text += kind.captured == Kind::Captured::kOwner
                ? " A captured one goes to its owner's hand."
                : fmt::format(" A captured one goes to its captor's hand, which holds at most {}.",
                              kMaxInHand);
  }
  return bullet(text);
}

/// Joins the straight runs of a path: "d1-a1, a2-h2, h1".
std::string path_text(const std::vector<Point>& path) {
  const bool loops = path.size() > 1 && path.front() == path.back();
  const std::size_t size = path.size() - (loops ? 1 : 0);
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < size; first = ++last) {
    while (last + 1 < size && path[last + 1] - path[last] == path[first + 1] - path[first]) {
      ++last;
    }
    const Point way = last > first ? path[first + 1] - path[first] : Point{};
    if (last < first + 2 || std::max(std::abs(way.column), std::abs(way.row)) > 1) {
      last = first;
    }
    runs.push_back(point_text(path[first]) + (last == first ? "" : '-' + point_text(path[last])));
  }
  return join(runs, ", ") + (loops ? " and round again" : "");
}

std::string setup_list(const Rules& rules) {
  std::string list;
  for (const Kind& kind : rules.kinds) {
    list += has_pieces(rules) ? kind_item(rules, kind) : "";
  }
  if (rules.pits) {
    list +=
        bullet(fmt::format("Seeds belong to nobody. At the start, there are {} in each {}.",
                           rules.seeds_each, English(rules).cells(*rules.pits, Form::kSingular)));
  }
  for (const Track& track : rules.tracks) {
    list += bullet(fmt::format("The track *{}* runs through {}.", track.name,
                               by_seat(rules, track.by_seat, path_text)));
  }
  for (const Region& region : rules.regions) {
    list += bullet(fmt::format("The region *{}* is {}.", region.name,
                               cells_by_seat(rules, region.cells.arguments)));
  }
  return list;
}

std::string ending_item(const Rules& rules, const Ending& ending) {
  const English english(rules);
  const std::string when =
      ending.condition.is(1) ? "at once" : "when " + english.clause(ending.condition);
  switch (ending.result) {
    case Ending::Result::kWin:
      return bullet(fmt::format("You win {}.", when));
    case Ending::Result::kLoss:
      return bullet(fmt::format("You lose {}.{}", when,
                                rules.seats() > 2 ? " The others share the win." : ""));
    case Ending::Result::kDraw:
      return bullet(fmt::format("The game is drawn {}.", when));
    default:
      return bullet(fmt::format(
          "The game ends {}. Your total is then {}. The {} total wins, and if all are level, the "
          "game is drawn.",
          when, english.number(ending.measure),
          ending.result == Ending::Result::kMost ? "highest" : "lowest"));
  }
}

std::string end_section(const Rules& rules) {
  std::vector<std::string> after;
  std::vector<std::string> before;
  // Whether an ending is sure to hold on this word.
  const auto settles = [&](Op word) {
    return std::ranges::any_of(rules.endings, [&](const Ending& ending) {
      const Expression& test = ending.condition;
      return test.op == word ||
             (test.op == Op::kOr && std::ranges::count(test.arguments, word, &Expression::op) > 0);
    });
  };
  for (const Ending& ending : rules.endings) {
    if (!ending.condition.is(0)) {
      (ending.on_stuck() || ending.on_repetition() ? before : after)
          .push_back(ending_item(rules, ending));
    }
  }
  if (rules.limit) {
    after.push_back(bullet(fmt::format("The game is drawn after {} by all seats together.",
                                       count_of(*rules.limit, "move"))));
  }
  if (rules.uses(Op::kRepeated) && !settles(Op::kRepeated)) {
    before.push_back(bullet("The game is drawn when the position occurs for the third time."));
  }
  if (!settles(Op::kStuck) && !settles(Op::kAllStuck)) {
    before.push_back(bullet("The game is drawn when no seat has a legal move."));
  }
  std::string text;
  for (const auto& [time, items] :
       {std::pair("After your move", &after), {"When it is your turn to move", &before}}) {
    if (!items->empty()) {
      text += paragraph(fmt::format("{}{}:", time,
                                    items->size() > 1 ? ", the first of these that applies" : "")) +
              '\n' + join(*items, "");
    }
  }
  return text + (settles(Op::kStuck)
                     ? ""
                     : paragraph("If you have no legal move and the game goes on, you pass."));
}

std::string heading_text(const Grid& grid, Point heading) {
  const double across = grid.spot_of(heading).x;
  std::vector<std::string_view> words;
  if (heading.row != 0) {
    words.emplace_back(heading.row > 0 ? "north" : "south");
  }
  if (std::abs(across) > kNearlyLevel) {
    words.emplace_back(across > 0 ? "east" : "west");
  }
  return join(words, "-");
}

bool uses_ranks(const Rules& rules) {
  const auto has_rank = [](const Expression& cells) { return cells.uses(Op::kRank); };
  return rules.uses(Op::kRank) || (rules.pits && has_rank(*rules.pits)) ||
         std::ranges::any_of(rules.regions, has_rank, &Region::cells) ||
         std::ranges::any_of(rules.kinds, [&](const Kind& kind) {
           return std::ranges::any_of(kind.start, has_rank);
         });
}

bool effects_count_moves(const Rules& rules) {
  return any_effect(rules, [](const Effect& effect) {
    return effect.condition.uses(Op::kMoves) || effect.condition.uses(Op::kIdle);
  });
}

/// Explains the terms that `page` uses, and the caps that apply.
std::string details_list(const Rules& rules, const std::string& page) {
  const Grid& grid = rules.board.grid;
  const std::string words = join(split_words(page), " ");
  const auto says = [&](std::initializer_list<std::string_view> terms) {
    return std::ranges::any_of(
        terms, [&](std::string_view term) { return words.find(term) != std::string::npos; });
  };
  const std::string rank = English(rules).rank_noun();
  const bool ranks = uses_ranks(rules);
  const bool squares = rules.board.shape == Shape::kSquare;
  const std::vector<std::pair<bool, std::string>> details = {
      {ranks || says({"forward", "backward", "sideways"}),
       fmt::format(
           "Forward is {}.{}",
           by_seat(rules, rules.headings, [&](Point way) { return heading_text(grid, way); }),
           ranks ? fmt::format(" Your {}s are counted that way, from your own side.", rank) : "")},
      {says({"dark cell"}), "A dark cell is coloured like a1 on a chessboard."},
      {says({"the rim"}), "The rim has the cells that lack some neighbour."},
      {squares && says({"beside", "group of", "groups of", "one group", "chain of", "a line of",
                        "in a line", "run of", "sight from"}),
       "Neighbours, lines and groups include the diagonals, unless directions are named."},
      {says({"clear sight"}),
       "A cell is in clear sight along a line if all cells between are empty."},
      {says({"number ("}),
       "A cell, row or column with a number that the board lacks is no cell at all."},
      {rules.limit || rules.uses(Op::kMoves) || rules.uses(Op::kIdle),
       "Counts of moves take in all seats, and passes too."},
      {effects_count_moves(rules),
       "A move is counted only after all that follows from it, but before the endings."},
      {has_score(rules), fmt::format("Scores start at 0, and stay within ±{}.", kMaxScore)},
      {has_capturing_chains(rules),
       fmt::format("Chains of captures are capped: at most {} hops of one piece are followed, and "
                   "at most {} of its chains are legal.",
                   kMaxHops, kMaxChains)}};
  std::string list;
  for (const auto& [applies, detail] : details) {
    list += applies ? bullet(detail) : "";
  }
  return list;
}

std::string parameter_list(const Rules& rules) {
  std::string list;
  for (const Option& option : rules.parameters) {
    list += bullet(fmt::format("`{}` ({}; by default {}){}{}.", option.name(), option.accepted(),
                               option.fallback().value_or(""), option.help().empty() ? "" : ": ",
                               option.help()));
  }
  return list;
}

std::string move_notation(const Rules& rules) {
  const auto any_move = [&](const auto& test) { return std::ranges::any_of(rules.moves, test); };
  const auto first = std::ranges::find(rules.moves, Motion::kPlace, &MoveRule::motion);
  const bool places = first != rules.moves.end();
  const bool several = any_move([&](const MoveRule& move) {
    return move.motion == Motion::kPlace && move.kind != first->kind;
  });
  const std::vector<std::pair<bool, std::string>> forms = {
      {places && !several, "A placement is its cell, as in `b2`."},
      {several, fmt::format("A placement is the kind's first letter and the cell, as in `{}@b2`.",
                            several ? rules.kinds[first->kind].letters.front() : ' ')},
      {any_move(
           [](const MoveRule& move) { return move.motion == Motion::kPlace && move.directions; }),
       "For a piece that drops, you may type the column alone."},
      {rules.has_motion(Motion::kSow), "Sowing is the emptied cell, as in `b1`."},
      {any_move([](const MoveRule& move) { return move.moves_a_piece() && !move.captures; }),
       "Moving a piece is its first and last cell, as in `a1-b2`."},
      {any_move(&MoveRule::captures), "A hop that captures is written as in `a1xc3`."},
      {has_capturing_chains(rules),
       "Further chains with the same ends are `a1xe5_2` and so on. You may also type the whole "
       "path, `a1xc3xe5`."},
      {rules.has_motion(Motion::kRemove), "A removal is written as in `xb2`."},
      {has_choice(rules, false), "A chosen cell follows the move, as in `/c3`."},
      {has_choice(rules, true),
       "A cell that is chosen for a capture follows the move, as in `xc3`."},
      {rules.has_motion(Motion::kPass), "A move that is a word is written as that word."},
      {!rules.throws.empty(), "A throw is its number."},
      {true, "A forced pass is `pass`."}};
  std::string list;
  for (const auto& [used, form] : forms) {
    list += used ? bullet(form) : "";
  }
  return list;
}

std::string position_notation(const Rules& rules) {
  const bool hands =
      std::ranges::any_of(rules.kinds, [](const Kind& kind) { return !kind.hand.empty(); });
  std::vector<std::string> fields;
  for (const auto& [used, field] : {std::pair(!rules.phases.empty(), "`phase=`"),
                                    {!rules.throws.empty(), "`throw=`"},
                                    {rules.pits.has_value(), "`seeds=` (from a1, row by row)"},
                                    {hands, "`hand=` (kind by kind for each seat)"},
                                    {has_score(rules), "`score=`"},
                                    {rules.uses(Op::kLast), "`last=`"},
                                    {rules.limit || rules.uses(Op::kMoves), "`moves=`"},
                                    {rules.uses(Op::kIdle), "`idle=`"}}) {
    if (used) {
      fields.emplace_back(field);
    }
  }
  return paragraph(fmt::format(
      "A position lists the rows from the top, with letters for pieces and numbers for runs of "
      "empty cells, and then the seat to move{}{}. Where that does not show how the last move "
      "ended, `over=` gives the winning seats, `draw` or `no`.",
      fields.empty() ? "" : ", followed by ", list_of(fields)));
}

std::string page(const Rules& rules, const std::string& title) {
  const std::string body = fmt::format(
      "\n## Board and pieces\n{}{}\n{}\n## Moves\n{}\n## The end\n{}", board_text(rules),
      seats_text(rules), setup_list(rules), moves_section(rules), end_section(rules));
  const auto section = [](std::string_view heading, const std::string& list) {
    return list.empty() ? "" : fmt::format("\n## {}\n\n{}", heading, list);
  };
  return fmt::format(
      "# {}\n{}{}{}{}{}{}", title, rules.summary.empty() ? "" : paragraph(rules.summary), body,
      section("Details", details_list(rules, body)), section("Parameters", parameter_list(rules)),
      section("Notation", move_notation(rules)), position_notation(rules));
}

}  // namespace
}  // namespace ludolab::composed::prose

namespace ludolab::composed {

std::string describe(const Rules& rules, const std::string& title) {
  return prose::page(rules, title);
}

}  // namespace ludolab::composed
