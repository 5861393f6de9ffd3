#include "ludolab/records/games/xiangqi/conventions.hpp"

#include <array>
#include <initializer_list>

#include <fmt/core.h>

#include "ludolab/records/entry.hpp"
#include "ludolab/records/games/xiangqi/dhtmlxq.hpp"
#include "ludolab/records/games/xiangqi/notations.hpp"
#include "ludolab/records/games/xiangqi/wxf.hpp"
#include "ludolab/records/games/xiangqi/xqf.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/tags.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/unicode.hpp"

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
  std::vector<records::PgnTag> tags = {
      {"Red", entry.name(0)}, {"Game", "Chinese Chess"}, {"Variant", "xiangqi"}};
  // Without this tag, readers expect Chinese. They have no name for the algebraic notation.
  constexpr auto kFormats = std::to_array<records::TagAlias>(
      {{"", "ICCS"}, {"iccs", "ICCS"}, {"wxf", "WXF"}, {"chinese", "Chinese"}});
  if (const auto format = records::tag_for_alias(kFormats, entry.notation); !format.empty()) {
    tags.push_back({"Format", std::string(format)});
  }
  return tags;
}

/// ICCS and algebraic moves begin with a file or a piece, and have a digit by their fifth letter.
/// WXF and Chinese moves have their verb third, or fourth in a move of five characters.
bool resembles_a_xiangqi_move(std::string_view written) {
  const std::string word = narrowed(written);
  const std::size_t length = count_characters(word);
  if (length == word.size() && word.find_first_of("abcdefghiknprABCDEFGHIKNPR") == 0 &&
      word.find_first_of("0123456789") <= 4) {
    return true;
  }
  std::string_view rest = word;
  for (std::size_t skipped = 0; skipped < (length == 5 ? 3 : 2) && !rest.empty(); ++skipped) {
    rest.remove_prefix(first_code_point(rest).value_or(CodePoint{0, 1}).bytes);
    if (std::string_view verb = rest;
        skipped > 0 && (take_any(verb, {"进", "進", "退", "平"}) ||
                        (take_any(verb, {"+", "-", "=", "."}) && take_number(verb)))) {
      return true;
    }
  }
  return false;
}

constexpr std::array kXiangqiFormats = {kWxf, kXqf, kDhtmlXq};

constexpr auto kChineseLabels = std::to_array<records::TagAlias>({{"红方", "Red"},
                                                                  {"紅方", "Red"},
                                                                  {"黑方", "Black"},
                                                                  {"结果", "Result"},
                                                                  {"結果", "Result"},
                                                                  {"赛事", "Event"},
                                                                  {"賽事", "Event"},
                                                                  {"日期", "Date"},
                                                                  {"地点", "Site"},
                                                                  {"地點", "Site"},
                                                                  {"轮次", "Round"},
                                                                  {"輪次", "Round"},
                                                                  {"标题", "Title"},
                                                                  {"標題", "Title"},
                                                                  {"布局", "Opening"}});

constexpr auto kUnreadXiangqiFormats = std::to_array<records::UnreadFormat>(
    {{"CCBridge Record", "it is a CBR game of CCBridge, which is not read; save it as XQF or PGN"},
     {"CCBridgeLibrary",
      "it is a CBL library of CCBridge, which is not read; save its games as XQF or PGN"},
     {"<ChineseChessRecord",
      "it is a CBF game of CCBridge, which is not read; save it as XQF or PGN",
      records::UnreadFormat::kAnywhere}});

}  // namespace

records::Conventions record_conventions() {
  return {.title = "Xiangqi",
          .formats = kXiangqiFormats,
          .parse_result = parse_xiangqi_result,
          .complete_position = complete_fen,
          .pgn = {.notations = kNotations,
                  .extra_tags = xiangqi_tags,
                  .white_alias = "red",
                  .marks_mate = true,
                  .may_begin_with_comment = true,
                  .take_container_header = take_wxf_header,
                  .container_end = kWxfEnd,
                  .labels = kChineseLabels},
          .transcript = {.resembles_move = resembles_a_xiangqi_move},
          .unread_formats = kUnreadXiangqiFormats};
}

}  // namespace ludolab::xiangqi
