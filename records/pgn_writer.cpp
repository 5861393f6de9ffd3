#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/records/pgn.hpp"
#include "ludolab/records/pgn_comments.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/tags.hpp"
#include "ludolab/search/clock.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

constexpr std::size_t kPgnWidth = 80;

std::string tag_line(std::string_view name, std::string_view value) {
  std::string text = fmt::format("[{} \"", name);
  for (const char letter : value) {
    text += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string(1, letter);
  }
  return text + "\"]\n";
}

std::vector<std::string> moves_in_notation(const Entry& entry) {
  for (const Notation& notation : entry.game.conventions.pgn.notations) {
    if (entry.notation.empty() || entry.notation == notation.name) {
      return notation.write_moves(entry);
    }
  }
  return entry.moves();
}

/// The tags that PGN puts before the names. An imported game has its own, or none.
std::vector<Tag> roster_of(const Entry& entry) {
  std::string date = entry.run.started.substr(0, 10);
  std::ranges::replace(date, '-', '.');
  std::vector<Tag> roster = {{"Event", fmt::format("ludolab run {}", entry.run.id)},
                             {"Site", "?"},
                             {"Date", date},
                             {"Round", std::to_string(entry.record.slot.index + 1)}};
  if (entry.run.kind == kImportRun) {
    for (auto& [name, value] : roster) {
      const std::string_view kept = tag_value(entry.record.tags, name);
      const std::string_view unknown = name == "Date" ? "????.??.??" : "?";
      value = kept.empty() ? unknown : kept;
    }
  }
  return roster;
}

/// Stands for a space at which no line may break, since scripts match a comment on one line.
constexpr char kUnbreakableSpace = '\x01';

/// PGN's numbers have no exponent.
std::string pgn_seconds(Seconds time) {
  std::string text = fmt::format("{:.6f}", time.count());
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

/// A player's clock as PGN spells it, which is `-` for none.
std::string pgn_time_control(const PlayerRecord& player) {
  for (const auto& [option, value] : Spec::parse(player.spec).settings) {
    if (option == "tc" && value != kNoClock) {
      const auto [moves, time, increment] = TimeControl::parse(value);
      return fmt::format("{}{}{}", moves > 0 ? fmt::format("{}/", moves) : "", pgn_seconds(time),
                         increment > Seconds(0) ? "+" + pgn_seconds(increment) : "");
    }
  }
  return "-";
}

/// One tag if all seats have the same clock, and otherwise one for each.
std::string time_control_lines(const Entry& entry) {
  const Seat white = entry.game.conventions.white_seat;
  std::set<std::string> controls;
  std::string lines;
  for (Seat seat = 0; seat < entry.record.seats(); ++seat) {
    const std::string control =
        pgn_time_control(entry.run.players[entry.record.slot.players[seat]]);
    const std::string_view colour = seat == white ? "White" : "Black";
    lines += tag_line(
        seat < 2 ? fmt::format("{}TimeControl", colour) : fmt::format("Seat{}TimeControl", seat),
        control);
    controls.insert(control);
  }
  if (controls.size() > 1) {
    return lines;
  }
  return controls.contains("-") ? "" : tag_line("TimeControl", *controls.begin());
}

/// Says who forfeited, and why.
std::string forfeit_line(const Entry& entry) {
  const GameRecord& game = entry.record;
  if (!game.forfeit || game.fault.empty() || !tag_value(game.tags, kForfeitTag).empty()) {
    return "";
  }
  return tag_line(kForfeitTag, fmt::format("{}: {}", entry.name(*game.forfeit),
                                           printable(split(game.fault, '\n').front())));
}

}  // namespace

std::string_view pgn_result(const Entry& entry) {
  const Outcome outcome = entry.record.outcome();
  if (entry.is_unfinished() || entry.record.seats() != 2) {
    return "*";
  }
  if (outcome.won_by(0) == outcome.won_by(1)) {
    return "1/2-1/2";
  }
  return outcome.won_by(entry.game.conventions.white_seat) ? "1-0" : "0-1";
}

std::string pgn_move_text(const Entry& entry, std::span<const std::string> moves,
                          std::string_view ending) {
  std::string text;
  Seat last_seat = 0;
  for (int number = 0, ply = 0; const PlyRecord& played : entry.record.plies) {
    // The first move has a number, and so has each move that brings the turn back to seat 0.
    if (ply == 0 || (played.mover == 0 && last_seat != 0)) {
      text += fmt::format("{}{} ", ++number, played.mover > 0 ? "..." : ".");
    }
    last_seat = played.mover == kChance ? last_seat : played.mover;
    text += moves[ply++] + ' ';
    if (entry.with_search && (played.score || played.microseconds > 0)) {
      std::string comment = write_search_comment(played, entry.record.seats());
      std::ranges::replace(comment, ' ', kUnbreakableSpace);
      text += fmt::format("{{{}}} ", comment);
    }
  }
  text = wrap(text.append(ending), kPgnWidth);
  std::ranges::replace(text, kUnbreakableSpace, ' ');
  return text;
}

std::string write_pgn(const Entry& entry) {
  const GameRecord& game = entry.record;
  const Seat white = entry.game.conventions.white_seat;
  const std::vector<Tag> roster = roster_of(entry);
  std::string text;
  for (const Tag& tag : roster) {
    text += tag_line(tag.name, tag.value);
  }
  text += tag_line("White", entry.name(white)) +
          tag_line("Black", game.seats() > 1 ? entry.name(1 - white) : "?") +
          tag_line("Result", pgn_result(entry));
  for (Seat seat = 2; seat < game.seats(); ++seat) {
    text += tag_line(fmt::format("Seat{}", seat), entry.name(seat));
  }
  if (game.seats() != 2 && !entry.is_unfinished()) {
    text += tag_line("Winners", winners_text(game.outcome()));
  }
  if (const auto extra_tags = entry.game.conventions.pgn.extra_tags) {
    for (const PgnTag& tag : extra_tags(entry)) {
      if (!is_free_pgn_tag(tag.name) || tag_value(game.tags, tag.name).empty()) {
        text += tag_line(tag.name, tag.value);
      }
    }
  }
  for (const Tag& tag : game.tags) {
    if (is_free_pgn_tag(tag.name) && tag_value(roster, tag.name).empty()) {
      text += tag_line(symbol_for_tag(tag.name), tag.value);
    }
  }
  text += time_control_lines(entry) + forfeit_line(entry);
  text += tag_line("LudolabGame", entry.run.game) + tag_line("Termination", game.reason) +
          tag_line("PlyCount", std::to_string(game.plies.size()));
  if (game.opening_plies > 0) {
    text += tag_line("OpeningPlies", std::to_string(game.opening_plies));
  }
  if (!game.start_position.empty()) {
    text += tag_line("SetUp", "1") + tag_line("FEN", game.start_position);
  }
  return fmt::format("{}\n{}\n\n", text,
                     pgn_move_text(entry, moves_in_notation(entry), pgn_result(entry)));
}

}  // namespace ludolab::records
