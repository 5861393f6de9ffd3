#include "ludolab/core/rules/language/move_reader.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/rules/language/tables.hpp"
#include "ludolab/core/rules/language/tokens.hpp"
#include "ludolab/core/rules/values.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

constexpr std::size_t kLongestMark = 20;

/// In the order of Motion.
const std::vector<std::string>& motion_keys() {
  static const std::vector<std::string> keys = {"place", "step",   "slide", "leap",
                                                "hop",   "remove", "sow",   "pass"};
  return keys;
}

void check_keys_of_motion(const TomlSection& section, const std::string& motion) {
  static const std::map<std::string, std::vector<std::string>> motions_by_key = {
      {"piece", {"place", "step", "slide", "leap", "hop"}},
      {"from", {"step", "slide", "leap", "hop"}},
      {"to", {"step", "slide", "leap", "hop"}},
      {"gravity", {"place"}},
      {"distance", {"step", "slide"}},
      {"through", {"slide"}},
      {"count", {"slide"}},
      {"over", {"hop"}},
      {"capture", {"hop"}},
      {"long", {"hop"}},
      {"chain", {"hop"}},
      {"longest", {"hop"}},
      {"along", {"sow"}},
      {"skip", {"sow"}},
      {"mark", {"place", "step", "slide", "leap", "hop", "remove", "sow"}}};
  for (const auto& [key, motions] : motions_by_key) {
    if (section.has(key) && std::ranges::count(motions, motion) == 0) {
      section.refuse(key, fmt::format("{} goes with {}, not with {}", quote(key),
                                      list_of(motions, "or"), motion));
    }
  }
}

std::string parse_mark(const std::string& text) {
  std::string word = lowercase(trim(text));
  if (word.empty() || word.size() > kLongestMark ||
      word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    throw InputError(fmt::format("{} is not a word of up to {} letters, digits and '-'",
                                 quote(text), kLongestMark));
  }
  return word;
}

/// Every other move is written as a number, as one letter, or with a letter before a digit.
std::string parse_pass_word(const std::string& text) {
  std::string word = parse_mark(text);
  const auto is_cell_name = [](unsigned char first, unsigned char second) {
    return std::isalpha(first) != 0 && std::isdigit(second) != 0;
  };
  if (word == kPassText) {
    throw InputError("'pass' is the forced pass; give this one another word, such as 'skip'");
  }
  if (word == "true" || word == "false") {
    throw InputError("'pass' takes the word that names the move, such as 'skip'");
  }
  if (!is_word(word) || word.size() < 2 ||
      std::ranges::adjacent_find(word, is_cell_name) != word.end()) {
    throw InputError(fmt::format(
        "{} could be taken for a cell, a column or a throw; use a word such as 'swap' or 'bid-2'",
        quote(text)));
  }
  return word;
}

/// Reads one [[move]].
class MoveRuleReader {
 public:
  MoveRuleReader(const TomlSection& section, Scope& scope)
      : section_(section), scope_(scope), rules_(scope.rules()) {}

  MoveRule read() {
    const int motion = sole_key(section_, motion_keys(), "a move");
    check_keys_of_motion(section_, motion_keys()[motion]);
    move_.motion = static_cast<Motion>(motion);
    if (section_.has("piece") || move_.motion == Motion::kPlace) {
      move_.kind = scope_.read_kind(section_);
    }
    move_.from = cells_or("from", Op::kBoard);
    move_.to = cells_or("to", Op::kEmpty);
    move_.over = move_.motion == Motion::kHop ? cells_or("over", Op::kOccupied)
                                              : cells_or("through", Op::kEmpty);
    read_motion();
    move_.condition = scope_.read_condition(section_, "if", Known::kInPosition);
    move_.ensured = scope_.read_condition(section_, "ensure", Known::kAfterMove);
    move_.phases = scope_.read_phases(section_);
    read_priority();
    move_.resets = scope_.read_flag(section_, "resets");
    if (section_.has("mark")) {
      move_.mark = section_.parsed("mark", parse_mark);
    }
    move_.effects = read_effects(section_, scope_);
    check_choices();
    return move_;
  }

 private:
  Expression cells(std::string_view key) {
    return scope_.read(section_, key, Type::kCells, Known::kInPosition);
  }

  Expression cells_or(std::string_view key, Op fallback) {
    return section_.has(key) ? cells(key) : Expression{.op = fallback, .type = Type::kCells};
  }

  Expression directions(std::string_view key) {
    return scope_.read(section_, key, Type::kDirections, Known::kInPosition);
  }

  [[nodiscard]] bool says(std::string_view key, std::string_view word) const {
    return section_.has(key) && equal_ignoring_case(trim(section_.word(key)), word);
  }

  void read_motion() {
    switch (move_.motion) {
      case Motion::kPlace:
        move_.to = cells("place");
        if (section_.has("gravity")) {
          move_.directions = directions("gravity");
        }
        break;
      case Motion::kStep:
        move_.directions = directions("step");
        read_distance("distance");
        break;
      case Motion::kSlide:
        read_slide();
        break;
      case Motion::kLeap:
        read_leap();
        break;
      case Motion::kHop:
        read_hop();
        break;
      case Motion::kRemove:
        move_.to = cells("remove");
        break;
      case Motion::kSow:
        read_sowing();
        break;
      case Motion::kPass:
        move_.mark = section_.parsed("pass", parse_pass_word);
        break;
    }
  }

  void read_distance(std::string_view key) {
    if (!section_.has(key)) {
      return;
    }
    const std::vector<std::string> texts = section_.words(key);
    if (texts.size() > (move_.motion == Motion::kSlide ? 2 : 1)) {
      section_.refuse(key, "a distance is one number or, for a slide, [least, most]");
    }
    const auto parse = [&](const std::string& text) {
      Expression steps =
          scope_.parse(section_, key, text, Type::kNumber, Known::kAfterThrow).expression;
      with_context(section_.place(key), [&] { check_magnitude(steps, text, rules_); });
      return steps;
    };
    move_.least = parse(texts.front());
    move_.most = parse(texts.back());
  }

  void read_slide() {
    move_.directions = directions("slide");
    move_.most = Expression::of(MoveRule::kAnyDistance);
    read_distance("distance");
    if (section_.has("count")) {
      if (section_.has("distance")) {
        section_.refuse("count", "a slide has either 'distance' or 'count', not both");
      }
      move_.counted = cells("count");
    }
  }

  void read_leap() {
    if (says("leap", "any")) {
      move_.most = Expression::of(MoveRule::kAnyDistance);
    } else if (rules_.board.shape == Shape::kGraph) {
      section_.refuse("leap", "the only leap on a graph is leap = \"any\"");
    } else {
      read_distance("leap");
    }
  }

  void read_hop() {
    move_.directions = directions("hop");
    move_.captures = scope_.read_flag(section_, "capture", "; 'over' says what may be hopped");
    move_.is_long = scope_.read_flag(section_, "long");
    move_.longest = scope_.read_flag(section_, "longest") && move_.captures;
    if (section_.has("longest") && !section_.has("capture")) {
      section_.refuse("longest", "'longest' needs capture = true");
    }
    if (says("chain", "optional")) {
      move_.chain = MoveRule::Chain::kOptional;
    } else if (scope_.read_flag(section_, "chain")) {
      move_.chain = MoveRule::Chain::kYes;
    }
  }

  void read_sowing() {
    if (!rules_.pits) {
      section_.refuse("sow", "'sow' needs a table [seeds]");
    }
    move_.to = cells("sow");
    const Expression along = directions("along");
    if (along.op != Op::kTrack) {
      section_.refuse("along", "'along' takes the name of a track");
    }
    const Track& track = *std::ranges::find(rules_.tracks, along.word, &Track::name);
    for (const std::vector<Point>& path : track.by_seat) {
      if (path.front() != path.back()) {
        section_.refuse("along", fmt::format("seeds are sown along a loop; end the track {} on {}",
                                             quote(track.name), point_text(path.front())));
      }
    }
    move_.directions = along;
    move_.skips = scope_.read_flag(section_, "skip");
  }

  void read_priority() {
    if (!section_.has("priority")) {
      move_.priority = scope_.read_flag(section_, "compulsory") ? 1 : 0;
    } else if (section_.has("compulsory")) {
      section_.refuse("compulsory", "a move has either 'priority' or 'compulsory', not both");
    } else {
      move_.priority =
          scope_.read_number(section_, "priority", {-kLargestArgument, kLargestArgument});
    }
  }

  void check_choices() const {
    const auto choices =
        std::ranges::count_if(rules_.effects_after(move_),
                              [](const Effect* effect) { return effect->choice.has_value(); });
    if (move_.condition.is(0) || choices == 0) {
      return;
    }
    if (move_.captures) {
      section_.refuse("capture",
                      "a hop that captures can't be followed by an effect with 'choose'");
    }
    if (choices > 1) {
      section_.refuse("effect", fmt::format("a move has at most one 'choose', and this one has {} "
                                            "among its own and the common effects",
                                            choices));
    }
  }

  const TomlSection& section_;
  Scope& scope_;
  const Rules& rules_;
  MoveRule move_;
};

}  // namespace

std::vector<MoveRule> read_move_rules(const TomlSection& file, Scope& scope) {
  std::vector<MoveRule> moves;
  for (const TomlSection& section : listed_tables(file, "move", kMaxMoveRules)) {
    if (MoveRule move = MoveRuleReader(section, scope).read(); !move.condition.is(0)) {
      moves.push_back(std::move(move));
    }
  }
  if (moves.empty()) {
    file.refuse("move", file.has("move") ? "the game needs a [[move]] whose 'if' can hold"
                                         : "the game needs a [[move]]");
  }
  return moves;
}

}  // namespace ludolab::composed
