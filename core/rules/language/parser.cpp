#include "ludolab/core/rules/language/parser.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/board/cell_list.hpp"
#include "ludolab/core/board/directions.hpp"
#include "ludolab/core/rules/language/tokens.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

struct InfixOperator {
  std::string_view sign;
  int precedence;
  Op op;
  Type operands;
};

constexpr int kComparisonPrecedence = 3;

/// A sign that has two meanings is listed twice, and its left operand picks one.
constexpr auto kInfixOperators = std::to_array<InfixOperator>({
    {"or", 1, Op::kOr, Type::kCondition},
    {"and", 2, Op::kAnd, Type::kCondition},
    {"=", kComparisonPrecedence, Op::kEqual, Type::kNumber},
    {"==", kComparisonPrecedence, Op::kEqual, Type::kNumber},
    {"!=", kComparisonPrecedence, Op::kUnequal, Type::kNumber},
    {"<", kComparisonPrecedence, Op::kLess, Type::kNumber},
    {"<=", kComparisonPrecedence, Op::kAtMost, Type::kNumber},
    {">", kComparisonPrecedence, Op::kGreater, Type::kNumber},
    {">=", kComparisonPrecedence, Op::kAtLeast, Type::kNumber},
    {"else", 4, Op::kElse, Type::kCells},
    {"|", 5, Op::kUnion, Type::kCells},
    {"|", 5, Op::kUnion, Type::kDirections},
    {"+", 6, Op::kAdd, Type::kNumber},
    {"-", 6, Op::kSubtract, Type::kNumber},
    {"-", 6, Op::kDifference, Type::kCells},
    {"&", 7, Op::kIntersection, Type::kCells},
    {"*", 7, Op::kMultiply, Type::kNumber},
    {"/", 7, Op::kDivide, Type::kNumber},
    {"%", 7, Op::kRemainder, Type::kNumber},
});

const InfixOperator* find_infix(std::string_view sign, Type left) {
  const InfixOperator* found = nullptr;
  for (const InfixOperator& infix : kInfixOperators) {
    if (infix.sign == sign && (found == nullptr || infix.operands == left)) {
      found = &infix;
    }
  }
  return found;
}

std::string_view type_in_words(Type type) {
  constexpr std::array<std::string_view, 4> kWords = {"cells", "a number", "a condition",
                                                      "directions"};
  return kWords[static_cast<int>(type)];
}

/// How a value of the wrong type was probably meant.
std::string_view advice_on(const Expression& value, Type wanted) {
  if (wanted == Type::kNumber && value.type == Type::kCells) {
    return "; count(CELLS) counts them, and '|' unites them";
  }
  const bool is_logic = value.op == Op::kAnd || value.op == Op::kOr || value.op == Op::kNot;
  return wanted == Type::kCells && is_logic
             ? "; on cells, write '&', '|' and '~' for and, or and not"
             : "";
}

/// Returns the function as the manual writes it, such as `line(CELLS, N[, DIRECTIONS])`.
std::string signature_of(const Function& function) {
  constexpr std::array<std::string_view, 4> kWords = {"CELLS", "N", "CONDITION", "DIRECTIONS"};
  std::string text;
  for (const auto& [type, fallback] : function.parameters) {
    const std::string_view word =
        function.op == Op::kNth && text.empty() ? "TRACK" : kWords[static_cast<int>(type)];
    const std::string item = fmt::format("{}{}", text.empty() ? "" : ", ", word);
    text += fallback.empty() ? item : '[' + item + ']';
  }
  return fmt::format("{}({})", function.name, text);
}

/// Says why a value that is known only at the time `known` can't be used before it.
std::string_view why_not_yet(Known known) {
  constexpr std::array<std::string_view, 5> kCauses = {
      "", "depends on the throw, and this value is fixed before the game starts",
      "depends on the position, and this value must not",
      "is known only after a move: in effects, 'ensure' and endings",
      "belongs only in the condition of an ending, and outside 'their'"};
  return kCauses[static_cast<int>(known)];
}

int count_nodes(const Expression& expression) {
  int count = 1;
  for (const Expression& argument : expression.arguments) {
    count += count_nodes(argument);
  }
  return count;
}

Expression condition_of(bool holds) { return {.number = holds ? 1 : 0}; }

Expression unary_node(Op op, Type type, Expression operand) {
  Expression node{.op = op, .type = type};
  node.arguments.push_back(std::move(operand));
  return node;
}

/// Applies an operator, and works out what its constant operands decide.
Expression folded_node(Op op, Type type, Expression left, Expression right) {
  if (left.op == Op::kNumber && right.op == Op::kNumber) {
    return {.type = type, .number = calculate(op, left.number, right.number)};
  }
  if (op == Op::kAnd || op == Op::kOr) {
    const int neutral = op == Op::kAnd ? 1 : 0;
    if (left.is(neutral) || right.is(1 - neutral)) {
      return right;
    }
    if (right.is(neutral) || left.is(1 - neutral)) {
      return left;
    }
  }
  Expression node = unary_node(op, type, std::move(left));
  node.arguments.push_back(std::move(right));
  return node;
}

/// Parses by precedence climbing, and checks types on the way.
class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, Type type, Known known, const Definitions& definitions,
                   const Rules& rules)
      : text_(lowercase(text)),
        tokens_(tokens_of(text_)),
        definitions_(definitions),
        rules_(rules),
        place_{type, known} {
    parsed_.size = 0;
  }

  Parsed parse() && {
    Expression value = infix();
    if (next_ < tokens_.size()) {
      refuse_token("an operator");
    }
    parsed_.expression = checked(std::move(value), place_.type, 0, "this key");
    return std::move(parsed_);
  }

 private:
  /// What the key or the argument that is being parsed takes.
  struct Place {
    Type type;
    Known known;
    bool is_argument = false;
  };

  [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const {
    return next_ + ahead < tokens_.size() ? tokens_[next_ + ahead] : "";
  }

  bool accept(std::string_view token) {
    const bool is_next = peek() == token;
    next_ += is_next ? 1 : 0;
    return is_next;
  }

  void expect(std::string_view token) {
    if (!accept(token)) {
      refuse_token(quote(token));
    }
  }

  /// The text from the token `first` to the last one that was taken.
  [[nodiscard]] std::string_view text_from(std::size_t first) const {
    const std::string_view last = tokens_[next_ - 1];
    return {tokens_[first].data(), last.data() + last.size()};
  }

  [[noreturn]] void refuse_token(std::string_view wanted) const {
    if (tokens_.empty()) {
      throw InputError(fmt::format("the value is empty; it takes {}", type_in_words(place_.type)));
    }
    if (peek().empty()) {
      throw InputError(fmt::format("{} ends where {} should follow", quote(trim(text_)), wanted));
    }
    if (is_word(peek()) && !names_cells(peek())) {
      refuse_if_unknown(peek());
    }
    throw InputError(
        fmt::format("{} has {} where {} should be", quote(trim(text_)), quote(peek()), wanted));
  }

  /// The board's words for directions, and the file's tracks.
  [[nodiscard]] std::vector<std::string> direction_names() const {
    std::vector<std::string> names = names_of(rules_.tracks);
    std::ranges::copy(direction_words(rules_.board.grid), std::back_inserter(names));
    return names;
  }

  void refuse_if_unknown(std::string_view word) const {
    std::vector<std::string> words;
    for (const auto& [name, definition] : definitions_) {
      words.push_back(name);
    }
    for (const std::vector<std::string>& more : {reserved_words(), all_direction_words()}) {
      words.insert(words.end(), more.begin(), more.end());
    }
    const auto is_known = [&](std::string_view part) {
      return std::ranges::count(words, part) > 0 || names_cells(part) || parse_integer(part);
    };
    if (is_known(word)) {
      return;
    }
    std::string advice;
    if (const std::size_t dash = word.rfind('-'); dash != std::string_view::npos &&
                                                  is_known(word.substr(0, dash)) &&
                                                  is_known(word.substr(dash + 1))) {
      advice = "; to subtract, put spaces round '-'";
    } else if (place_.type == Type::kDirections && !place_.is_argument) {
      advice = "; " + suggest(word, direction_names());
    } else if (const auto nearest = nearest_word(word, words)) {
      advice = fmt::format("; did you mean '{}'?", *nearest);
    }
    throw InputError(fmt::format("{} is not a word of the language or a name in this file{}",
                                 quote(word), advice));
  }

  /// Returns the expression that began at the token `first`, if `taker` can use it as a `type`.
  [[nodiscard]] Expression checked(Expression value, Type type, std::size_t first,
                                   std::string_view taker) const {
    if (value.type == Type::kCells && type == Type::kCondition) {
      return unary_node(Op::kAny, type, std::move(value));
    }
    if (value.type != type) {
      throw InputError(fmt::format("{} takes {}, and {} gives {}{}", taker, type_in_words(type),
                                   quote(text_from(first)), type_in_words(value.type),
                                   advice_on(value, type)));
    }
    return value;
  }

  void grow(int nodes) {
    parsed_.size += nodes;
    if (parsed_.size > kMaxExpressionSize) {
      throw InputError(fmt::format(
          "the expression has more than {} words and operators, with its regions written out",
          kMaxExpressionSize));
    }
  }

  /// Notes that `word` is used, directly or through the definition `name`.
  void depend_on(Known known, std::string_view word, std::string_view name) {
    if (known > place_.known) {
      const std::string through = name == word ? "" : fmt::format(", which {} uses,", quote(name));
      throw InputError(fmt::format("{}{} {}", quote(word), through, why_not_yet(known)));
    }
    if (known > parsed_.known) {
      parsed_.known = known;
      parsed_.latest_word = word;
    }
  }

  Expression infix(int least_precedence = 0) {
    const std::size_t first = next_;
    Expression left = operand();
    for (;;) {
      const InfixOperator* const found = find_infix(peek(), left.type);
      if (found == nullptr || found->precedence < least_precedence) {
        return left;
      }
      const auto& [sign, precedence, op, operands] = *found;
      left = checked(std::move(left), operands, first, quote(sign));
      const std::size_t second = ++next_;
      Expression right = checked(infix(precedence + 1), operands, second, quote(sign));
      grow(1);
      left = folded_node(op, precedence == kComparisonPrecedence ? Type::kCondition : operands,
                         std::move(left), std::move(right));
    }
  }

  Expression operand() {
    if (++depth_ > kMaxNesting) {
      throw InputError(fmt::format("the expression is nested more than {} deep", kMaxNesting));
    }
    Expression value;
    if (accept("(")) {
      value = infix();
      expect(")");
    } else {
      grow(1);
      value = prefixed();
    }
    --depth_;
    return value;
  }

  Expression prefixed() {
    const std::size_t after = next_ + 1;
    if (accept("not")) {
      Expression negated = checked(infix(kComparisonPrecedence), Type::kCondition, after, "'not'");
      return negated.op == Op::kNumber ? condition_of(negated.is(0))
                                       : unary_node(Op::kNot, Type::kCondition, std::move(negated));
    }
    if (accept("~")) {
      return unary_node(Op::kComplement, Type::kCells,
                        checked(operand(), Type::kCells, after, "'~'"));
    }
    if (accept("-")) {
      return folded_node(Op::kSubtract, Type::kNumber, Expression::of(0),
                         checked(operand(), Type::kNumber, after, "a leading '-'"));
    }
    return primary();
  }

  Expression primary() {
    const std::string_view token = peek();
    if (!token.empty() && token.front() >= '0' && token.front() <= '9') {
      return number();
    }
    if (accept("true") || accept("false")) {
      return condition_of(token == "true");
    }
    if (accept("their")) {
      return from_next_seat();
    }
    if (names_cells(token)) {
      return cell_list();
    }
    // A kind may be called like a direction, as a knight is.
    const bool is_defined = definitions_.contains(token);
    const bool takes_cells = place_.type == Type::kCells || place_.type == Type::kCondition;
    if (is_direction_next() && (!is_defined || !takes_cells)) {
      return phrase();
    }
    if (is_defined) {
      return name();
    }
    const auto function = std::ranges::find(functions(), token, &Function::name);
    if (function == functions().end()) {
      refuse_token("a value");
    }
    ++next_;
    return call(*function);
  }

  Expression number() {
    const std::string_view digits = tokens_[next_++];
    const std::optional<std::int64_t> value = parse_integer(digits);
    if (!value || *value > kLargestValue) {
      throw InputError(fmt::format("{} is more than {}", quote(digits), kLargestValue));
    }
    return Expression::of(static_cast<int>(*value));
  }

  Expression cell_list() {
    const std::size_t first = next_;
    while (names_cells(peek()) || (peek() == "," && !place_.is_argument && names_cells(peek(1)))) {
      ++next_;
    }
    grow(static_cast<int>(next_ - first) - 1);
    return {.op = Op::kCellList,
            .type = Type::kCells,
            .points = parse_cells(rules_.board.grid, text_from(first))};
  }

  [[nodiscard]] bool is_direction_next() const {
    return std::ranges::count(all_direction_words(), peek()) > 0;
  }

  Expression phrase() {
    std::vector<std::string> words;
    while (is_direction_next()) {
      words.emplace_back(tokens_[next_++]);
    }
    const std::string text = join(words, " ");
    const Grid& grid = rules_.board.grid;
    std::vector<Point> ways;
    for (const Point heading : rules_.headings) {
      const std::vector<Point> more = directions_in(text, grid, heading);
      ways.insert(ways.end(), more.begin(), more.end());
    }
    if (ways.empty()) {
      throw InputError(fmt::format("{} leaves no direction", quote(text)));
    }
    if (rules_.board.shape == Shape::kGraph &&
        std::ranges::any_of(ways, [&](Point way) { return grid.steps_between(way, {}) > 1; })) {
      throw InputError(
          fmt::format("{} leaps, and on a graph directions follow lines", quote(text)));
    }
    return {.op = Op::kPhrase, .type = Type::kDirections, .word = text};
  }

  Expression name() {
    const auto& [word, definition] = *definitions_.find(tokens_[next_++]);
    depend_on(definition.known, definition.latest_word, word);
    grow(definition.size - 1);
    Expression value = definition.expression;
    if (value.op == Op::kTrack) {
      value.number = accept("reversed") ? 1 : 0;
    }
    return value;
  }

  [[nodiscard]] bool is_kind_next() const {
    const auto found = definitions_.find(peek());
    return found != definitions_.end() && found->second.expression.op == Op::kKind;
  }

  Expression argument(Type type, Known known) {
    const Place outer = std::exchange(place_, {type, std::min(known, place_.known), true});
    Expression value = infix();
    place_ = outer;
    return value;
  }

  Expression from_next_seat() {
    expect("(");
    Expression value = argument(place_.type, Known::kAfterMove);
    expect(")");
    const Type type = value.type;
    return value.op == Op::kNumber ? value : unary_node(Op::kTheir, type, std::move(value));
  }

  Expression call(const Function& function) {
    depend_on(function.known, function.name, function.name);
    check_table_for(function);
    Expression value{.op = function.op, .type = function.type};
    if (!function.parameters.empty()) {
      value.arguments = arguments_of(function);
    } else if (value.op == Op::kHand && accept("(")) {
      value.arguments.push_back(kind_with_hand());
      expect(")");
    } else if ((value.op == Op::kOwn || value.op == Op::kEnemy || value.op == Op::kNeutral) &&
               is_kind_next()) {
      grow(2);
      return folded_node(Op::kIntersection, Type::kCells, value, name());
    }
    if (value.op == Op::kNth && value.arguments.front().op != Op::kTrack) {
      throw InputError("'nth' takes the name of a track, as in nth(path, 3)");
    }
    return value;
  }

  void check_table_for(const Function& function) const {
    if (function.op == Op::kThrow && rules_.throws.empty()) {
      throw InputError("'throw' needs a table [throw]");
    }
    if ((function.op == Op::kSeeds || function.op == Op::kHolding) && !rules_.pits) {
      throw InputError(quote(function.name) + " needs a table [seeds]");
    }
  }

  Expression kind_with_hand() {
    if (!is_kind_next()) {
      refuse_token("a kind of piece");
    }
    Expression kind = name();
    if (rules_.kinds[kind.number].hand.empty()) {
      throw InputError(fmt::format("the kind {} has no 'hand'", quote(kind.word)));
    }
    return kind;
  }

  /// An argument goes to the next parameter of its type, and those before it get their defaults.
  std::vector<Expression> arguments_of(const Function& function) {
    const std::vector<Parameter>& parameters = function.parameters;
    const auto refuse = [&](std::string_view cause) {
      throw InputError(fmt::format("{}; write {}", cause, signature_of(function)));
    };
    std::vector<Expression> values;
    const auto fill_defaults_until = [&](std::optional<Type> type) {
      while (values.size() < parameters.size() && parameters[values.size()].type != type &&
             !parameters[values.size()].fallback.empty()) {
        values.push_back(default_for(parameters[values.size()], values.back()));
      }
    };
    for (bool has_more = accept("("); has_more; has_more = accept(",")) {
      if (values.size() == parameters.size()) {
        refuse(quote(function.name) + " has too many arguments");
      }
      const std::size_t first = next_;
      Expression value = argument(parameters[values.size()].type, Known::kInEnding);
      fill_defaults_until(value.type);
      if (values.size() == parameters.size() || parameters[values.size()].type != value.type) {
        refuse(fmt::format("{} gives {}, which {} does not take there", quote(text_from(first)),
                           type_in_words(value.type), quote(function.name)));
      }
      if (value.type == Type::kNumber) {
        check_numeric_argument(value, text_from(first));
      }
      values.push_back(std::move(value));
    }
    if (!values.empty()) {
      expect(")");
    }
    fill_defaults_until(std::nullopt);
    if (values.size() < parameters.size()) {
      refuse(quote(function.name) + " lacks an argument");
    }
    return values;
  }

  void check_numeric_argument(const Expression& value, std::string_view text) const {
    if (std::ranges::any_of(functions(), [&](const Function& function) {
          return function.known > Known::kAfterThrow && value.uses(function.op);
        })) {
      throw InputError(fmt::format(
          "{} depends on the position; a function's numbers may use parameters, 'seat' and 'throw'",
          quote(text)));
    }
    check_magnitude(value, text, rules_);
  }

  Expression default_for(const Parameter& parameter, const Expression& previous) {
    Expression value =
        parameter.fallback == "="
            ? previous
            : parse_expression(parameter.fallback, parameter.type, Known::kInEnding, {}, rules_)
                  .expression;
    grow(count_nodes(value));
    return value;
  }

  std::string text_;
  std::vector<std::string_view> tokens_;
  const Definitions& definitions_;
  const Rules& rules_;
  Place place_;
  std::size_t next_ = 0;
  int depth_ = 0;
  Parsed parsed_;
};

}  // namespace

std::vector<std::string> reserved_words() {
  std::vector<std::string> words = names_of(functions());
  words.insert(words.end(), {"and", "or", "not", "else", "their", "true", "false", "reversed",
                             "any", "optional"});
  return words;
}

const std::vector<std::string>& all_direction_words() {
  // Squares have every word that hexagons have.
  static const std::vector<std::string> words = direction_words(Grid::square(1));
  return words;
}

Parsed parse_expression(std::string_view text, Type type, Known known,
                        const Definitions& definitions, const Rules& rules) {
  return ExpressionParser(text, type, known, definitions, rules).parse();
}

void check_magnitude(const Expression& number, std::string_view text, const Rules& rules) {
  const auto check = [&](int thrown) {
    for (int seat = 0; seat < rules.seats(); ++seat) {
      const int value = value_for(number, seat, rules.seats(), thrown);
      if (std::abs(value) > kLargestArgument) {
        throw InputError(fmt::format("{} can be {}, and must stay within {} of 0", quote(text),
                                     value, kLargestArgument));
      }
    }
  };
  check(0);
  std::ranges::for_each(rules.throws, check, &Throw::sum);
}

}  // namespace ludolab::composed
