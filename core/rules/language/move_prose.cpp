#include "ludolab/core/rules/language/move_prose.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "ludolab/core/rules/language/english.hpp"
#include "ludolab/core/rules/markdown.hpp"
#include "ludolab/util/join.hpp"

namespace ludolab::composed::prose {
namespace {

constexpr std::string_view kAgain = "move again";

bool starts_empty(const Rules& rules) {
  return std::ranges::all_of(rules.kinds, [](const Kind& kind) {
    return std::ranges::all_of(kind.start,
                               [](const Expression& cells) { return cells.op == Op::kNone; });
  });
}

/// Whether this move stacks the pieces in columns, and nothing else can leave a gap in them.
bool fills_columns(const Rules& rules, const MoveRule& move) {
  const auto drops = [](const MoveRule& any) {
    return any.motion == Motion::kPass ||
           (any.motion == Motion::kPlace && any.directions && any.directions->op == Op::kPhrase &&
            any.directions->word == "south");
  };
  return move.to.op == Op::kEmpty && rules.board.shape == Shape::kSquare &&
         rules.board.grid.holes().empty() && starts_empty(rules) &&
         std::ranges::all_of(rules.moves, drops) && !rules.has_action(Verb::kCapture) &&
         !rules.has_action(Verb::kPut);
}

/// Such as "in the phase *a* or *b*", or empty for all phases.
std::string during(const Rules& rules, Phases phases) {
  std::vector<std::string> names;
  for (std::size_t phase = 0; phase < rules.phases.size(); ++phase) {
    if ((phases >> phase & 1) != 0) {
      names.push_back('*' + rules.phases[phase] + '*');
    }
  }
  return names.size() == rules.phases.size() ? "" : "in the phase " + list_of(names, "or") + ", ";
}

std::string provided(const Rules& rules, const Expression& condition) {
  return condition.is(1) ? "" : "if " + English(rules).clause(condition) + ", ";
}

std::string placing(const Rules& rules, const MoveRule& move) {
  const English english(rules);
  const Kind& kind = rules.kinds[move.kind];
  const std::string piece = with_article(kind.name) + (kind.hand.empty() ? "" : " from your hand");
  if (fills_columns(rules, move)) {
    return fmt::format("place {} on the lowest empty cell of a column", piece);
  }
  return fmt::format("place {} on {}{}", piece, english.cells(move.to, Form::kOne),
                     move.directions ? fmt::format(", unless the next cell {} is empty",
                                                   english.directions(*move.directions))
                                     : "");
}

std::string mover(const Rules& rules, const MoveRule& move) {
  const English english(rules);
  const std::string noun =
      move.kind == kAnyKind ? english.piece_noun() : rules.kinds[move.kind].name;
  const bool neutral = move.kind != kAnyKind && rules.kinds[move.kind].neutral;
  return (neutral ? with_article(noun) : "one of your " + plural_of(noun)) +
         (move.from.op == Op::kBoard ? "" : ", which must be " + english.quality(move.from) + ',');
}

/// How a piece gets to its cell.
std::string way_of(const Rules& rules, const MoveRule& move) {
  const English english(rules);
  const std::string steps = english.amount(move.least, move.most, "step");
  if (move.motion == Motion::kLeap) {
    return move.most.is(MoveRule::kAnyDistance)
               ? "any distance, whatever lies between,"
               : steps + " away, straight or not and whatever lies between,";
  }
  std::string directions = english.directions(*move.directions);
  if (move.motion == Motion::kStep) {
    // A leap, such as "two cells diagonally", already says how far it goes.
    if (move.most.is(1) &&
        (directions.starts_with("two cells") || directions.starts_with("three cells") ||
         directions.starts_with("like "))) {
      return directions;
    }
    return fmt::format("{} {}{}", steps, directions, move.most.is(1) ? "" : ", over any pieces,");
  }
  if (move.motion == Motion::kHop) {
    return fmt::format("{} over {}{}", directions, english.pieces(move.over, Form::kOne),
                       move.is_long ? ", with any number of empty cells before and behind that,"
                                    : " next to it, to land right behind that");
  }
  return fmt::format("{} {}{}, passing only {},", move.counted ? "in a line" : steps, directions,
                     move.counted
                         ? fmt::format(", as many steps as there are {} on that whole line",
                                       english.cells(*move.counted, Form::kPlural))
                         : "",
                     move.over.op == Op::kEmpty ? "empty cells" : english.cells(move.over));
}

std::string motion_of(const Rules& rules, const MoveRule& move) {
  const English english(rules);
  switch (move.motion) {
    case Motion::kPlace:
      return placing(rules, move);
    case Motion::kRemove:
      return fmt::format(
          "remove from the game {}{}", english.pieces(move.to, Form::kOne),
          move.kind == kAnyKind ? "" : ", if it is " + with_article(rules.kinds[move.kind].name));
    case Motion::kSow:
      return fmt::format(
          "take all seeds from {}, and drop them one by one on the cells that follow {}{}",
          english.cells(move.to, Form::kOne), english.directions(*move.directions),
          move.skips ? ", skipping the emptied cell" : "");
    case Motion::kPass:
      return fmt::format("say `{}`, and move nothing", move.mark);
    default:
      return fmt::format("{} {} {} {} {}", move.motion == Motion::kHop ? "hop" : "move",
                         mover(rules, move), way_of(rules, move),
                         move.motion == Motion::kHop && !move.is_long ? "on" : "onto",
                         english.cells(move.to, Form::kOne));
  }
}

/// The sentences that follow a hop, each after a space.
std::string hop_details(const MoveRule& move) {
  const bool chains = move.chain != MoveRule::Chain::kNo;
  std::string text;
  if (chains) {
    text = move.captures && move.chain == MoveRule::Chain::kYes
               ? " It must go on hopping in this way while it can."
               : " It may go on hopping in this way, and stop after any hop.";
    text += are_always_empty(move.to) ? "" : " It lands only on empty cells.";
  }
  if (move.captures) {
    text += chains ? " The hopped pieces are captured when the move ends, and none is hopped twice."
                   : " The hopped piece is captured.";
  }
  if (move.captures && move.longest) {
    text += " Of such captures, you must choose one that takes the most pieces.";
  }
  return text;
}

/// The pieces on these cells that belong to a seat.
std::string owned_pieces(const Rules& rules, const Expression& cells) {
  const std::string text = English(rules).pieces(cells);
  const bool are_owned = !cells.uses(Op::kUnion) && !cells.uses(Op::kElse) &&
                         (text.starts_with("your ") || text.starts_with("the enemy "));
  return are_owned || std::ranges::none_of(rules.kinds, &Kind::neutral)
             ? text
             : text + " (but no neutral one)";
}

std::string action_text(const Rules& rules, const Effect& effect, const Action& action) {
  const English english(rules);
  const Expression& operand = action.operand;
  switch (action.verb) {
    case Verb::kPut: {
      const Kind& kind = rules.kinds[action.index];
      const Expression& cells =
          operand.op == Op::kChosen && effect.choice ? *effect.choice : operand;
      return fmt::format("put a new {}{} on {}{}", kind.name, kind.neutral ? "" : " of yours",
                         english.cells(operand),
                         are_always_empty(cells) ? "" : ", in place of any piece there");
    }
    case Verb::kPromote:
      return fmt::format("turn {} into {}", owned_pieces(rules, operand),
                         plural_of(rules.kinds[action.index].name));
    case Verb::kFlip:
      return fmt::format("give your colour to {}", owned_pieces(rules, operand));
    case Verb::kCapture:
      return rules.pits
                 ? fmt::format("capture the {}seeds in {}, and add the seeds to your score",
                               has_pieces(rules) ? "pieces and " : "", english.cells(operand))
                 : "capture " + english.pieces(operand);
    case Verb::kScore:
      return fmt::format("add {} to your score", english.number(operand));
    case Verb::kAgain:
      return std::string(kAgain);
    default:
      return fmt::format("go into the phase *{}*", rules.phases[action.index]);
  }
}

std::string effects_list(const Rules& rules, const std::vector<Effect>& effects,
                         std::size_t depth) {
  std::string list;
  for (const Effect& effect : effects) {
    std::vector<std::string> steps;
    if (effect.choice) {
      steps.push_back("choose " + English(rules).cells(*effect.choice, Form::kOne));
    }
    for (const Action& action : effect.actions) {
      steps.push_back(action_text(rules, effect, action));
    }
    // The next move comes after a change of phase.
    std::stable_partition(steps.begin(), steps.end(),
                          [](const std::string& step) { return step != kAgain; });
    if (!effect.condition.is(0) && !steps.empty()) {
      list +=
          markdown::bullet(sentence((depth > 0 ? "then " : "") + provided(rules, effect.condition) +
                                    join(steps, "; then ")) +
                               (effect.choice ? " Skip this if there is nothing to choose." : ""),
                           depth);
    }
  }
  return list;
}

std::string move_item(const Rules& rules, const MoveRule& move) {
  std::string text = sentence(during(rules, move.phases) + provided(rules, move.condition) +
                              motion_of(rules, move));
  const bool lands = move.moves_a_piece() || move.motion == Motion::kPlace;
  if (lands && move.chain == MoveRule::Chain::kNo && !are_always_empty(move.to)) {
    text += " A piece that stands there is captured.";
  }
  text += hop_details(move);
  if (!move.ensured.is(1)) {
    text += fmt::format(" This is allowed only if, after the move and its effects, {}.",
                        English(rules).clause(move.ensured));
  }
  if (move.resets && rules.uses(Op::kIdle)) {
    text += " This counts as progress.";
  }
  if (!move.mark.empty() && move.motion != Motion::kPass) {
    text += fmt::format(" It is written with `={}`.", move.mark);
  }
  return markdown::bullet(text) + effects_list(rules, move.effects, 1);
}

/// The common effects do not follow a move that is only a word.
std::string except_words(const Rules& rules) {
  std::vector<std::string> words;
  for (const MoveRule& move : rules.moves) {
    if (move.motion == Motion::kPass) {
      words.push_back('`' + move.mark + '`');
    }
  }
  return words.empty() ? "" : " but " + list_of(words);
}

std::string throw_text(const Rules& rules) {
  int total = 0;
  std::vector<std::string> sums;
  std::vector<std::string> weights;
  for (const auto& [sum, weight] : rules.throws) {
    total += weight;
    sums.push_back(std::to_string(sum));
    weights.push_back(std::to_string(weight));
  }
  const bool fair = std::ranges::count(weights, weights.front()) == std::ssize(weights);
  return sentence(
      fmt::format("{}each move begins with a throw of {}, {}", during(rules, rules.throw_phases),
                  list_of(sums, "or"),
                  fair ? "with equal chances"
                       : fmt::format("with chances of {} in {}", list_of(weights), total)));
}

}  // namespace

bool has_pieces(const Rules& rules) {
  return !starts_empty(rules) || rules.has_motion(Motion::kPlace) || rules.has_action(Verb::kPut);
}

std::string moves_section(const Rules& rules) {
  std::string text;
  if (!rules.phases.empty()) {
    text += markdown::paragraph(
        fmt::format("The game starts in the phase *{}*.", rules.phases.front()));
  }
  if (!rules.throws.empty()) {
    text += markdown::paragraph(throw_text(rules));
  }
  std::set<int, std::greater<>> priorities;
  for (const MoveRule& move : rules.moves) {
    priorities.insert(move.priority);
  }
  for (const int priority : priorities) {
    const bool first = priority == *priorities.begin();
    const bool alone = std::ranges::count(rules.moves, priority, &MoveRule::priority) == 1;
    text += markdown::paragraph(
                fmt::format("{} {}{}:", first ? "In your turn, make" : "Only if you cannot, make",
                            alone ? "this move" : "one of these moves",
                            first && priorities.size() > 1 ? " if you can" : "")) +
            '\n';
    for (const MoveRule& move : rules.moves) {
      text += move.priority == priority ? move_item(rules, move) : "";
    }
  }
  if (const std::string effects = effects_list(rules, rules.effects, 0); !effects.empty()) {
    text += markdown::paragraph(fmt::format("After each move{}{}:", except_words(rules),
                                            rules.effects.size() > 1 ? ", in this order" : "")) +
            '\n' + effects;
  }
  return text;
}

}  // namespace ludolab::composed::prose
