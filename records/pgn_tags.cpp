#include "ludolab/records/pgn_tags.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ludolab/records/pgn.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/tags.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

void apply_name_tags(std::span<const Tag> tags, const GameBinding& game, Record& record) {
  const std::string_view alias = game.conventions.pgn.white_alias;
  const std::string_view aliased = alias.empty() ? "" : tag_value(tags, alias);
  record.names[game.conventions.white_seat] = aliased.empty() ? tag_value(tags, "white") : aliased;
  record.names[1 - game.conventions.white_seat] = tag_value(tags, "black");
  for (Seat seat = 2; seat < kMaxSeats; ++seat) {
    record.names[seat] = tag_value(tags, fmt::format("seat{}", seat));
  }
}

void apply_result_tags(std::span<const Tag> tags, const GameBinding& game, Record& record) {
  record.details.reason = tag_value(tags, "termination");
  const std::string_view result = tag_value(tags, "result");
  if (const auto stated = parse_result_field(result, game)) {
    if (record.winners && record.winners != stated) {
      record.note("the tag Result overrides another result after the moves");
    }
    // The result after the moves may be the one with the score.
    if (record.winners != stated || !has_a_margin(record.result_text)) {
      record.result_text = result;
    }
    record.winners = stated;
  } else if (!record.winners && !is_no_result(result)) {
    record.result_text = result;
  }
  if (std::ranges::any_of(tags, [](const Tag& tag) { return lowercase(tag.name) == "winners"; })) {
    record.winners = parse_winners(tag_value(tags, "winners"));
  }
}

}  // namespace

bool is_free_pgn_tag(std::string_view name) {
  constexpr auto kTaken = std::to_array<std::string_view>(
      {"white", "black", "seat2", "seat3", "seat4", "seat5", "result", "winners", "termination",
       "fen", "setup", "ludolabgame", "openingplies", "plycount", "format"});
  return std::ranges::count(kTaken, lowercase(name)) == 0;
}

void apply_pgn_tags(std::span<const Tag> tags, const GameBinding& game, Record& record) {
  apply_name_tags(tags, game, record);
  record.game = tag_value(tags, "ludolabgame");
  record.position = tag_value(tags, "fen");
  record.details.opening_plies = static_cast<int>(std::clamp<std::int64_t>(
      parse_integer(tag_value(tags, "openingplies")).value_or(0), 0, kMostRecordedMoves));
  if (const std::string_view variant = tag_value(tags, "variant");
      lowercase(variant).find("anti") != std::string::npos) {
    record.reject(fmt::format("it is a game of the variant {}", quote(variant)), record.line);
  }
  try {
    apply_result_tags(tags, game, record);
  } catch (const InputError& error) {
    record.reject(error.what(), record.line);
  }
  for (const auto& [name, value] : tags) {
    if (is_free_pgn_tag(name) && lowercase(name) != game.conventions.pgn.white_alias) {
      record.add_tag(name, value);
    }
  }
}

}  // namespace ludolab::records
