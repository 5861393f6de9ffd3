#include "ludolab/cli/saved_game.hpp"

#include <fmt/core.h>

#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab::cli {
namespace {

constexpr std::string_view kSavedGameFormat = "ludolab-game";
constexpr int kSavedGameVersion = 2;
constexpr std::size_t kLargestSavedGame = 4 << 20;

std::optional<Seat> resigned_seat(const TomlSection& file) {
  if (!file.has("resigned")) {
    return std::nullopt;
  }
  const std::int64_t seat = parse_integer(file.word("resigned")).value_or(-1);
  if (seat < 0 || seat >= kMaxSeats) {
    file.refuse("resigned", "'resigned' is the number of a seat");
  }
  return static_cast<Seat>(seat);
}

}  // namespace

SavedGame SavedGame::read(const std::string& path) {
  const std::string text = read_text_file(path, kLargestSavedGame);
  return with_context("saved game " + quote(path), [&] {
    const std::vector<std::string> keys = {"game",     "agents", "seed",
                                           "position", "moves",  "resigned"};
    const toml::table table = parse_toml(text, kSavedGameFormat, kSavedGameVersion, keys);
    const TomlSection file(table, "the file");
    const std::int64_t number = parse_integer(file.word("seed")).value_or(-1);
    if (number < 0) {
      file.refuse("seed", "the seed is a whole number, from 0");
    }
    const std::string played = file.word("moves");
    const std::vector<std::string_view> words = split_words(played);
    return SavedGame{file.word("game"),
                     file.words("agents"),
                     static_cast<std::uint64_t>(number),
                     file.word_or("position", ""),
                     {words.begin(), words.end()},
                     resigned_seat(file)};
  });
}

void SavedGame::write(const std::string& path) const {
  constexpr std::size_t kWidth = 90;
  check_writable(path);
  std::string seats;
  for (const std::string& agent : agents) {
    seats += fmt::format("  {},\n", toml_string(agent));
  }
  write_text_file(
      path,
      fmt::format(
          "format = \"{}\"\nversion = {}\ngame = {}\nagents = [\n{}]\nseed = {}\n{}moves = {}\n{}",
          kSavedGameFormat, kSavedGameVersion, toml_string(game), seats, seed,
          position.empty() ? "" : fmt::format("position = {}\n", toml_string(position)),
          toml_string(wrap(join(moves, " "), kWidth)),
          resigned ? fmt::format("resigned = {}\n", *resigned) : ""));
}

}  // namespace ludolab::cli
