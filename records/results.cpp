#include "ludolab/records/results.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include <fmt/core.h>

#include "ludolab/selfplay/agent.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

bool is_any_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

}  // namespace

std::optional<std::uint8_t> parse_result(std::string_view result, const GameBinding& game) {
  const Conventions& conventions = game.conventions;
  if (result == "1-0" || result == "0-1") {
    return Outcome::win(result == "1-0" ? conventions.white_seat : 1 - conventions.white_seat, "")
        .winners;
  }
  if (result == "1/2-1/2" || result == "1/2" || result == "½-½" || result == "0.5-0.5") {
    return 0;
  }
  return conventions.parse_result == nullptr ? std::nullopt : conventions.parse_result(result);
}

std::optional<std::uint8_t> parse_result_field(std::string_view result, const GameBinding& game) {
  std::string text = narrowed(trim(result));
  std::erase(text, ' ');
  if (const auto winners = parse_result(text, game)) {
    return winners;
  }
  text = column_key(text);
  std::erase(text, '_');
  if (is_any_of(text, {"draw", "drawn", "tie", "d", "="})) {
    return 0;
  }
  const Seat white = game.conventions.white_seat;
  const std::array<std::pair<std::string_view, Seat>, 3> colours = {
      {{"white", white}, {game.conventions.pgn.white_alias, white}, {"black", 1 - white}}};
  for (const auto& [colour, seat] : colours) {
    if (!colour.empty() && (text == colour.substr(0, 1) ||
                            (text.starts_with(colour) &&
                             is_any_of(text.substr(colour.size()), {"", "win", "wins", "won"})))) {
      return Outcome::win(seat, "").winners;
    }
  }
  return std::nullopt;
}

bool is_no_result(std::string_view result) {
  return is_any_of(lowercase(result), {"", "*", "?", "-", "void", "unknown", "none", "未知"});
}

bool has_a_margin(std::string_view result) {
  return result.find_first_of("0123456789") != std::string_view::npos &&
         !is_any_of(result, {"1-0", "0-1", "1/2-1/2", "1/2", "0.5-0.5", "0"});
}

Loss loss_of(const GameRecord& game) {
  const std::string reason = lowercase(game.reason);
  if (is_any_of(reason, {kOutOfTimeReason, kTimeoutReason, "time forfeit"})) {
    return Loss::kOnTime;
  }
  if (is_any_of(reason, {kResignationReason, "resign", "resigned"})) {
    return Loss::kByResignation;
  }
  const bool is_a_fault =
      is_any_of(reason, {kForfeitReason, kIllegalMoveReason, kCrashReason, "rules infraction"});
  return game.forfeit || is_a_fault ? Loss::kByForfeit : Loss::kOther;
}

std::optional<FinalScore> parse_final_score(std::string_view text) {
  const std::optional<int> first = take_number(text);
  if (!first || (!text.starts_with('-') && !text.starts_with(':'))) {
    return std::nullopt;
  }
  text.remove_prefix(1);
  const std::optional<int> second = take_number(text);
  return second && text.empty() ? std::optional(FinalScore{*first, *second}) : std::nullopt;
}

std::uint8_t parse_winners(std::string_view text) {
  std::uint8_t winners = 0;
  for (const std::string_view word : split_words(text)) {
    const double seat = parse_real(word).value_or(-1);
    if (seat < 0 || seat >= kMaxSeats || seat != static_cast<int>(seat)) {
      throw InputError(fmt::format("the winner {} is not a seat", quote(word)));
    }
    winners |= 1U << static_cast<int>(seat);
  }
  return winners;
}

std::string winners_text(const Outcome& outcome) {
  std::string text;
  for (const Seat seat : outcome.winning_seats()) {
    text += fmt::format("{}{}", text.empty() ? "" : " ", seat);
  }
  return text;
}

}  // namespace ludolab::records
