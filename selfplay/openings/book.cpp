#include "ludolab/selfplay/openings/book.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr std::string_view kHeading = "# ludolab book, version ";
constexpr int kBookVersion = 1;
constexpr std::size_t kMaxOpeningBytes = 20'000;

void check_version(std::string_view line) {
  if (line.starts_with(kHeading)) {
    line.remove_prefix(kHeading.size());
    if (const auto version = take_number(line); version > kBookVersion) {
      throw InputError(fmt::format("the book has version {}, and this ludolab reads up to {}",
                                   *version, kBookVersion));
    }
  }
}

/// A rough test that only chooses between two error messages. A move has at most one slash.
bool looks_like_a_position(std::string_view text) {
  const std::string_view word = split_words(text).front();
  return std::ranges::count(word, '/') > 1 ||
         word.find_first_not_of("-XOxo") == std::string_view::npos;
}

/// An EPD line has operations where a FEN has its move counters.
std::string_view without_epd_operations(std::string_view text) {
  constexpr std::string_view kEmptyFields = " - - ";
  const std::size_t fields = text.find(kEmptyFields);
  const std::string_view rest = text.substr(std::min(fields, text.size()));
  return rest.size() > kEmptyFields.size() &&
                 std::isalpha(static_cast<unsigned char>(rest[kEmptyFields.size()])) != 0
             ? text.substr(0, fields)
             : text;
}

Opening parse_opening(const AnyGame& game, std::string_view text) {
  if (text.size() > kMaxOpeningBytes) {
    throw InputError(fmt::format("it is longer than the limit of {} bytes", kMaxOpeningBytes));
  }
  Line line(game);
  try {
    play_transcript(line, text);
  } catch (const InputError& as_moves) {
    try {
      line = line_at(game, without_epd_operations(text));
    } catch (const InputError& as_position) {
      throw InputError(looks_like_a_position(text) ? as_position.what() : as_moves.what());
    }
  }
  if (line.to_move() == kNobody) {
    throw InputError("the game is over after this opening");
  }
  return {set_up_text(game, line.start()), line.moves()};
}

}  // namespace

std::vector<Opening> parse_book(const AnyGame& game, std::string_view text) {
  std::vector<Opening> openings;
  for_each_line(text, [&](std::string_view line, int number) {
    try {
      check_version(line);
      line = trim(line.substr(0, line.find_first_of("#;")));
      if (!line.empty()) {
        openings.push_back(parse_opening(game, line));
      }
    } catch (const InputError& error) {
      const bool may_be_a_title = openings.empty() && !line.starts_with('#') && !names_a_cell(line);
      throw InputError(fmt::format("line {}: {}{}", number, error.what(),
                                   may_be_a_title ? "; a title needs a # before it" : ""));
    }
  });
  if (openings.empty()) {
    throw InputError("it has no openings");
  }
  return openings;
}

std::string book_text(const AnyGame& game, std::span<const std::vector<AnyMove>> openings,
                      std::string_view origin) {
  std::string text = fmt::format("{}{}\n# {}\n", kHeading, kBookVersion, origin);
  for (const std::vector<AnyMove>& moves : openings) {
    text += fmt::format("{}\n", join(move_texts(game, moves), " "));
  }
  return text;
}

}  // namespace ludolab
