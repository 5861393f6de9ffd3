#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/core/replay.hpp"
#include "ludolab/engines/games/othello/ggf.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

constexpr int kOthelloSide = 8;

/// SGF also has a letter for the row, as in Go.
std::string cell_named(std::string_view text) {
  std::string cell = lowercase(trim(text));
  if (cell.size() == 2 && cell[0] <= 'h' && cell[1] >= 'a' && cell[1] <= 'h') {
    cell[1] = static_cast<char>(cell[1] - 'a' + '1');
  }
  return cell.empty() || cell == "tt" ? std::string(kPassText) : cell;
}

/// Collects one game from the properties of its main line.
class TreeGame {
 public:
  explicit TreeGame(int line) : record_{.line = line} {}

  void take(const std::string& key, const std::string& value, int line) {
    try {
      interpret(key, lowercase(trim(value)), line);
    } catch (const InputError& error) {
      record_.spoil(error.what(), line);
    }
    if (key == "pb" || key == "pw") {
      record_.names[key == "pb" ? 0 : 1] = value;
    }
  }

  Record& record() {
    if (!discs_.empty()) {
      record_.position = fmt::format("{} {}", discs_, side_ == 'w' ? 'O' : 'X');
    }
    return record_;
  }

 private:
  void interpret(const std::string& key, const std::string& value, int line) {
    if (key == "b" || key == "w") {
      side_ = side_ == 0 ? key.front() : side_;
      record_.add_move(cell_named(split(value, '/').front()), line);
    } else if (key == "bo") {
      record_.position = engines::ggf_position(value);
    } else if (key == "ab" || key == "aw" || key == "ae") {
      set_up(value, key == "ae" ? '-' : "XO"[key == "ab" ? 0 : 1]);
    } else if (key == "pl" && side_ == 0) {
      side_ = value == "w" ? 'w' : 'b';
    } else if (key == "re") {
      record_.winners = winners_of(value);
    } else {
      check_kind(key, value);
    }
  }

  static void check_kind(const std::string& key, const std::string& value) {
    if (key == "gm" && value != "2" && value != "othello" && value != "reversi") {
      throw InputError(fmt::format("it is a game of {}, not Othello", quote(value)));
    }
    if (key == "sz" && value != "8") {
      throw InputError("the board is not 8 by 8");
    }
    if (key == "ty" && value.find('a') != std::string::npos && value != "standard") {
      throw InputError("it is a game of anti-Othello, in which the fewer discs win");
    }
  }

  /// SGF's `b+12`, or GGF's lead for Black.
  static std::optional<std::uint8_t> winners_of(std::string_view result) {
    if (result.starts_with("b+") || result.starts_with("w+")) {
      return winners_by(result.front() == 'b' ? 1 : -1);
    }
    const auto lead = result == "draw" ? 0 : parse_real(result.substr(0, result.find(':')));
    return lead ? std::optional(winners_by(*lead)) : std::nullopt;
  }

  /// On the usual start, whose four discs a file may list or not.
  void set_up(std::string_view cells, char disc) {
    if (!record_.moves.empty()) {
      throw InputError("it sets up discs after its first move");
    }
    discs_ = discs_.empty() ? fmt::format("{0:-<27}OX------XO{0:-<27}", "") : discs_;
    const auto first = parse_point(cell_named(split(cells, ':').front()));
    const auto last = parse_point(cell_named(split(cells, ':').back()));
    if (!first || !last ||
        std::max({first->column, first->row, last->column, last->row}) >= kOthelloSide) {
      throw InputError(fmt::format("{} is no cell", quote(cells)));
    }
    for (int row = first->row; row <= last->row; ++row) {
      for (int column = first->column; column <= last->column; ++column) {
        discs_[row * kOthelloSide + column] = disc;
      }
    }
  }

  Record record_;
  std::string discs_;
  char side_ = 0;
};

/// Up to the closing bracket, or nothing if the file ends or the next game begins first.
std::optional<std::string> take_value(TextStream& text) {
  std::string value;
  for (text.take();
       !text.at_end() && (text.peek() != '(' || !equal_ignoring_case(text.ahead(5), "(;GM["));) {
    const char next = text.take();
    if (next == ']') {
      return value;
    }
    value.append(value.size() <= kLongestWord ? 1 : 0, next == '\\' ? text.take() : next);
  }
  return std::nullopt;
}

/// The main line is all that comes before the first closing parenthesis.
void read_tree(TextStream& text, const RecordSink& sink) {
  TreeGame game(text.line());
  std::string key;
  bool has_a_value = false;
  bool in_main_line = true;
  std::int64_t depth = 1;
  std::int64_t deepest = 1;
  while (depth > 0 && !text.at_end() &&
         (text.peek() != '(' || !equal_ignoring_case(text.ahead(5), "(;GM["))) {
    if (const int line = text.line(); text.peek() == '[') {
      if (const auto value = take_value(text); value && in_main_line) {
        game.take(lowercase(key), *value, line);
      }
      has_a_value = true;
    } else if (const char next = text.take(); std::isalpha(static_cast<unsigned char>(next)) != 0) {
      key = (std::exchange(has_a_value, false) ? "" : key.substr(0, 3)) + next;
    } else {
      depth += (next == '(' ? 1 : 0) - (next == ')' ? 1 : 0);
      in_main_line = in_main_line && next != ')';
      deepest = std::max(deepest, depth);
    }
  }
  Record& record = game.record();
  if (deepest > kDeepestNesting) {
    record.spoil(
        fmt::format("its variations are nested deeper than the limit of {}", kDeepestNesting),
        record.line);
  }
  if (depth > 0) {
    record.spoil("it is cut short", record.line);
  }
  sink(record);
}

std::string property_text(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    safe += std::string(letter == ']' || letter == '\\' || letter == '(' ? "\\" : "") + letter;
  }
  return safe;
}

/// Black's lead in discs if that decided the game, and else only its sign.
int lead_of_black(const Entry& entry) {
  const std::string_view cells =
      std::string_view(entry.record.final_position).substr(0, kOthelloSide * kOthelloSide);
  const auto discs =
      static_cast<int>(std::ranges::count(cells, 'X') - std::ranges::count(cells, 'O'));
  const Outcome outcome = entry.record.outcome();
  const int sign = (outcome.won_by(0) ? 1 : 0) - (outcome.won_by(1) ? 1 : 0);
  return sign * std::max(sign * discs, 1);
}

}  // namespace

void read_game_trees(TextStream& text, const LoadedGame& /*game*/, const RecordSink& sink) {
  while (!text.at_end()) {
    if (text.take() == '(' && trim(text.ahead(kLongestWord)).starts_with(';')) {
      read_tree(text, sink);
    }
  }
}

std::string ggf_entry(const Entry& entry) {
  const Replay replay(*entry.game.rules, entry.record);
  return engines::ggf_text(
             *entry.game.rules, replay.states.front(), replay.moves, {},
             fmt::format("PB[{}]PW[{}]RE[{}]", property_text(entry.name(0)),
                         property_text(entry.name(1)),
                         entry.is_unfinished() ? "?" : fmt::format("{:+}", lead_of_black(entry)))) +
         '\n';
}

std::string sgf_entry(const Entry& entry) {
  const GameRecord& game = entry.record;
  const int lead = lead_of_black(entry);
  const std::string result =
      lead == 0 ? "0" : fmt::format("{}+{}", lead > 0 ? 'B' : 'W', std::abs(lead));
  std::string text =
      fmt::format("(;GM[2]FF[4]CA[UTF-8]SZ[8]PB[{}]PW[{}]RE[{}]", property_text(entry.name(0)),
                  property_text(entry.name(1)), entry.is_unfinished() ? "?" : result);
  const AnyGame& rules = *entry.game.rules;
  const std::string usual = rules.position_text(rules.start());
  const std::string& start = game.start_position.empty() ? usual : game.start_position;
  for (const auto& [key, disc] : {std::pair("AB", 'X'), {"AW", 'O'}, {"AE", '-'}}) {
    std::string cells;
    for (int cell = 0; cell < kOthelloSide * kOthelloSide; ++cell) {
      const bool is_listed = start[cell] == disc && (disc != '-' || usual[cell] != '-');
      cells += is_listed
                   ? fmt::format("[{}]", point_text({cell % kOthelloSide, cell / kOthelloSide}))
                   : "";
    }
    text += cells.empty() ? "" : key + cells;
  }
  text += fmt::format("PL[{}]\n", start.back() == 'X' ? 'B' : 'W');
  for (const PlyRecord& ply : game.plies) {
    text +=
        fmt::format(";{}[{}]", ply.mover == 0 ? 'B' : 'W', ply.move == kPassText ? "" : ply.move);
  }
  return text + ")\n";
}

}  // namespace ludolab::records
