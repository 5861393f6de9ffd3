#include "ludolab/records/games/xiangqi/conventions.hpp"

#include <initializer_list>

#include <fmt/core.h>

#include "ludolab/records/entry.hpp"
#include "ludolab/records/games/xiangqi/notations.hpp"
#include "ludolab/records/games/xiangqi/wxf.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::xiangqi {
namespace {

/// Removes the first of `words` that `text` begins with, and returns whether there was one.
bool take_any(std::string_view& text, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (text.starts_with(word)) {
      text.remove_prefix(word.size());
      return true;
    }
  }
  return false;
}

/// Returns 1 for Red, -1 for Black, and 0 if no side is named.
int take_side(std::string_view& text) {
  int side = take_any(text, {"红", "紅", "先"}) ? 1 : 0;
  side = side == 0 && take_any(text, {"黑", "后", "後"}) ? -1 : side;
  take_any(text, {"方"});
  take_any(text, {"先", "后", "後"});
  return side;
}

/// Reads a side, a verb and perhaps the opponent, as in 红先胜 (Red wins) or 黑方认输 (Black
/// resigns).
std::optional<std::uint8_t> parse_chinese_result(std::string_view phrase) {
  const int side = take_side(phrase);
  std::optional<std::uint8_t> winners;
  if (take_any(phrase, {"和棋", "和局", "和", "平局"})) {
    winners = 0;
  } else if (side != 0 && take_any(phrase, {"胜", "勝", "获胜", "獲勝"})) {
    winners = records::winners_by(side);
  } else if (side != 0 && take_any(phrase, {"负", "負", "认输", "認輸"})) {
    winners = records::winners_by(-side);
  }
  take_side(phrase);
  return phrase.empty() ? winners : std::nullopt;
}

/// Reads a Chinese phrase, or match points such as `2-0`.
std::optional<std::uint8_t> parse_xiangqi_result(std::string_view result) {
  if (!result.empty() && (result.front() & 0x80) != 0) {
    return parse_chinese_result(split(result, ',').back());
  }
  const auto score = records::parse_final_score(result);
  if (!score || score->first + score->second != 2) {
    return std::nullopt;
  }
  return records::winners_by(static_cast<double>(score->first - score->second));
}

std::string complete_fen(std::string_view fen, Seat to_move) {
  return split_words(fen).size() == 1 ? fmt::format("{} {}", fen, to_move == 0 ? 'w' : 'b')
                                      : std::string(fen);
}

std::vector<records::PgnTag> xiangqi_tags(const records::Entry& entry) {
  return {{"Red", entry.name(0)}, {"Game", "Chinese Chess"}, {"Variant", "xiangqi"}};
}

}  // namespace

records::Conventions record_conventions() {
  return {.title = "Xiangqi",
          .formats = {&kWxf, 1},
          .parse_result = parse_xiangqi_result,
          .complete_position = complete_fen,
          .pgn = {.notations = kNotations,
                  .extra_tags = xiangqi_tags,
                  .white_alias = "red",
                  .marks_mate = true,
                  .may_begin_with_comment = true,
                  .take_container_header = take_wxf_header,
                  .container_end = kWxfEnd}};
}

}  // namespace ludolab::xiangqi
