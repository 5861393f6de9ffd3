#include "ludolab/records/games/xiangqi/dhtmlxq.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "ludolab/records/games/xiangqi/piece_list.hpp"
#include "ludolab/records/notes.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/tags.hpp"
#include "ludolab/records/transcripts.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::xiangqi {
namespace {

constexpr std::string_view kDhtmlOpening = "[DhtmlXQ";
constexpr std::string_view kDhtmlClosing = "[/DhtmlXQ";
constexpr std::string_view kStartList =
    "8979695949392919097717866646260600102030405060708012720323436383";

constexpr auto kDhtmlTags = std::to_array<records::TagAlias>({{"place", "Site"},
                                                              {"title", "Title"},
                                                              {"open", "Opening"},
                                                              {"redteam", "RedTeam"},
                                                              {"blackteam", "BlackTeam"},
                                                              {"redrating", "RedElo"},
                                                              {"blackrating", "BlackElo"},
                                                              {"timerule", "TimeRule"},
                                                              {"redtime", "RedTime"},
                                                              {"blacktime", "BlackTime"},
                                                              {"remark", "Annotator"},
                                                              {"author", "Author"}});

/// Reads two digits for each point: the file, and the rank from Black's side.
std::vector<Point> dhtml_points(std::string_view text, std::string_view field, std::size_t group) {
  std::string digits(text);
  std::erase_if(digits, [](char byte) { return trim({&byte, 1}).empty(); });
  if (digits.find_first_not_of("0123456789") != std::string::npos || digits.size() % group != 0) {
    throw InputError(fmt::format("its {} is not made of groups of {} digits", field, group));
  }
  std::vector<Point> points;
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    points.push_back({digits[at] - '0', '9' - digits[at + 1]});
  }
  return points;
}

PieceList dhtml_pieces(std::string_view text) {
  constexpr int kOffTheBoard = 9;
  PieceList pieces;
  const std::vector<Point> points = dhtml_points(text, "binit", 2);
  if (points.size() != pieces.size()) {
    throw InputError(fmt::format("its binit has {} digits, not 64", 2 * points.size()));
  }
  std::ranges::transform(points, pieces.begin(), [](Point point) {
    return point.column == kOffTheBoard ? std::nullopt : std::optional(point);
  });
  return pieces;
}

/// Some pages put the whole tree into the list of moves, with the main line under `[0_1_0]`.
std::vector<PointMove> dhtml_moves(std::string_view text, records::Record& record) {
  constexpr std::string_view kMainLine = "[0_1_0]";
  if (const std::size_t start = text.find(kMainLine); start != std::string_view::npos) {
    if (std::ranges::count(text, '[') > 2) {
      record.note(records::kVariationsNote);
    }
    text.remove_prefix(start + kMainLine.size());
    text = text.substr(0, text.find('['));
  }
  const std::vector<Point> points = dhtml_points(text, "movelist", 4);
  std::vector<PointMove> moves;
  for (std::size_t at = 0; at < points.size(); at += 2) {
    moves.push_back({points[at], points[at + 1]});
  }
  return moves;
}

void add_dhtml_field(const Tag& field, const records::GameBinding& game, records::Record& record) {
  constexpr auto kReadApart = std::to_array<std::string_view>({"movelist", "binit", "fen"});
  // These only direct the viewer.
  constexpr auto kIdle = std::to_array<std::string_view>({"ver", "init", "firstnum", "length"});
  const auto& [name, value] = field;
  if (name == "red" || name == "black") {
    record.names[name == "red" ? 0 : 1] = value;
  } else if (name == "redname" || name == "blackname") {
    // Where both are given, `red` has the team as well.
    std::string& player = record.names[name == "redname" ? 0 : 1];
    player = player.empty() ? value : player;
    record.add_tag(name, value);
  } else if (name == "result") {
    record.result_text = value;
    record.winners = records::parse_result_field(value, game);
  } else if (name.starts_with("comment") || name.starts_with("move_")) {
    record.note(name.starts_with("move_") ? records::kVariationsNote : records::kCommentsNote);
  } else if (std::ranges::count(kReadApart, name) + std::ranges::count(kIdle, name) == 0) {
    const std::string_view tag = records::tag_for_alias(kDhtmlTags, name);
    record.add_tag(tag.empty() ? name : tag, value);
  }
}

class DhtmlReader {
 public:
  DhtmlReader(TextStream& text, const records::GameBinding& game, const records::RecordSink& sink)
      : text_(text), game_(game), sink_(sink) {}

  void read() {
    while (!text_.at_end()) {
      const int line = text_.line();
      if (text_.peek() == '[' && text_.take(kDhtmlOpening)) {
        read_opening(line);
      } else if (text_.peek() == '[' && text_.take(kDhtmlClosing)) {
        // The game goes on until the next begins, since a page may have its moves in a script.
        is_open_ = take_name().starts_with('_') && is_open_;
      } else if (const char byte = text_.take(); !trim({&byte, 1}).empty() && !is_open_ &&
                                                 std::exchange(stray_line_, line) != line) {
        records::report_stray_text(sink_, line);
      }
    }
    finish();
  }

 private:
  std::string take_name() {
    constexpr std::size_t kLongestFieldName = 64;
    const std::string_view ahead = text_.ahead(kLongestFieldName);
    std::string name = lowercase(ahead.substr(0, ahead.find_first_of("]\n[")));
    text_.skip(name.size());
    text_.take("]");
    return name;
  }

  /// A value ends at the next tag of DhtmlXQ, so that one without its end spoils no other.
  std::string take_value() {
    std::string value;
    const auto is_next = [&](std::string_view tag) {
      return equal_ignoring_case(text_.ahead(tag.size()), tag);
    };
    while (!text_.at_end() &&
           (text_.peek() != '[' || !(is_next(kDhtmlClosing) || is_next(kDhtmlOpening)))) {
      value.append(value.size() < TextStream::kLongestLine ? 1 : 0, text_.take());
    }
    is_cut_short_ = text_.at_end();
    return std::string(trim(value));
  }

  void read_opening(int line) {
    std::string name = take_name();
    if (!name.starts_with('_')) {
      if (has_a_frame_) {
        finish();
      }
      is_open_ = has_a_frame_ = true;
      first_line_ = first_line_.value_or(line);
      return;
    }
    name = name == "_move_0_1_0" ? "movelist" : name.substr(1);
    // Comments and variations are only noted, so one of each is enough.
    const bool is_numbered = name.starts_with("comment") || name.starts_with("move_");
    name = is_numbered ? name.substr(0, name.find_first_of("0123456789")) : name;
    std::string value = take_value();
    const bool comes_again = !records::tag_value(fields_, name).empty();
    if (value.empty() || (comes_again && is_numbered)) {
      return;
    }
    // Outside a frame, only a field that comes again shows the next.
    if (comes_again && !is_open_) {
      finish();
    }
    first_line_ = first_line_.value_or(line);
    if (fields_.size() <= records::kMostTags) {
      fields_.push_back({std::move(name), std::move(value)});
    }
  }

  void add_position_and_moves(records::Record& record) const {
    const std::vector<PointMove> moves =
        dhtml_moves(records::tag_value(fields_, "movelist"), record);
    const std::string_view pieces = records::tag_value(fields_, "binit");
    if (const std::string_view fen = records::tag_value(fields_, "fen");
        pieces.empty() && !fen.empty()) {
      records::add_text(fen, records::Begins::kWithPosition, game_, record);
    } else {
      set_position(dhtml_pieces(pieces.empty() ? kStartList : pieces), moves, 0, record);
    }
    add_moves(moves, record);
  }

  void finish() {
    records::Record record{.line = first_line_.value_or(text_.line())};
    for (const Tag& field : fields_) {
      add_dhtml_field(field, game_, record);
    }
    try {
      if (is_cut_short_) {
        throw InputError("it is cut short");
      }
      add_position_and_moves(record);
    } catch (const InputError& error) {
      record.reject(error.what(), record.line);
    }
    if (!fields_.empty()) {
      sink_(record);
    }
    fields_.clear();
    first_line_.reset();
    is_open_ = has_a_frame_ = false;
  }

  TextStream& text_;
  const records::GameBinding& game_;
  const records::RecordSink& sink_;
  std::vector<Tag> fields_;  ///< with their names in lower case
  std::optional<int> first_line_;
  int stray_line_ = 0;
  bool is_open_ = false;  ///< the reader is inside the frame `[DhtmlXQ]`
  bool has_a_frame_ = false;
  bool is_cut_short_ = false;
};

}  // namespace

bool begins_dhtmlxq(std::string_view line) {
  return line.find("[dhtmlxq") != std::string_view::npos;
}

void read_dhtmlxq(TextStream& text, const records::GameBinding& game,
                  const records::RecordSink& sink) {
  DhtmlReader(text, game, sink).read();
}

}  // namespace ludolab::xiangqi
