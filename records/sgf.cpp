#include "ludolab/records/sgf.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

/// Builds one record from the properties of a game's main line.
class SgfGame {
 public:
  SgfGame(const GameBinding& game, int line)
      : game_(game), sgf_(game.conventions.sgf), record_{.line = line} {}

  void add(const TreeProperty& property) {
    if (property.key == "pb" || property.key == "pw") {
      record_.names[property.key == "pb" ? 0 : 1] = property.value;
      return;
    }
    try {
      interpret(property.key, lowercase(trim(property.value)), property.line);
    } catch (const InputError& error) {
      record_.reject(error.what(), property.line);
    }
  }

  Record& finish(const TreeErrors& errors) {
    if (!setup_cells_.empty()) {
      record_.position = sgf_.position_of({setup_cells_, first_mover_.value_or(0)});
    }
    if (errors.too_deep) {
      record_.reject(
          fmt::format("its variations are nested deeper than the limit of {}", kDeepestNesting),
          record_.line);
    }
    if (errors.unclosed_tree) {
      record_.reject("it is cut short", record_.line);
    }
    return record_;
  }

 private:
  void interpret(std::string_view key, std::string_view value, int line) {
    if (key == "b" || key == "w") {
      first_mover_ = first_mover_.value_or(key == "w" ? 1 : 0);
      // GGF puts a score and a time after slashes.
      record_.add_move(move_in(value.substr(0, value.find('/'))), line);
    } else if (key == "ab" || key == "aw" || key == "ae") {
      set_up(value, key.back());
    } else if (key == "pl") {
      first_mover_ = first_mover_.value_or(value == "w" ? 1 : 0);
    } else if (key == "re") {
      record_.winners = winners_of(value);
    } else if (key == "gm") {
      check_game(value);
    } else if (key == "sz" && value != std::to_string(game_.board_size)) {
      throw InputError(fmt::format("the board is not {0} by {0}", game_.board_size));
    } else if (sgf_.read_property != nullptr) {
      sgf_.read_property(key, value, record_);
    }
  }

  /// A pass is an empty value or, on a board too small to have that point, `tt`.
  [[nodiscard]] std::string move_in(std::string_view value) const {
    constexpr int kLargestBoardWithoutTt = 19;
    value = trim(value);
    if (value.empty() || (value == "tt" && game_.board_size <= kLargestBoardWithoutTt)) {
      return std::string(kPassText);
    }
    return sgf_.read_move == nullptr ? std::string(value) : sgf_.read_move(value);
  }

  void check_game(std::string_view value) const {
    if (value != std::to_string(sgf_.game_number) &&
        std::find(sgf_.game_aliases.begin(), sgf_.game_aliases.end(), value) ==
            sgf_.game_aliases.end()) {
      throw InputError(
          fmt::format("it is a game of {}, not {}", quote(value), game_.conventions.title));
    }
  }

  /// Reads SGF's `b+12`, `0` and `draw`, and GGF's signed lead for Black.
  static std::optional<std::uint8_t> winners_of(std::string_view result) {
    if (result.starts_with("b+") || result.starts_with("w+")) {
      return winners_by(result.front() == 'b' ? 1 : -1);
    }
    const auto lead = result == "draw" ? 0 : parse_real(result.substr(0, result.find(':')));
    return lead ? std::optional(winners_by(*lead)) : std::nullopt;
  }

  /// `cells` is one point, or a rectangle as two corners around a colon.
  void set_up(std::string_view cells, char content) {
    if (sgf_.position_of == nullptr) {
      throw InputError(
          fmt::format("it sets up {}, and only games from the start can be read", sgf_.pieces));
    }
    if (!record_.moves.empty()) {
      throw InputError(fmt::format("it sets up {} after its first move", sgf_.pieces));
    }
    const int size = game_.board_size;
    setup_cells_.resize(size * size, ' ');
    const auto first = parse_point(move_in(split(cells, ':').front()));
    const auto last = parse_point(move_in(split(cells, ':').back()));
    if (!first || !last || std::max({first->column, first->row, last->column, last->row}) >= size) {
      throw InputError(fmt::format("{} is not a cell", quote(cells)));
    }
    for (int row = first->row; row <= last->row; ++row) {
      for (int column = first->column; column <= last->column; ++column) {
        setup_cells_[row * size + column] = content;
      }
    }
  }

  const GameBinding& game_;
  const SgfConventions& sgf_;
  Record record_;
  std::string setup_cells_;
  std::optional<Seat> first_mover_;
};

std::string sgf_move(const SgfConventions& sgf, std::string_view move) {
  if (move == kPassText) {
    return "";
  }
  return sgf.write_move == nullptr ? std::string(move) : sgf.write_move(move);
}

std::string sgf_result(const Entry& entry) {
  const Outcome outcome = entry.record.outcome();
  if (entry.is_unfinished()) {
    return "?";
  }
  if (outcome.won_by(0) == outcome.won_by(1)) {
    return "0";
  }
  const auto margin = entry.game.conventions.sgf.margin;
  return (outcome.won_by(0) ? "B+" : "W+") +
         (margin == nullptr ? "" : std::to_string(margin(entry)));
}

std::string sgf_setup_properties(const Entry& entry) {
  const GameBinding& game = entry.game;
  const SgfConventions& sgf = game.conventions.sgf;
  const std::string& position = entry.record.start_position;
  if (sgf.setup_of == nullptr) {
    if (!position.empty()) {
      throw InputError(
          fmt::format("game {} begins from a position, which SGF cannot hold for {}; try pgn",
                      entry.record.slot.index, game.spec));
    }
    return "";
  }
  const SgfSetup setup =
      sgf.setup_of(position.empty() ? game.rules->position_text(game.rules->start()) : position);
  std::string text;
  for (const auto& [key, content] : {std::pair("AB", 'b'), {"AW", 'w'}, {"AE", 'e'}}) {
    std::string points;
    for (int cell = 0; cell < std::ssize(setup.cells); ++cell) {
      if (setup.cells[cell] == content) {
        points += fmt::format(
            "[{}]", sgf_move(sgf, point_text({cell % game.board_size, cell / game.board_size})));
      }
    }
    text += points.empty() ? "" : key + points;
  }
  return text + (setup.to_move == 0 ? "PL[B]" : "PL[W]");
}

}  // namespace

void read_sgf(TextStream& text, const GameBinding& game, const RecordSink& sink) {
  while (!text.at_end()) {
    if (text.take() == '(' && trim(text.ahead(kLongestWord)).starts_with(';')) {
      SgfGame read(game, text.line());
      sink(read.finish(
          parse_game_tree(text, [&](const TreeProperty& property) { read.add(property); })));
    }
  }
}

std::string_view sgf_encoding(std::string_view bytes) {
  const std::size_t key = bytes.find("CA[");
  if (!trim(bytes).starts_with('(') || key == std::string_view::npos ||
      std::isalpha(static_cast<unsigned char>(bytes[key - 1])) != 0) {
    return "";
  }
  const std::string_view value = bytes.substr(key + 3);
  return trim(value.substr(0, value.find(']')));
}

std::string write_sgf(const Entry& entry) {
  const SgfConventions& sgf = entry.game.conventions.sgf;
  std::string text =
      fmt::format("(;GM[{}]FF[4]CA[UTF-8]SZ[{}]PB[{}]PW[{}]RE[{}]{}\n", sgf.game_number,
                  entry.game.board_size, escape_property(entry.name(0)),
                  escape_property(entry.name(1)), sgf_result(entry), sgf_setup_properties(entry));
  for (const PlyRecord& ply : entry.record.plies) {
    text += fmt::format(";{}[{}]", ply.mover == 0 ? 'B' : 'W', sgf_move(sgf, ply.move));
  }
  return text + ")\n";
}

}  // namespace ludolab::records
