#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/records/pgn.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {
namespace {

constexpr std::size_t kLongestTag = 10'000;
constexpr std::size_t kMostTags = 1000;

/// Real files often leave out the tags, the result or the blank lines, so any of these may begin a
/// game: a tag after moves, a tag that comes again, the move number 1, and a first move.
class PgnReader {
 public:
  PgnReader(TextStream& text, const GameBinding& game, const RecordSink& sink)
      : text_(text), game_(game), pgn_(game.conventions.pgn), sink_(sink) {}

  void read() {
    while (!text_.at_end()) {
      if (!skip_pgn_space(text_)) {
        read_token();
      }
    }
    finish();
  }

 private:
  void read_token() {
    const char next = text_.peek();

    const bool may_begin_a_comment = text_.at_line_start() || !pgn_.marks_mate;
    if (next == ';' || (may_begin_a_comment && (next == '%' || next == '#'))) {
      text_.take_line();
    } else if (next == '{' || ((next & 0x80) != 0 && text_.take("｛"))) {
      skip_comment();
    } else if (next == '[' && (depth_ == 0 || text_.at_line_start())) {
      read_tag();
    } else if (!pgn_.container_end.empty() && text_.take(pgn_.container_end)) {
      finish();
    } else if (next == '(' || next == ')') {
      nest(text_.take() == '(' ? 1 : -1);
    } else if (!read_container_header()) {
      read_word();
    }
  }

  void nest(int change) {
    depth_ = std::clamp(depth_ + change, -1, kDeepestNesting + 1);
    if (record_ && (depth_ < 0 || depth_ > kDeepestNesting)) {
      record_->reject(depth_ < 0
                          ? "a ')' closes no variation"
                          : fmt::format("its variations are nested deeper than the limit of {}",
                                        kDeepestNesting),
                      text_.line());
    }
    depth_ = record_ ? std::max(depth_, 0) : 0;
  }

  bool a_tag_begins_the_line() {
    if (!text_.at_line_start() || text_.peek() != '[') {
      return false;
    }
    const std::string_view rest = text_.ahead(32).substr(1);
    const auto* const end = std::find_if_not(
        rest.begin(), rest.end(), [](unsigned char letter) { return std::isalpha(letter); });
    return end != rest.begin() && std::string_view(end, rest.end()).starts_with(" \"");
  }

  void skip_comment() {
    const int line = text_.line();
    while (!text_.at_end() && !a_tag_begins_the_line()) {
      if (text_.take("｝") || text_.take() == '}') {
        return;
      }
    }
    begin();
    record_->reject("a comment is not closed", line);
    finish();
  }

  /// A value ends at a quote before a bracket, since many writers escape nothing.
  void read_tag() {
    const int line = text_.line();
    std::string tag;
    for (text_.take(); !text_.at_end() && tag.size() < kLongestTag &&
                       (text_.peek() != '[' || !text_.at_line_start());) {
      const char next = text_.take();
      const std::string_view so_far = next == ']' ? trim(tag) : "";
      if (next == ']' && (so_far.find('"') == std::string_view::npos ||
                          (so_far.ends_with('"') && so_far.find('"') + 1 < so_far.size() &&
                           !value_continues(so_far)))) {
        return add_tag(tag, line);
      }
      tag += next;
    }
    add_tag("", line);
    record_->reject("a tag is not closed", line);
  }

  /// Whether the quote that a tag ends in is an escaped one, with more of the value on its line.
  bool value_continues(std::string_view tag) {
    const std::size_t backslashes =
        tag.size() - 2 - tag.substr(0, tag.size() - 1).find_last_not_of('\\');
    const std::string_view next = text_.ahead(kLongestTag);
    return backslashes % 2 == 1 &&
           next.substr(0, next.find('\n')).find('"') != std::string_view::npos;
  }

  void add_tag(std::string_view tag, int line) {
    const std::size_t open = std::min(tag.find('"'), tag.size());
    if (open == tag.size() && !tag.empty()) {
      return;
    }
    std::string value;
    for (std::size_t at = open + 1; at < tag.rfind('"') && !tag.empty(); ++at) {
      at +=
          tag[at] == '\\' && at + 1 < tag.rfind('"') && (tag[at + 1] == '"' || tag[at + 1] == '\\')
              ? 1
              : 0;
      value += tag[at];
    }
    set_tag(lowercase(trim(tag.substr(0, open))), value, line);
  }

  void set_tag(const std::string& name, std::string_view value, int line) {
    const bool follows_a_gap = line > std::exchange(last_tag_line_, line) + 1;
    const bool comes_again =
        tags_.contains(name) && (follows_a_gap || name == "event" || name == "fen");
    if (record_ && (!record_->moves.empty() || comes_again)) {
      finish();
    }
    begin(line);
    if (tags_.size() < kMostTags) {
      tags_[name] = trim(value);
    }
  }

  bool read_container_header() {
    if (pgn_.take_container_header == nullptr || !text_.at_line_start()) {
      return false;
    }
    const int line = text_.line();
    const std::optional<std::vector<PgnTag>> tags = pgn_.take_container_header(text_);
    if (!tags) {
      return false;
    }
    finish();
    begin(line);
    for (const PgnTag& tag : *tags) {
      set_tag(lowercase(tag.name), tag.value, tag.line);
    }
    return true;
  }

  void read_word() {
    const int line = text_.line();
    const bool begins_its_line = text_.at_line_start();
    std::string word(1, text_.take());
    while (!text_.at_end() &&
           std::string_view("{}()[;").find(text_.peek()) == std::string_view::npos &&
           text_.ahead(3) != "｛" && !skip_pgn_space(text_)) {
      word.append(word.size() <= kLongestWord ? 1 : 0, text_.take());
    }
    if (depth_ == 0) {
      const bool is_a_bare_1 = word == "1" && begins_its_line && !game_.rules->has_chance();
      take_word_of_game(is_a_bare_1 ? "1." : narrowed(word), line);
    }
  }

  [[nodiscard]] bool begins_a_game(std::string_view word) const {
    const bool is_number_1 = has_move_number_1(word);
    if (!record_) {
      return is_number_1 || is_a_first_move(word, game_);
    }
    // The second ply may repeat the number 1, except in a list of games with joined moves.
    const bool is_bare = game_.conventions.transcript.joined_move_length > 0 && tags_.empty() &&
                         !word.starts_with("1..");
    return is_number_1 && record_->moves.size() > (is_bare ? 0 : 1);
  }

  [[nodiscard]] bool is_an_annotation(std::string_view word) const {
    constexpr auto kSigns =
        std::to_array<std::string_view>({"", "=", "+=", "=+", "+-", "-+", "+/-", "-/+", "…", "……"});
    return word.starts_with('$') || std::find(kSigns.begin(), kSigns.end(), word) != kSigns.end() ||
           (parse_integer(word) && !game_.rules->has_chance());
  }

  void take_word_of_game(std::string_view word, int line) {
    if (begins_a_game(word)) {
      finish();
      begin(line);
    }
    if (!record_) {
      return;
    }
    if (const auto winners = parse_result(word, game_); winners || word == "*") {
      record_->winners = winners;
      return finish();
    }
    if (record_->moves.empty() &&
        (word.find("..") != std::string_view::npos || word.ends_with("…"))) {
      second_side_begins_ = true;
    }
    word = without_move_number(word);
    word = word.substr(0, word.find_last_not_of("!?") + 1);
    if (!is_an_annotation(word)) {
      record_->add_move(word, line);
    }
  }

  void begin(std::optional<int> line = {}) {
    if (!record_) {
      record_ = Record{.line = line.value_or(text_.line())};
    }
  }

  void finish() {
    if (!record_) {
      return;
    }
    if (depth_ > 0) {
      record_->reject("a variation is not closed", record_->line);
    }
    apply_tags(*record_);
    sink_(*record_);
    record_.reset();
    tags_.clear();
    second_side_begins_ = false;
    depth_ = 0;
  }

  /// Returns an empty string for a missing tag.
  [[nodiscard]] std::string_view tag_value(std::string_view name) const {
    const auto found = tags_.find(name);
    return found == tags_.end() ? std::string_view() : found->second;
  }

  void apply_tags(Record& record) const {
    const std::string_view alias = pgn_.white_alias;
    record.names[game_.conventions.white_seat] =
        tag_value(!alias.empty() && tags_.contains(alias) ? alias : "white");
    record.names[1 - game_.conventions.white_seat] = tag_value("black");
    for (Seat seat = 2; seat < kMaxSeats; ++seat) {
      record.names[seat] = tag_value(fmt::format("seat{}", seat));
    }
    record.game = tag_value("ludolabgame");
    record.position = tag_value("fen");
    if (second_side_begins_ && game_.conventions.complete_position != nullptr) {
      record.position = game_.conventions.complete_position(record.position, 1);
    }
    if (lowercase(tag_value("variant")).find("anti") != std::string::npos) {
      record.reject(fmt::format("it is a game of the variant {}", quote(tag_value("variant"))),
                    record.line);
    }
    record.details.reason = tag_value("termination");
    record.details.opening_plies = static_cast<int>(std::clamp<std::int64_t>(
        parse_integer(tag_value("openingplies")).value_or(0), 0, kMostRecordedMoves));
    if (const auto stated = parse_result(narrowed(tag_value("result")), game_)) {
      record.winners = stated;
    }
    try {
      record.winners =
          tags_.contains("winners") ? parse_winners(tag_value("winners")) : record.winners;
    } catch (const InputError& error) {
      record.reject(error.what(), record.line);
    }
  }

  TextStream& text_;
  const GameBinding& game_;
  const PgnConventions& pgn_;
  const RecordSink& sink_;
  std::optional<Record> record_;
  std::map<std::string, std::string, std::less<>> tags_;  ///< by their names in lower case
  int depth_ = 0;                                         ///< of variations
  int last_tag_line_ = 0;
  bool second_side_begins_ = false;
};

}  // namespace

bool skip_pgn_space(TextStream& text) {
  const char next = text.peek();
  if (next == ' ' || next == '\n' || next == '\t' || next == ',' || next == '\x1a') {
    text.take();
    return true;
  }
  return (next & 0x80) != 0 && (text.take("\u3000") || text.take("\u00a0"));
}

void read_pgn(TextStream& text, const GameBinding& game, const RecordSink& sink) {
  PgnReader(text, game, sink).read();
}

}  // namespace ludolab::records
