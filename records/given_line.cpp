#include "ludolab/records/given_line.hpp"

#include <cctype>

#include <fmt/core.h>

#include "ludolab/records/notes.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/transcripts.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

/// A short word, or one in lower case, is likelier a mistyped move than the name of an opening.
bool looks_like_a_name(std::string_view word) {
  return word.size() > 2 && std::islower(static_cast<unsigned char>(word.front())) == 0;
}

void play_given(Record& record, bool past_the_end, GivenLine& given) {
  if (record.error) {
    throw InputError(record.error->text);
  }
  if (record.name_from < record.moves.size() &&
      !looks_like_a_name(record.moves[record.name_from].text)) {
    record.name_from = SIZE_MAX;
  }
  PlayedLine played = play_moves(
      given.line, record.moves, record.name_from,
      {.past_the_end = past_the_end, .other_coordinates = !record.has_fixed_coordinates});
  if (played.has_other_coordinates) {
    record.note(kOtherCoordinatesNote);
  }
  if (!played.name.empty()) {
    record.note(fmt::format("{} is taken for a name, and not for moves", quote(played.name)));
  }
  given.line = std::move(played.line);
  given.notes.insert(given.notes.end(), record.notes.begin(), record.notes.end());
}

Line given_start(const GameBinding& game, std::string_view position) {
  return with_context(fmt::format("{} is not a position of {}", quote(position), game.spec),
                      [&] { return Line(*game.rules, game.rules->parse_position(position)); });
}

}  // namespace

GivenLine read_given_line(const GameBinding& game, const std::optional<std::string>& position,
                          std::string_view moves, bool past_the_end) {
  GivenLine given{Line(*game.rules)};
  const auto play_text = [&](std::string_view text, Begins begins) {
    Record record;
    const bool names_its_start = add_text(text, begins, game, record);
    if (!record.position.empty()) {
      if (begins == Begins::kWithMoves) {
        throw InputError("--position and --moves each give a position");
      }
      given.line = given_start(game, record.position);
    } else if (begins == Begins::kWithPosition && !names_its_start) {
      given.line = given_start(game, text);
    }
    play_given(record, past_the_end, given);
    // Numbers that are no result, or that follow nothing, are moves in some other notation.
    const bool stands_alone = record.moves.empty() && record.position.empty();
    if (std::string_view words = record.result_text;
        !words.empty() && words != "*" && (!record.winners || stands_alone)) {
      given.line.refuse(take_word(words));
    }
  };
  if (position) {
    play_text(*position, Begins::kWithPosition);
  }
  play_text(moves, position ? Begins::kWithMoves : Begins::kWithEither);
  return given;
}

}  // namespace ludolab::records
