#include "ludolab/core/rules/language/english.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/board/cell_list.hpp"
#include "ludolab/core/board/directions.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed::prose {
namespace {

constexpr std::string_view kOnDark = "on a dark cell";

bool is_one_of(Op op, std::initializer_list<Op> ops) { return std::ranges::count(ops, op) > 0; }
bool is_literal(const Expression& value) { return value.op == Op::kNumber; }
bool is_plural(Form form) { return form == Form::kAll || form == Form::kPlural; }
bool is_counted(Form form) { return form == Form::kPlural || form == Form::kSingular; }
bool is_all(const Expression& ways) { return ways.op == Op::kPhrase && ways.word == "all"; }
bool is_arithmetic(Op op) { return op >= Op::kAdd && op <= Op::kRemainder; }
bool is_comparison(Op op) { return op >= Op::kEqual && op <= Op::kAtLeast; }
bool is_content(Op op) { return op >= Op::kEmpty && op <= Op::kNeutral; }
bool is_sense(std::string_view word) { return word.ends_with("ward") || word == "sideways"; }

/// Whether it has at most one cell.
bool is_single(const Expression& set) {
  return is_one_of(set.op, {Op::kFrom, Op::kTo, Op::kChosen, Op::kLast, Op::kCell, Op::kNth}) ||
         set.points.size() == 1;
}

bool depends_on_seat(const Expression& expression) {
  return is_one_of(expression.op, {Op::kOwn, Op::kEnemy, Op::kRank, Op::kTrack, Op::kHand,
                                   Op::kScore, Op::kSeat, Op::kStuck}) ||
         (expression.op == Op::kRegion && expression.arguments.size() > 1) ||
         (expression.op == Op::kPhrase &&
          std::ranges::any_of(split_words(expression.word), is_sense)) ||
         std::ranges::any_of(expression.arguments, depends_on_seat);
}

/// The operands of a chain of one operator, such as `a | b | c`.
std::vector<const Expression*> operands_of(const Expression& chain, Op op) {
  if (chain.op != op) {
    return {&chain};
  }
  std::vector<const Expression*> operands;
  for (const Expression& argument : chain.arguments) {
    std::ranges::copy(operands_of(argument, op), std::back_inserter(operands));
  }
  return operands;
}

std::string ordinal(int place) {
  constexpr std::array<std::string_view, 4> kEndings = {"th", "st", "nd", "rd"};
  const bool regular = place % 10 > 3 || place / 10 % 10 == 1;
  return place == 1 ? "first" : fmt::format("{}{}", place, kEndings[regular ? 0 : place % 10]);
}

/// A place that is counted from the end if it is negative.
std::string place_text(int place) {
  if (place >= 0) {
    return ordinal(place);
  }
  return place == -1 ? "last" : ordinal(-place) + " last";
}

std::string listed_cells(const Grid& grid, const std::vector<Point>& points, Form form) {
  const std::string text = cells_text(grid, points);
  std::vector<std::string> names;
  if (text.starts_with("within") || points.size() <= 4) {
    std::ranges::transform(points, std::back_inserter(names), point_text);
  } else {
    for (const std::string_view run : split_words(text)) {
      names.emplace_back(run);
    }
  }
  return list_of(names, form == Form::kAll ? "and" : "or");
}

/// The plural of a seat's pieces already begins with "of", as in "3 of your men".
std::string of(const std::string& things) {
  return things.starts_with("of ") ? things : "of " + things;
}

/// A "not" must not seem to cover the qualities that follow it.
void put_negatives_last(std::vector<std::string>& qualities) {
  std::stable_partition(qualities.begin(), qualities.end(),
                        [](const std::string& text) { return !text.starts_with("not "); });
}

/// The operator that holds when `op` fails.
Op opposite_of(Op op) {
  constexpr std::array kOpposites = {Op::kUnequal, Op::kEqual,  Op::kAtLeast,
                                     Op::kGreater, Op::kAtMost, Op::kLess};
  return kOpposites[static_cast<int>(op) - static_cast<int>(Op::kEqual)];
}

}  // namespace

std::string plural_of(std::string_view noun) {
  const std::string word(noun);
  for (const auto& [one, many] : {std::pair<std::string_view, const char*>{"man", "men"},
                                  {"goose", "geese"},
                                  {"wolf", "wolves"},
                                  {"mouse", "mice"},
                                  {"sheep", "sheep"}}) {
    if (noun.ends_with(one)) {
      return word.substr(0, word.size() - one.size()) + many;
    }
  }
  if (noun.size() > 1 && noun.ends_with('y') &&
      std::string_view("aeiou").find(noun[noun.size() - 2]) == std::string_view::npos) {
    return word.substr(0, word.size() - 1) + "ies";
  }
  const bool hisses =
      noun.ends_with('s') || noun.ends_with('x') || noun.ends_with("ch") || noun.ends_with("sh");
  return word + (hisses ? "es" : "s");
}

std::string with_article(std::string_view words) {
  const bool vowel = words.find_first_of("aeiou") == 0 && !words.starts_with("uni");
  return fmt::format("{} {}", vowel ? "an" : "a", words);
}

std::string sentence(std::string text) {
  text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text + '.';
}

/// An intersection of sets, sorted into the parts of a noun phrase.
struct English::Phrase {
  const Expression* single = nullptr;  ///< the one cell that it can have
  Op content = Op::kBoard;             ///< or a word from kEmpty to kNeutral
  std::string kind;
  bool is_dark = false;
  std::vector<std::string> qualities;

  [[nodiscard]] bool names_pieces() const {
    return single == nullptr && (!kind.empty() || (content >= Op::kOwn && content <= Op::kNeutral));
  }
};

std::string English::you() const {
  if (ahead_ == 0) {
    return "you";
  }
  if (ahead_ == 1) {
    return rules_.seats() == 2 ? "your opponent" : "the next seat";
  }
  return fmt::format("the {} next seat", ordinal(ahead_));
}

std::string English::your() const { return ahead_ == 0 ? "your" : you() + "'s"; }
std::string English::you_have() const { return you() + (ahead_ == 0 ? " have" : " has"); }

std::string English::piece_noun() const {
  return std::ranges::count(rules_.kinds, false, &Kind::neutral) == 1
             ? std::ranges::find(rules_.kinds, false, &Kind::neutral)->name
             : "piece";
}

std::string English::rank_noun() const {
  const bool upright = std::ranges::all_of(rules_.headings, [&](Point heading) {
    return std::abs(rules_.board.grid.spot_of(heading).x) < kNearlyLevel;
  });
  return upright ? "row" : "rank";
}

// Cells.

void English::narrow(Phrase& phrase, const Expression& set) const {
  const bool has_head = phrase.single == nullptr;
  if (set.op == Op::kIntersection) {
    narrow(phrase, set.arguments[0]);
    narrow(phrase, set.arguments[1]);
  } else if (set.op == Op::kDifference) {
    narrow(phrase, set.arguments[0]);
    phrase.qualities.push_back("not " + quality(set.arguments[1]));
  } else if (has_head && is_content(set.op) && phrase.content == Op::kBoard &&
             (set.op != Op::kEmpty || phrase.kind.empty())) {
    phrase.content = set.op;
  } else if (has_head && set.op == Op::kKind && phrase.kind.empty() &&
             phrase.content != Op::kEmpty) {
    phrase.kind = set.word;
  } else if (set.op != Op::kBoard && &set != phrase.single) {
    phrase.qualities.push_back(quality(set));
  }
}

English::Phrase English::phrase_of(const Expression& set) const {
  Phrase phrase;
  const Expression* kept = &set;
  while (kept->op == Op::kDifference) {
    kept = &kept->arguments.front();
  }
  for (const Expression* factor : operands_of(*kept, Op::kIntersection)) {
    phrase.single = phrase.single == nullptr && is_single(*factor) ? factor : phrase.single;
  }
  narrow(phrase, set);
  put_negatives_last(phrase.qualities);
  if (phrase.single == nullptr && !phrase.names_pieces()) {
    phrase.is_dark = std::erase(phrase.qualities, kOnDark) > 0;
  }
  // These functions select from their first argument, so its noun is theirs too.
  if (is_one_of(set.op, {Op::kLine, Op::kSurrounded, Op::kFlanked})) {
    for (const Expression* factor : operands_of(set.arguments[0], Op::kIntersection)) {
      if (is_content(factor->op) || factor->op == Op::kKind) {
        narrow(phrase, *factor);
      }
    }
  }
  return phrase;
}

std::string English::head(const Phrase& phrase, Form form) const {
  std::string noun = phrase.names_pieces() ? piece_noun() : "cell";
  noun = phrase.content == Op::kNeutral ? "piece" : noun;
  noun = phrase.kind.empty() ? noun : phrase.kind;
  const std::string nouns = plural_of(noun);
  const bool of_reader = phrase.content == Op::kEnemy && ahead_ != 0 && rules_.seats() == 2;
  if (phrase.content == Op::kOwn || of_reader) {
    const std::string owner = of_reader ? "your" : your();
    const std::array forms = {owner + ' ' + nouns, fmt::format("one of {} {}", owner, nouns),
                              fmt::format("of {} {}", owner, nouns),
                              fmt::format("of {} {}", owner, nouns)};
    return forms[static_cast<int>(form)];
  }
  std::string words = (phrase.is_dark ? "dark " : "") + (is_plural(form) ? nouns : noun);
  if (phrase.content == Op::kEnemy) {
    words = ahead_ == 0 ? "enemy " + words : fmt::format("{} of any seat but {}", words, you());
  } else if (phrase.content == Op::kEmpty) {
    words = "empty " + words;
  } else if (phrase.content == Op::kNeutral) {
    words = "neutral " + words;
  } else if (phrase.content == Op::kOccupied && phrase.kind.empty()) {
    words = "occupied " + words;
  }
  if (form == Form::kAll) {
    return "the " + words;
  }
  return form == Form::kOne ? with_article(words) : words;
}

std::string English::text_of(const Phrase& phrase, Form form) const {
  const std::string qualities = join(phrase.qualities, " and ");
  if (phrase.single != nullptr && !is_counted(form)) {
    return name_of(*phrase.single, form) + (qualities.empty() ? "" : " if it is " + qualities);
  }
  if (phrase.single != nullptr) {
    return fmt::format("{} at {}{}", head(phrase, form), name_of(*phrase.single, form),
                       qualities.empty() ? "" : " and " + qualities);
  }
  if (qualities.starts_with("not ") || qualities.starts_with("empty") ||
      qualities.starts_with("(empty")) {
    return fmt::format("{} that {} {}", head(phrase, form), is_plural(form) ? "are" : "is",
                       qualities);
  }
  return head(phrase, form) + (qualities.empty() ? "" : ' ' + qualities);
}

std::string English::lines(const Expression& set) const {
  const Expression& first = set.arguments[0];
  const Expression& last = set.arguments[1];
  const Grid& grid = rules_.board.grid;
  const bool is_rank = set.op == Op::kRank;
  const std::string noun =
      is_rank ? rank_noun() : std::string(set.op == Op::kRow ? "row" : "column");
  const std::string owner = is_rank ? your() + ' ' : "";
  const int count = set.op == Op::kRow ? grid.rows : grid.columns;
  const bool literal = is_literal(first) && is_literal(last);
  if (literal && is_rank && first.number == last.number) {
    return fmt::format("{}{} {}", owner, place_text(first.number), noun);
  }
  if (literal && is_rank) {
    return first.is(1) && last.number > 1
               ? fmt::format("{}first {} {}s", owner, last.number, noun)
               : fmt::format("{}{} to {} {}s", owner, place_text(first.number),
                             place_text(last.number), noun);
  }
  const auto label = [&](const Expression& place) {
    const int index = place.number < 0 ? count + place.number : place.number - 1;
    if (!is_literal(place) || is_rank || index < 0 || index >= count) {
      return fmt::format("number ({})", number(place));
    }
    return set.op == Op::kRow ? std::to_string(index + 1) : column_text(index);
  };
  return label(first) == label(last)
             ? fmt::format("{}{} {}", owner, noun, label(first))
             : fmt::format("{}{}s {} to {}", owner, noun, label(first), label(last));
}

/// Empty unless the set has a name of its own.
std::string English::name_of(const Expression& set, Form form) const {
  const std::vector<Expression>& with = set.arguments;
  switch (set.op) {
    case Op::kCellList:
      return listed_cells(rules_.board.grid, set.points, form);
    case Op::kRegion:
      return fmt::format("{} region *{}*", depends_on_seat(set) ? your() : "the", set.word);
    case Op::kRow:
    case Op::kColumn:
    case Op::kRank:
      return lines(set);
    case Op::kRim:
      return "the rim";
    case Op::kCell: {
      const Point point = {with[0].number - 1, with[1].number - 1};
      return is_literal(with[0]) && is_literal(with[1]) && rules_.board.grid.contains(point)
                 ? point_text(point)
                 : fmt::format("the cell in column number ({}) and row number ({})",
                               number(with[0]), number(with[1]));
    }
    case Op::kNth:
      return is_literal(with[1]) && with[1].number > 0
                 ? fmt::format("the {} cell {}", ordinal(with[1].number), directions(with[0]))
                 : fmt::format("cell number ({}) {}", number(with[1]), directions(with[0]));
    case Op::kFrom:
      return "the cell where the move began";
    case Op::kTo:
      return "the cell where the move ended";
    case Op::kChosen:
      return "the chosen cell";
    case Op::kLast:
      return "the cell where the last move ended";
    default:
      return "";
  }
}

std::string English::cells(const Expression& set, Form form) const {
  const bool counted = is_counted(form);
  if (set.op == Op::kTheir) {
    return next().cells(set.arguments[0], form);
  }
  if (set.op == Op::kNone && !counted) {
    return "no cell";
  }
  if (set.op == Op::kElse && !counted) {
    return fmt::format("{} or, if there is none, {}", inner(set.arguments[0], form),
                       inner(set.arguments[1], form));
  }
  if (set.op == Op::kUnion && !counted) {
    std::vector<std::string> parts;
    for (const Expression* part : operands_of(set, Op::kUnion)) {
      parts.push_back(inner(*part, form));
    }
    return list_of(parts, form == Form::kAll ? "and" : "or");
  }
  std::string name = name_of(set, form);
  if (!name.empty() && (form == Form::kAll || (form == Form::kOne && !set.points.empty()))) {
    return name;
  }
  return text_of(phrase_of(set), form);
}

/// For use within another phrase.
std::string English::inner(const Expression& set, Form form) const {
  if (set.op == Op::kTheir) {
    return next().inner(set.arguments[0], form);
  }
  if (is_one_of(set.op, {Op::kUnion, Op::kElse}) && !is_counted(form)) {
    return '(' + cells(set, form) + ')';
  }
  if (set.op == Op::kNone || !name_of(set, form).empty()) {
    return cells(set, form);
  }
  const Phrase phrase = phrase_of(set);
  const bool loose = phrase.qualities.size() > (phrase.single == nullptr ? 1U : 0U);
  return loose ? '(' + text_of(phrase, form) + ')' : text_of(phrase, form);
}

std::string English::pieces(const Expression& set, Form form) const {
  if (set.op == Op::kTheir) {
    return next().pieces(set.arguments[0], form);
  }
  Phrase phrase = phrase_of(set);
  if (phrase.names_pieces()) {
    return text_of(phrase, form);
  }
  if (phrase.single != nullptr) {
    return "the piece on " + text_of(phrase, form);
  }
  if (set.op == Op::kOccupied || set.op == Op::kBoard) {
    return form == Form::kAll ? "all pieces" : "any piece";
  }
  const bool each_names_pieces =
      is_one_of(set.op, {Op::kUnion, Op::kElse}) &&
      std::ranges::all_of(operands_of(set, set.op),
                          [&](const Expression* part) { return phrase_of(*part).names_pieces(); });
  if (each_names_pieces) {
    return cells(set, form);
  }
  return (form == Form::kAll ? "the pieces on " : "a piece on ") + cells(set, form);
}

std::string English::shape_quality(const Expression& set) const {
  const std::vector<Expression>& with = set.arguments;
  const Expression& ways = with.back();
  const auto run = [&] {
    const std::string members = inner(with[0], with[2].is(1) ? Form::kSingular : Form::kPlural);
    return fmt::format(
        "an unbroken straight run{} {}", only(ways),
        with[2].is(0) ? of(members) : fmt::format("of exactly {} {}", term(with[2]), members));
  };
  const auto line = [&] {
    return fmt::format("a line{} of {} or more {}", only(ways), term(with[1]),
                       inner(with[0], Form::kPlural));
  };
  switch (set.op) {
    case Op::kBeside:
      return is_all(ways)
                 ? "beside " + inner(with[0], Form::kOne)
                 : fmt::format("one step {} from {}", directions(ways), inner(with[0], Form::kOne));
    case Op::kSight:
      return fmt::format("in clear sight{} from {}", only(ways), inner(with[0], Form::kOne));
    case Op::kGroup:
      return fmt::format("in an unbroken chain{} {} that starts with {}", only(ways),
                         of(inner(with[1], Form::kPlural)), inner(with[0], Form::kOne));
    case Op::kSurrounded:
      return fmt::format("in a group{} {} that has no empty neighbour", only(ways),
                         of(inner(with[0], Form::kPlural)));
    case Op::kLine:
      return "in " + line();
    case Op::kCompleting:
      return "completing " + line();
    case Op::kFlanked:
      return fmt::format("in {} between the cell where the move ended and {}", run(),
                         inner(with[1], Form::kOne));
    default:
      return fmt::format("from which {} leads to {}", run(), inner(with[1], Form::kOne));
  }
}

std::string English::quality(const Expression& set) const {
  const std::vector<Expression>& with = set.arguments;
  if (set.op >= Op::kBeside && set.op <= Op::kFlanking) {
    return shape_quality(set);
  }
  switch (set.op) {
    case Op::kTheir:
      return next().quality(with[0]);
    case Op::kBoard:
      return "anywhere";
    case Op::kNone:
      return "nowhere";
    case Op::kDark:
      return std::string(kOnDark);
    case Op::kEmpty:
      return "empty";
    case Op::kOccupied:
      return "occupied";
    case Op::kOwn:
    case Op::kEnemy:
    case Op::kNeutral:
    case Op::kKind:
      return "occupied by " + cells(set, Form::kOne);
    case Op::kEdge:
      return with[0].op == Op::kUnion
                 ? fmt::format("without a neighbour in any of the directions ({})",
                               directions(with[0]))
                 : "without a neighbour " + directions(with[0]);
    case Op::kHolding:
      return "holding " + amount(with[0], with[1], "seed");
    case Op::kMirrored:
      return fmt::format("at the mirror image of {} in the diagonal through a1",
                         inner(with[0], Form::kOne));
    case Op::kComplement:
      return "not " + quality(with[0]);
    case Op::kUnion: {
      std::vector<std::string> parts;
      for (const Expression* part : operands_of(set, Op::kUnion)) {
        parts.push_back(quality(*part));
      }
      put_negatives_last(parts);
      return '(' + join(parts, " or ") + ')';
    }
    case Op::kElse:
    case Op::kIntersection:
    case Op::kDifference:
      return "among " + inner(set);
    case Op::kRegion:
    case Op::kColumn:
      return "in " + name_of(set, Form::kOne);
    default:
      return "on " + name_of(set, Form::kOne);
  }
}

// Directions.

std::string English::track(const Expression& way) const {
  const auto& paths = std::ranges::find(rules_.tracks, way.word, &Track::name)->by_seat;
  const bool shared = std::ranges::count(paths, paths.front()) == std::ssize(paths);
  return fmt::format("{}along {} track *{}*", way.number == 1 ? "backwards " : "",
                     shared ? "the" : your(), way.word);
}

std::string English::directions(const Expression& ways) const {
  if (ways.op == Op::kTheir) {
    return next().directions(ways.arguments[0]);
  }
  if (ways.op == Op::kUnion) {
    return directions(ways.arguments[0]) + ", or " + directions(ways.arguments[1]);
  }
  if (ways.op == Op::kTrack) {
    return track(ways);
  }
  const std::vector<DirectionFamily> known = families_on(rules_.board.grid);
  std::vector<std::string> families;
  std::vector<std::string> senses;
  const std::string phrase = lowercase(ways.word);
  for (const std::string_view word : split_words(phrase)) {
    const auto family = std::ranges::find(known, word, &DirectionFamily::name);
    if (family == known.end()) {
      senses.emplace_back(word);
    } else {
      const bool drawn = word == "all" && rules_.board.shape == Shape::kGraph;
      families.push_back(drawn ? "along a line of the board" : family->prose);
    }
  }
  if (senses.empty()) {
    return list_of(families, "or");
  }
  const std::string sense = list_of(senses, "or") + (ahead_ == 0 ? "" : " for " + you());
  if (families.empty()) {
    return "in any direction that leads " + sense;
  }
  if (families.size() == 1 && phrase.find("orthogonal") != std::string::npos &&
      rank_noun() == "row") {
    return "straight " + sense;
  }
  return families == std::vector<std::string>{"diagonally"}
             ? "diagonally " + sense
             : fmt::format("{} (only {})", list_of(families, "or"), sense);
}

/// Names the directions unless they are all.
std::string English::only(const Expression& ways) const {
  return is_all(ways) ? "" : fmt::format(" ({})", directions(ways));
}

// Numbers.

std::string English::idle_moves() const {
  std::vector<std::string> events;
  for (const auto& [motion, event] :
       {std::pair(Motion::kPlace, "a placement"), {Motion::kRemove, "a removal"}}) {
    if (rules_.has_motion(motion)) {
      events.emplace_back(event);
    }
  }
  const bool captures = std::ranges::any_of(rules_.moves, [](const MoveRule& move) {
    return move.captures ||
           ((move.moves_a_piece() || move.motion == Motion::kPlace) && !are_always_empty(move.to));
  });
  if (captures || rules_.has_action(Verb::kCapture) || events.empty()) {
    events.emplace_back("a capture");
  }
  if (std::ranges::any_of(rules_.moves, &MoveRule::resets)) {
    events.emplace_back("a move that counts as progress");
  }
  return "in a row without " + list_of(events, "or");
}

/// For use within another phrase.
std::string English::term(const Expression& value) const {
  const Expression* bare = &value;
  while (bare->op == Op::kTheir) {
    bare = &bare->arguments.front();
  }
  return is_arithmetic(bare->op) ? '(' + number(value) + ')' : number(value);
}

std::string English::number(const Expression& value) const {
  constexpr std::array<std::string_view, 5> kArithmetic = {
      "{} plus {}", "{} minus {}", "{} times {}", "the whole part of {} divided by {}",
      "the remainder of {} divided by {}"};
  const std::vector<Expression>& with = value.arguments;
  if (value.op == Op::kSubtract && with[0].is(0)) {
    return "the negative of " + term(with[1]);
  }
  if (is_arithmetic(value.op)) {
    const bool reads_in_order = value.op <= Op::kSubtract && with[0].op <= Op::kSubtract;
    return fmt::format(
        fmt::runtime(kArithmetic[static_cast<int>(value.op) - static_cast<int>(Op::kAdd)]),
        reads_in_order ? number(with[0]) : term(with[0]), term(with[1]));
  }
  switch (value.op) {
    case Op::kTheir:
      return next().number(with[0]);
    case Op::kCount:
      return "the number " + of(cells(with[0], Form::kPlural));
    case Op::kSeeds:
      return "the number of seeds in " + inner(with[0]);
    case Op::kGroups:
      return fmt::format("the number of groups{} {}", only(with[1]),
                         of(cells(with[0], Form::kPlural)));
    case Op::kHand:
      return fmt::format("the number of {} in {} hand",
                         plural_of(with.empty() ? piece_noun() : with[0].word), your());
    case Op::kScore:
      return your() + " score";
    case Op::kCaptured:
      return fmt::format("the number of {} that the move has captured",
                         rules_.pits ? "pieces and seeds" : "pieces");
    case Op::kMoves:
      return "the number of moves so far";
    case Op::kIdle:
      return "the number of moves " + idle_moves();
    case Op::kThrow:
      return "the throw";
    case Op::kSeat:
      return your() + " seat number";
    default:
      return std::to_string(value.number);
  }
}

std::string English::amount(const Expression& least, const Expression& most,
                            std::string_view noun) const {
  if (most.is(MoveRule::kAnyDistance)) {
    return least.is(1) ? fmt::format("any number of {}s", noun)
                       : fmt::format("{} or more {}s", term(least), noun);
  }
  if (number(least) != number(most)) {
    return is_literal(least) && is_literal(most)
               ? fmt::format("{} to {} {}s", least.number, most.number, noun)
               : fmt::format("a number of {}s from {} to {}", noun, term(least), term(most));
  }
  if (!is_literal(least)) {
    return fmt::format("as many {}s as {}", noun, term(least));
  }
  return least.is(1) ? fmt::format("one {}", noun) : "exactly " + count_of(least.number, noun);
}

// Conditions.

/// `quantity` is such as "at least 3" or "no", and `one` asks for the singular.
std::string English::there_are(const Expression& set, std::string_view quantity, bool one) const {
  if (set.op == Op::kTheir) {
    return next().there_are(set.arguments[0], quantity, one);
  }
  const Form form = one ? Form::kSingular : Form::kPlural;
  Phrase phrase = phrase_of(set);
  const bool theirs = phrase.content == Op::kEnemy && rules_.seats() == 2;
  if (phrase.content != Op::kOwn && !theirs) {
    return fmt::format("there {} {} {}", one ? "is" : "are", quantity, text_of(phrase, form));
  }
  phrase.content = Op::kBoard;
  phrase.kind = phrase.kind.empty() ? piece_noun() : phrase.kind;
  return fmt::format("{} {} {}{}", theirs ? next().you_have() : you_have(), quantity,
                     text_of(phrase, form), phrase.qualities.empty() ? " on the board" : "");
}

std::string English::existence(const Expression& set, bool holds) const {
  if (set.op == Op::kTheir) {
    return next().existence(set.arguments[0], holds);
  }
  const Phrase phrase = phrase_of(set);
  if (set.op == Op::kLine && phrase.content == Op::kOwn &&
      phrase_of(set.arguments[0]).qualities.empty()) {
    return fmt::format(
        "{} {}{} or more {} in a line{}", you_have(), holds ? "" : "no ", term(set.arguments[1]),
        plural_of(phrase.kind.empty() ? piece_noun() : phrase.kind), only(set.arguments[2]));
  }
  if (phrase.single != nullptr && !phrase.qualities.empty()) {
    return fmt::format("{}{} is {}", holds ? "" : "it is not the case that ",
                       name_of(*phrase.single, Form::kAll), join(phrase.qualities, " and "));
  }
  return there_are(set, holds ? "at least one" : "no", true);
}

std::string English::comparison(const Expression& condition, bool holds) const {
  constexpr std::array<std::string_view, 6> kQuantities = {
      "exactly", "more or fewer than", "fewer than", "at most", "more than", "at least"};
  constexpr std::array<std::string_view, 6> kRelations = {
      "is", "is not", "is less than", "is at most", "is more than", "is at least"};
  const Op op = holds ? condition.op : opposite_of(condition.op);
  const int relation = static_cast<int>(op) - static_cast<int>(Op::kEqual);
  const Expression& left = condition.arguments[0];
  const Expression& right = condition.arguments[1];
  const std::string quantity = fmt::format("{} {}", kQuantities[relation], right.number);
  const bool one = right.is(1);
  if (is_literal(right) && left.op == Op::kCount) {
    return there_are(left.arguments[0], quantity, one);
  }
  if (is_literal(right) && left.op == Op::kSeeds) {
    return fmt::format(
        "there {} in {}",
        op == Op::kGreater && right.is(0)
            ? "are seeds"
            : fmt::format(fmt::runtime(one ? "is {} seed" : "are {} seeds"), quantity),
        inner(left.arguments[0]));
  }
  if (is_literal(right) && is_one_of(left.op, {Op::kMoves, Op::kIdle})) {
    return fmt::format("{} {} been made{}", quantity, one ? "move has" : "moves have",
                       left.op == Op::kIdle ? ' ' + idle_moves() : "");
  }
  return fmt::format("{} {} {}", number(left), kRelations[relation], number(right));
}

std::string English::junction(const Expression& condition, bool holds) const {
  const bool all = (condition.op == Op::kAnd) == holds;
  std::vector<std::string> parts;
  for (const Expression* part : operands_of(condition, condition.op)) {
    if (part->is(condition.op == Op::kAnd ? 1 : 0)) {
      continue;
    }
    const bool loose = part->uses(Op::kAnd) || part->uses(Op::kOr);
    parts.push_back(loose ? '(' + clause(*part, holds) + ')' : clause(*part, holds));
  }
  return join(parts, all ? ", and " : ", or ");
}

std::string English::clause(const Expression& condition, bool holds) const {
  const std::vector<Expression>& with = condition.arguments;
  if (is_comparison(condition.op)) {
    return comparison(condition, holds);
  }
  switch (condition.op) {
    case Op::kTheir:
      return next().clause(with[0], holds);
    case Op::kNot:
      return clause(with[0], !holds);
    case Op::kAnd:
    case Op::kOr:
      return junction(condition, holds);
    case Op::kAny:
      return existence(with[0], holds);
    case Op::kConnects: {
      std::vector<std::string> ends = {inner(with[1]), inner(with[2]), inner(with[3])};
      if (with[3].op == Op::kBoard || ends[2] == ends[1]) {
        ends.pop_back();
      }
      return fmt::format("{} group{} {} connects {}", holds ? "one" : "no", only(with[4]),
                         of(inner(with[0], Form::kPlural)), list_of(ends));
    }
    case Op::kOneGroup:
      return fmt::format("{} {}form exactly one group{}", inner(with[0]), holds ? "" : "do not ",
                         only(with[1]));
    case Op::kStuck:
      return fmt::format("{} {} legal move", you_have(), holds ? "no" : "a");
    case Op::kAllStuck:
      return holds ? "no seat has a legal move" : "some seat has a legal move";
    case Op::kRepeated:
      return holds ? "the position occurs for the third time"
                   : "the position does not occur for the third time";
    default:
      return (condition.number != 0) == holds ? "true" : "false";
  }
}

}  // namespace ludolab::composed::prose
