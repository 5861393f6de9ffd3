#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "ludolab/core/text.hpp"
#include "ludolab/core/transcript.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/records/results.hpp"

namespace ludolab::records {
namespace {

constexpr std::size_t kLongestTag = 10'000;
constexpr std::size_t kMostTags = 1000;

/// Real files often leave out the tags, the result or the blank lines, so any of these may begin a
/// game: a tag after moves, a tag that comes again, and the move number 1.
class PgnReader {
 public:
  PgnReader(TextStream& text, const LoadedGame& game, const RecordSink& sink)
      : text_(text), game_(game), sink_(sink) {}

  void read() {
    while (!text_.at_end()) {
      if (!skip_a_space()) {
        read_token();
      }
    }
    finish();
  }

 private:
  bool skip_a_space() {
    const char next = text_.peek();
    if (next == ' ' || next == '\n' || next == '\t' || next == ',' || next == '\x1a') {
      text_.take();
      return true;
    }
    return (next & 0x80) != 0 && (text_.take("\u3000") || text_.take("\u00a0"));
  }

  void read_token() {
    const char next = text_.peek();
    // In Xiangqi, a # later in a line may be a mate.
    const bool may_be_a_remark = text_.at_line_start() || !is_xiangqi(game_);
    if (next == ';' || (may_be_a_remark && (next == '%' || next == '#'))) {
      text_.take_line();
    } else if (next == '{') {
      skip_comment();
    } else if (next == '[' && (depth_ == 0 || text_.at_line_start())) {
      read_tag();
    } else if (text_.at_line_start() && is_xiangqi(game_) && text_.take("FORMAT")) {
      read_wxf_header();
    } else if (text_.take("}END")) {
      finish();
    } else if (next == '(' || next == ')') {
      nest(text_.take() == '(' ? 1 : -1);
    } else {
      read_word();
    }
  }

  void nest(int change) {
    depth_ = std::clamp(depth_ + change, -1, kDeepestNesting + 1);
    if (record_ && (depth_ < 0 || depth_ > kDeepestNesting)) {
      record_->spoil(depth_ < 0
                         ? "a ')' closes no variation"
                         : fmt::format("its variations are nested deeper than the limit of {}",
                                       kDeepestNesting),
                     text_.line());
    }
    depth_ = record_ ? std::max(depth_, 0) : 0;
  }

  void skip_comment() {
    const int line = text_.line();
    const auto next_game_begins = [&] {
      const std::string_view next = text_.at_line_start() ? text_.ahead(8) : "";
      return next == "[Event \"" || next.starts_with("[Game \"");
    };
    while (!text_.at_end() && !next_game_begins()) {
      if (text_.take() == '}') {
        return;
      }
    }
    begin();
    record_->spoil("a comment is not closed", line);
    finish();
  }

  /// A value ends at a quote before a bracket, since many writers escape nothing.
  void read_tag() {
    const int line = text_.line();
    std::string tag;
    for (text_.take(); !text_.at_end() && tag.size() < kLongestTag &&
                       (text_.peek() != '[' || !text_.at_line_start());) {
      const char next = text_.take();
      const std::string_view so_far = trim(tag);
      if (next == ']' &&
          (so_far.find('"') == std::string_view::npos ||
           (so_far.ends_with('"') && so_far.find('"') + 1 < so_far.size() && !goes_on(so_far)))) {
        return add_tag(tag, line);
      }
      tag += next;
    }
    add_tag("", line);
    record_->spoil("a tag is not closed", line);
  }

  /// Whether the quote that a tag ends in is an escaped one, with more of the value on its line.
  bool goes_on(std::string_view tag) {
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
    if (record_ &&
        (!record_->moves.empty() || ((name == "event" || name == "fen") && tags_.contains(name)))) {
      finish();
    }
    begin(line);
    if (tags_.size() < kMostTags) {
      tags_[name] = trim(value);
    }
  }

  void read_wxf_header() {
    finish();
    begin();
    for (text_.take_line(); !text_.at_end() && !text_.take("START") &&
                            !equal_ignoring_case(text_.ahead(6), "FORMAT");) {
      if (!skip_a_space()) {
        const std::string line = text_.take_line();
        std::string_view value = line;
        const std::string name = lowercase(take_word(value));
        set_tag(name, value.substr(0, value.find(';')), text_.line());
      }
    }
    while (skip_a_space()) {
    }
    text_.take("{");
  }

  void read_word() {
    const int line = text_.line();
    std::string word(1, text_.take());
    while (!text_.at_end() &&
           std::string_view("{}()[;").find(text_.peek()) == std::string_view::npos &&
           !skip_a_space()) {
      word.append(word.size() <= kLongestWord ? 1 : 0, text_.take());
    }
    if (depth_ == 0) {
      take_word_of_game(narrowed(word), line);
    }
  }

  void take_word_of_game(std::string_view word, int line) {
    if (word.starts_with("1.") &&
        (!record_ || record_->moves.size() > 1 ||
         (is_othello(game_) && !record_->moves.empty() && word == "1." && tags_.empty()))) {
      finish();
      begin(line);
    }
    if (!record_) {
      return;
    }
    if (const auto winners = winners_in(word, game_); winners || word == "*") {
      record_->winners = winners;
      return finish();
    }
    word = without_move_number(word);
    word = word.substr(0, word.find_last_not_of("!?") + 1);
    const bool is_a_remark =
        word.starts_with('$') || (parse_integer(word) && !game_.rules->has_chance());
    if (!word.empty() && !is_a_remark) {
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
      record_->spoil("a variation is not closed", record_->line);
    }
    apply_tags(*record_);
    sink_(*record_);
    record_.reset();
    tags_.clear();
    depth_ = 0;
  }

  void apply_tags(Record& record) {
    record.names[white_seat(game_)] =
        tags_[tags_.contains("red") && is_xiangqi(game_) ? "red" : "white"];
    record.names[1 - white_seat(game_)] = tags_["black"];
    for (Seat seat = 2; seat < kMaxSeats; ++seat) {
      record.names[seat] = tags_[fmt::format("seat{}", seat)];
    }
    record.game = tags_["ludolabgame"];
    record.position = tags_["fen"];
    record.details.reason = tags_["termination"];
    record.details.opening_plies = static_cast<int>(std::clamp<std::int64_t>(
        parse_integer(tags_["openingplies"]).value_or(0), 0, kMostRecordedMoves));
    if (const auto stated = winners_in(narrowed(tags_["result"]), game_)) {
      record.winners = stated;
    }
    try {
      record.winners = tags_.contains("winners") ? parse_winners(tags_["winners"]) : record.winners;
    } catch (const InputError& error) {
      record.spoil(error.what(), record.line);
    }
  }

  TextStream& text_;
  const LoadedGame& game_;
  const RecordSink& sink_;
  std::optional<Record> record_;
  std::map<std::string, std::string> tags_;  ///< by their names in lower case
  int depth_ = 0;                            ///< of variations
};

}  // namespace

void read_pgn(TextStream& text, const LoadedGame& game, const RecordSink& sink) {
  PgnReader(text, game, sink).read();
}

}  // namespace ludolab::records
