#include "ludolab/records/sgf.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/records/notes.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/tags.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

constexpr auto kSgfTags = std::to_array<TagAlias>(
    {{"EV", "Event"},    {"PC", "Site"},      {"DT", "Date"},      {"RO", "Round"},
     {"GN", "Title"},    {"ON", "Opening"},   {"KM", "Komi"},      {"BR", "BlackElo"},
     {"WR", "WhiteElo"}, {"BT", "BlackTeam"}, {"WT", "WhiteTeam"}, {"TM", "TimeLimit"},
     {"OT", "Overtime"}, {"RU", "Rules"},     {"AN", "Annotator"}, {"SO", "Source"},
     {"US", "Author"},   {"CP", "Copyright"}, {"HA", "Handicap"},  {"GC", "Remark"}});

/// Converts a whole date between PGN's 2024.01.31 and SGF's 2024-01-31.
std::string with_date_separator(std::string_view date, char from, char to) {
  std::string converted(date);
  if (date.size() == 10 && date[4] == from && date[7] == from &&
      date.find('?') == std::string_view::npos) {
    converted[4] = converted[7] = to;
  }
  return converted;
}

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
      keep_or_note(property);
      interpret(property.key, lowercase(trim(property.value)), property.line);
    } catch (const InputError& error) {
      record_.reject(error.what(), property.line);
    }
  }

  Record& finish(const TreeErrors& errors) {
    const bool is_set_up = !setup_cells_.empty() || (is_side_set_up_ && record_.position.empty());
    if (is_set_up && sgf_.position_of != nullptr) {
      setup_cells_.resize(game_.board_size * game_.board_size, ' ');
      record_.position = sgf_.position_of({setup_cells_, first_mover_.value_or(0)});
    }
    if (errors.has_variations) {
      record_.note(kVariationsNote);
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
  /// Keeps a property as a tag, or notes that it is left out, unless `interpret` reads it.
  void keep_or_note(const TreeProperty& property) {
    constexpr auto kRead = std::to_array<std::string_view>(
        {"b", "w", "ab", "aw", "ae", "pl", "re", "gm", "sz", "ff", "ca", "ap", "st", "bo"});
    const auto& [key, value, line] = property;
    const std::string_view own = tag_for_alias(sgf_.tags, key);
    const std::string_view tag = own.empty() ? tag_for_alias(kSgfTags, key) : own;
    if (!tag.empty()) {
      record_.add_tag(tag, tag == "Date" ? with_date_separator(value, '-', '.') : value);
    } else if (key == "c") {
      record_.note(kCommentsNote);
    } else if (std::ranges::count(kRead, key) == 0 && !value.empty()) {
      record_.note(fmt::format("the property {} is left out", quote(uppercase(key))));
    }
  }

  void interpret(std::string_view key, std::string_view value, int line) {
    if (key == "b" || key == "w") {
      first_mover_ = first_mover_.value_or(key == "w" ? 1 : 0);
      // GGF puts a score and a time after slashes.
      const std::size_t slash = value.find('/');
      record_.add_move(move_in(value.substr(0, slash)), line, key == "w" ? 1 : 0);
      if (value.find_first_not_of('/', slash) != std::string_view::npos) {
        record_.note("the scores and times of moves are left out");
      }
    } else if (key == "ab" || key == "aw" || key == "ae") {
      set_up(value, key.back());
    } else if (key == "pl") {
      is_side_set_up_ = is_side_set_up_ || !first_mover_;
      first_mover_ = first_mover_.value_or(value == "w" ? 1 : 0);
    } else if (key == "re") {
      record_.winners = winners_of(value);
      record_.details.reason = record_.winners ? reason_of(value) : "";
      record_.result_text = uppercase(value.substr(0, value.find(':')));
      if (sgf_.read_property != nullptr) {
        sgf_.read_property(key, value, record_);
      }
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

  /// Reads the mark in SGF's `b+time` or GGF's `-64:r`.
  static std::string_view reason_of(std::string_view result) {
    const std::size_t colon = result.find(':');
    const std::size_t mark = colon != std::string_view::npos ? colon + 1 : 2;
    switch (mark < result.size() ? result[mark] : ' ') {
      case 't':
        return kOutOfTimeReason;
      case 'r':
        return kResignationReason;
      case 'f':
        return kForfeitReason;
      default:
        return "";
    }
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
  bool is_side_set_up_ = false;  ///< by PL, before the first move
};

std::string sgf_move(const SgfConventions& sgf, std::string_view move) {
  if (move == kPassText) {
    return std::string(sgf.pass);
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
  const std::string winner = outcome.won_by(0) ? "B+" : "W+";
  if (const Loss loss = loss_of(entry.record); loss != Loss::kOther) {
    return winner + (loss == Loss::kOnTime ? 'T' : "RF"[loss == Loss::kByForfeit ? 1 : 0]);
  }
  const SgfConventions& sgf = entry.game.conventions.sgf;
  const double margin = sgf.margin == nullptr ? 0 : sgf.margin(entry);
  return margin == 0 ? winner : fmt::format("{}{:g}", winner, margin);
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
  constexpr std::size_t kLongestGap = 1000;
  std::string first_encoding;
  for (int stray_line = 0; !text.at_end();) {
    const char next = text.take();
    if (next == '(' && trim(text.ahead(kLongestGap)).starts_with(';')) {
      SgfGame read(game, text.line());
      std::string encoding;
      Record& record = read.finish(parse_game_tree(text, [&](const TreeProperty& property) {
        encoding = property.key == "ca" ? lowercase(trim(property.value)) : encoding;
        read.add(property);
      }));
      first_encoding = first_encoding.empty() ? encoding : first_encoding;
      if (!encoding.empty() && encoding != first_encoding) {
        record.note(
            "a game declares another encoding than the file is read in, so its text may be wrong");
      }
      sink(record);
    } else if (std::isalpha(static_cast<unsigned char>(next)) != 0 &&
               std::exchange(stray_line, text.line()) != text.line()) {
      // GGS puts a count before its games, which is no text.
      report_stray_text(sink, stray_line);
    }
  }
}

std::string_view sgf_encoding(std::string_view bytes) {
  const std::size_t key = bytes.find("CA[");
  const bool is_in_a_tree = trim(bytes).starts_with('(') || bytes.find("\n(;") < key;
  if (!is_in_a_tree || bytes.starts_with(kByteOrderMark) || key == std::string_view::npos ||
      std::isalpha(static_cast<unsigned char>(bytes[key - 1])) != 0) {
    return "";
  }
  const std::string_view value = bytes.substr(key + 3);
  // Files that declare these have Windows' supersets. In iconv's Shift_JIS, `\` is also a yen sign.
  constexpr auto kSupersets = std::to_array<TagAlias>(
      {{"Shift_JIS", "CP932"}, {"Shift-JIS", "CP932"}, {"SJIS", "CP932"}, {"GB2312", "GB18030"}});
  const std::string_view declared = trim(value.substr(0, value.find(']')));
  const std::string_view superset = tag_for_alias(kSupersets, declared);
  return superset.empty() ? declared : superset;
}

bool sgf_holds_tag(std::string_view name) {
  return name == kRecordedResultTag || !alias_for_tag(kSgfTags, name).empty();
}

std::string tag_properties(std::span<const Tag> tags, std::span<const TagAlias> keys) {
  std::string text;
  for (const auto& [name, value] : tags) {
    if (const std::string_view key = alias_for_tag(keys, name); !key.empty()) {
      text += fmt::format("{}[{}]", key, escape_property(value));
    }
  }
  return text;
}

std::string write_sgf(const Entry& entry) {
  const SgfConventions& sgf = entry.game.conventions.sgf;
  std::vector<Tag> tags = entry.record.tags;
  for (auto& [name, value] : tags) {
    value = name == "Date" ? with_date_separator(value, '.', '-') : value;
  }
  std::string text = fmt::format(
      "(;GM[{}]FF[4]CA[UTF-8]SZ[{}]PB[{}]PW[{}]RE[{}]{}{}\n", sgf.game_number,
      entry.game.board_size, escape_property(entry.name(0)), escape_property(entry.name(1)),
      sgf_result(entry), tag_properties(tags, kSgfTags), sgf_setup_properties(entry));
  for (const PlyRecord& ply : entry.record.plies) {
    text += fmt::format(";{}[{}]", ply.mover == 0 ? 'B' : 'W', sgf_move(sgf, ply.move));
  }
  return text + ")\n";
}

}  // namespace ludolab::records
