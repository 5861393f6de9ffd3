#include "ludolab/records/games/othello/ggf.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "ludolab/core/replay.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/records/games/othello/result.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/tags.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::othello {
namespace {

constexpr std::string_view kOwnPlace = "ludolab";
/// Edax writes this lead for a game that is not over.
constexpr double kEdaxsNoResult = 127;

/// Writes Black's lead, and marks a loss on time `:t`, a resignation `:r`, and a result that was
/// agreed before the end `:s`. GGF has no mark for other forfeits, which count as resignations.
std::string ggf_result(const records::Entry& entry, bool is_over) {
  constexpr int kAllDiscs = 64;
  if (entry.is_unfinished()) {
    return "?";
  }
  const Outcome outcome = entry.record.outcome();
  const int sign = (outcome.won_by(0) ? 1 : 0) - (outcome.won_by(1) ? 1 : 0);
  const std::optional<double> lead = final_lead_of_black(entry);
  if (const auto loss = records::loss_of(entry.record); loss != records::Loss::kOther) {
    return fmt::format("{:+g}:{}", lead.value_or(sign * kAllDiscs),
                       loss == records::Loss::kOnTime ? 't' : 'r');
  }
  // GGF needs a number, so a win by an unknown margin has the least one.
  return fmt::format("{:+g}{}", lead.value_or(sign), is_over ? "" : ":s");
}

/// A type is the board's size with letters, as in `s8r20k`: synchro, random start, komi, and anti.
void check_ggf_type(std::string_view type) {
  if (type == "standard") {
    return;
  }
  if (type.find('a') != std::string_view::npos) {
    throw InputError("it is a game of anti-Othello, in which the fewer discs win");
  }
  type.remove_prefix(std::min(type.find_first_of("0123456789r"), type.size()));
  if (const int size = take_number(type).value_or(8); size != 8) {
    throw InputError(size == 88 ? "the board is not 8 by 8, but an octagon"
                                : fmt::format("the board is not 8 by 8, but {0} by {0}", size));
  }
}

}  // namespace

bool begins_ggf(std::string_view line) {
  return records::begins_game_tree(line) && line.find("gm[othello") != std::string_view::npos;
}

std::string write_ggf(const records::Entry& entry) {
  const Replay replay(*entry.game.rules, entry.record);
  const bool is_over = entry.game.rules->to_move(replay.states.back()) == kNobody;
  return ggf_text(*entry.game.rules, replay.states.front(), replay.moves,
                  fmt::format("PB[{}]PW[{}]RE[{}]{}", records::escape_property(entry.name(0)),
                              records::escape_property(entry.name(1)), ggf_result(entry, is_over),
                              records::tag_properties(entry.record.tags, kGgfTags))) +
         '\n';
}

bool ggf_holds_tag(std::string_view name) {
  return name == records::kRecordedResultTag || !records::alias_for_tag(kGgfTags, name).empty();
}

void read_ggf_property(std::string_view key, std::string_view value, records::Record& record) {
  if (key == "bo") {
    record.position = ggf_position(value);
  } else if (key == "ty") {
    check_ggf_type(value);
  } else if (key == "re" && std::abs(parse_real(value).value_or(0)) == kEdaxsNoResult) {
    record.winners.reset();
    record.result_text.clear();
  }
  // Every game that ludolab writes has these, so they say nothing.
  if ((key == "ty" && value == "8") || (key == "pc" && value == kOwnPlace)) {
    std::erase_if(record.details.tags, [&](const Tag& tag) {
      return tag.name == records::tag_for_alias(kGgfTags, key);
    });
  }
}

std::string ggf_position(std::string_view board) {
  if (take_word(board) != "8" || board.empty()) {
    throw InputError("the board is not 8 by 8");
  }
  std::string position;
  while (!board.empty()) {
    position += take_word(board);
  }
  std::replace(position.begin(), position.end(), '*', 'X');
  return position.insert(position.size() - 1, " ");
}

std::string ggf_text(const AnyGame& game, const AnyState& start, std::span<const AnyMove> moves,
                     std::string_view properties, std::span<const std::string> notes) {
  std::string board = game.position_text(start);
  std::replace(board.begin(), board.end(), 'X', '*');
  const auto has = [&](std::string_view key) {
    return properties.find(fmt::format("]{}[", key)) != std::string_view::npos;
  };
  const std::string_view type = has("KM") ? "TY[8k]" : "TY[8]";
  std::string text =
      fmt::format("(;GM[Othello]{}{}{}BO[8 {}]", has("PC") ? "" : fmt::format("PC[{}]", kOwnPlace),
                  properties, has("TY") ? "" : type, board);
  AnyState state = start;
  for (std::size_t ply = 0; const AnyMove move : moves) {
    text += fmt::format("{}[{}{}]", "BW"[game.to_move(state)], ggf_move_text(game, move),
                        notes.empty() ? "" : notes[ply++]);
    game.play(state, move);
  }
  return text + ";)";
}

std::string ggf_move_text(const AnyGame& game, AnyMove move) {
  return uppercase(game.move_text(move).substr(0, 2));
}

}  // namespace ludolab::othello
