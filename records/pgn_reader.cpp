#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include "ludolab/records/notes.hpp"
#include "ludolab/records/pgn.hpp"
#include "ludolab/records/pgn_comments.hpp"
#include "ludolab/records/pgn_tags.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/tags.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {
namespace {

/// Only one game can have each of these, so a second one begins the next game.
constexpr auto kTagsOfOneGame =
    std::to_array<std::string_view>({"event", "fen", "white", "black", "result"});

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
    if (has_comment_) {
      report_stray_line(text_.line());
    }
  }

 private:
  void read_token() {
    const char next = text_.peek();
    const bool may_begin_a_comment = text_.at_line_start() || !pgn_.marks_mate;
    if (next == ';' || (may_begin_a_comment && (next == '%' || next == '#'))) {
      text_.take_line();
      note_if_in_a_game(kCommentsNote);
    } else if ((next == '{' && text_.take("{")) || ((next & 0x80) != 0 && text_.take("｛"))) {
      read_comment();
    } else if (next == '[' && (depth_ == 0 || text_.at_line_start())) {
      read_tag();
    } else if (!pgn_.container_end.empty() && text_.take(pgn_.container_end)) {
      finish();
    } else if (next == '(' || next == ')') {
      nest(text_.take() == '(' ? 1 : -1);
    } else if (!read_container_header() && !read_prose()) {
      read_word();
    }
  }

  void note_if_in_a_game(std::string_view note) {
    if (record_) {
      record_->note(note);
    }
  }

  /// Consumes a line that is a title, a footer, a position, or a tag as `LABEL: value`.
  bool read_prose() {
    constexpr std::size_t kLongestProse = 1000;
    if (depth_ > 0 || !text_.at_line_start()) {
      return false;
    }
    const std::string_view ahead = text_.ahead(kLongestProse);
    const std::string line(ahead.substr(0, ahead.find('\n')));
    const int number = text_.line();
    const std::string narrow = narrowed(line);
    if (const std::string_view tag = label_of(narrow); !tag.empty()) {
      set_label(tag, trim(std::string_view(narrow).substr(narrow.find(':') + 1)), number);
    } else if (is_a_position_line(line)) {
      set_tag("FEN", line, number);
    } else if (is_numbered(narrow) || narrow.find_first_of("{}") != std::string::npos ||
               !is_prose(line, game_)) {
      return false;
    } else {
      report_stray_line(number);
    }
    text_.take_line();
    return true;
  }

  static bool is_numbered(std::string_view line) {
    constexpr int kFirstYear = 1000;
    return take_number(line).value_or(kFirstYear) < kFirstYear && line.starts_with('.');
  }

  [[nodiscard]] bool is_a_position_line(std::string_view line) const {
    // Parsing every line of moves as a position would be slow.
    constexpr std::size_t kShortestBoard = 16;
    if (game_.rules->has_chance() || line.substr(0, line.find(' ')).size() < kShortestBoard ||
        (record_ && record_->moves.empty() && has_tag("fen"))) {
      return false;
    }
    const WrittenLine written = split_line(*game_.rules, line);
    return written.position && !written.position->empty() && written.moves.empty();
  }

  void report_stray_line(int line) {
    if (std::exchange(stray_line_, line) != line) {
      report_stray_text(sink_, line);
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
    note_if_in_a_game(kVariationsNote);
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

  void read_comment() {
    constexpr std::size_t kLongestKept = 1000;
    const int line = text_.line();
    std::string comment;
    while (!text_.at_end() && !a_tag_begins_the_line()) {
      if (text_.take("｝") || text_.take("}")) {
        has_comment_ = !keep_search(comment) || has_comment_;
        return;
      }
      comment.append(comment.size() < kLongestKept ? 1 : 0, text_.take());
    }
    begin();
    record_->reject("a comment is not closed", line);
    finish();
  }

  /// Returns whether the comment was the search behind the latest move, or marked the opening.
  bool keep_search(std::string_view text) {
    if (!record_ || depth_ > 0 || record_->searches.size() >= record_->moves.size()) {
      return false;
    }
    std::optional<SearchComment> comment = read_search_comment(text, game_.rules->seats());
    if (!comment || (comment->is_book && record_->book_moves + 1 != record_->moves.size())) {
      return false;
    }
    record_->book_moves += comment->is_book ? 1 : 0;
    record_->searches.resize(record_->moves.size());
    record_->searches.back() = std::move(comment->search);
    if (comment->has_more) {
      record_->note("of a move's comment, only the score, depth, time and nodes are kept");
    }
    return true;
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
      return report_stray_line(line);
    }
    std::string value;
    for (std::size_t at = open + 1; at < tag.rfind('"') && !tag.empty(); ++at) {
      at +=
          tag[at] == '\\' && at + 1 < tag.rfind('"') && (tag[at + 1] == '"' || tag[at + 1] == '\\')
              ? 1
              : 0;
      value += tag[at];
    }
    set_tag(trim(tag.substr(0, open)), value, line);
  }

  [[nodiscard]] bool has_tag(std::string_view name) const {
    return std::ranges::any_of(tags_,
                               [&](const Tag& tag) { return equal_ignoring_case(tag.name, name); });
  }

  /// Whether the following lines, up to one without a tag or label, have one that the game has.
  bool block_repeats_a_tag() {
    constexpr std::size_t kLongestBlock = 4096;
    const std::vector<std::string_view> lines = split(text_.ahead(kLongestBlock), '\n');
    for (const std::string_view line : std::span(lines).subspan(1)) {
      const std::string_view name =
          line.starts_with('[') ? line.substr(1, line.find(' ') - 1) : label_of(narrowed(line));
      if (name.empty() || has_tag(name)) {
        return !name.empty();
      }
    }
    return false;
  }

  /// Returns the tag that a line `LABEL: value` stands for, or an empty string.
  [[nodiscard]] std::string_view label_of(std::string_view line) const {
    const std::size_t colon = line.find(':');
    return colon == std::string::npos ? ""
                                      : tag_for_alias(pgn_.labels, trim(line.substr(0, colon)));
  }

  void set_tag(std::string_view name, std::string_view value, int line) {
    const bool follows_a_gap = line > std::exchange(last_tag_line_, line) + 1;
    const std::string key = lowercase(name);
    const bool comes_again =
        has_tag(name) &&
        (follows_a_gap || key == pgn_.white_alias || std::ranges::count(kTagsOfOneGame, key) > 0 ||
         (tags_.size() > 1 && equal_ignoring_case(tags_.front().name, name)));
    if (record_ &&
        (!record_->moves.empty() || comes_again || (follows_a_gap && block_repeats_a_tag()))) {
      finish();
    }
    begin(line);
    has_only_labels_ = false;
    if (tags_.size() < 2 * kMostTags) {
      tags_.push_back({std::string(name), std::string(trim(value))});
    }
  }

  /// Unlike a tag, a label may also follow its game's moves.
  void set_label(std::string_view name, std::string_view value, int line) {
    const bool follows_a_gap = line > std::max(last_tag_line_, last_word_line_) + 1;
    if (record_ && !has_tag(name) && !(follows_a_gap && block_repeats_a_tag())) {
      last_tag_line_ = line;
      tags_.push_back({std::string(name), std::string(value)});
    } else {
      set_tag(name, value, line);
      has_only_labels_ = true;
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
      set_tag(tag.name, tag.value, tag.line);
    }
    return true;
  }

  void read_word() {
    const int line = text_.line();
    last_word_line_ = line;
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

  void take_word_of_game(std::string_view word, int line) {
    if (begins_a_game(word)) {
      finish();
      begin(line);
    }
    if (!record_) {
      return report_stray_line(line);
    }
    if (const auto winners = parse_result(word, game_); winners || word == "*") {
      record_->winners = winners;
      record_->result_text = word;
      return finish();
    }
    if (record_->moves.empty() &&
        (word.find("..") != std::string_view::npos || word.ends_with("…"))) {
      second_side_begins_ = true;
    }
    if (const std::string_view move = move_in_word(*game_.rules, word); !move.empty()) {
      record_->add_move(move, line);
    }
    if (word.starts_with('$') ||
        (!game_.rules->has_secrets() && word.find_first_of("!?") != std::string_view::npos)) {
      record_->note("marks such as ! and ? are left out");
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
    if (std::exchange(has_comment_, false)) {
      record_->note(kCommentsNote);
    }
    apply_pgn_tags(tags_, game_, *record_);
    if (second_side_begins_ && game_.conventions.complete_position != nullptr) {
      record_->position = game_.conventions.complete_position(record_->position, 1);
    }
    if (std::exchange(has_only_labels_, false) && record_->moves.empty() &&
        record_->position.empty()) {
      report_stray_line(record_->line);
    } else {
      sink_(*record_);
    }
    record_.reset();
    tags_.clear();
    second_side_begins_ = false;
    depth_ = 0;
  }

  TextStream& text_;
  const GameBinding& game_;
  const PgnConventions& pgn_;
  const RecordSink& sink_;
  std::optional<Record> record_;
  std::vector<Tag> tags_;
  int depth_ = 0;  ///< of variations
  int last_tag_line_ = 0;
  int last_word_line_ = 0;
  int stray_line_ = 0;  ///< the last that was reported
  bool has_comment_ = false;
  bool has_only_labels_ = false;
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
