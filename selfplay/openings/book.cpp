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

/// In a stored book, EPD's operations set no counter.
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
  const WrittenLine written = split_line(game, without_epd_operations(text));
  if (written.is_blank()) {
    throw InputError("it has no move and no position");
  }
  return opening_of(play_line(game, written).line);
}

}  // namespace

Opening opening_of(const Line& line) {
  if (line.to_move() == kNobody) {
    throw InputError("the game is over after this opening");
  }
  return {set_up_text(line.game(), line.start()), line.moves()};
}

bool has_book_heading(std::string_view text) { return text.starts_with(kHeading); }

std::string book_line(const AnyGame& game, const Opening& opening) {
  const std::string moves = join(move_texts(game, opening.moves), " ");
  if (moves.empty()) {
    return (opening.position.empty() ? game.position_text(game.start()) : opening.position) + '\n';
  }
  return fmt::format("{}{}{}\n", opening.position, opening.position.empty() ? "" : " moves ",
                     moves);
}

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
    text += book_line(game, {"", moves});
  }
  return text;
}

}  // namespace ludolab
