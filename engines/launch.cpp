#include "ludolab/engines/launch.hpp"

#include <cstdlib>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words;
  char open_quote = 0;
  bool in_word = false;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char letter = command[at];
    if (letter == ' ' && open_quote == 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) {
      words.emplace_back();
    }
    if (letter == '\\' && open_quote != '\'' && command.find_first_of("\\\"' ", at + 1) == at + 1) {
      words.back() += command[++at];
    } else if (letter == open_quote) {
      open_quote = 0;
    } else if (open_quote == 0 && (letter == '"' || letter == '\'')) {
      open_quote = letter;
    } else {
      words.back() += letter;
    }
  }
  if (open_quote != 0 || words.empty()) {
    throw InputError(fmt::format("the command {} has {}", quote(command),
                                 words.empty() ? "no words" : "a quote that is not closed"));
  }
  return words;
}

std::vector<fs::path> places_of(const std::string& name, const fs::path& folder,
                                const fs::path& base) {
  if (name.find('/') != std::string::npos) {
    return {folder / name, base / name};
  }
  const char* const search_path = std::getenv("PATH");
  std::vector<fs::path> places;
  for (const std::string_view place : split(search_path == nullptr ? "" : search_path, ':')) {
    places.push_back(base / place / name);
  }
  // Debian puts its engines where root's PATH doesn't look.
  places.insert(places.end(), {fs::path("/usr/games") / name, folder / name});
  return places;
}

}  // namespace

Launch Launch::find(std::string_view command, const fs::path& folder, const fs::path& base) {
  Launch launch{{}, split_command(command), base / folder};
  std::error_code ignored;
  if (!fs::is_directory(launch.folder, ignored)) {
    throw InputError(fmt::format("there is no folder {}", quote(folder.string())));
  }
  std::string_view cause = "there is no program {}";
  for (const fs::path& place : places_of(launch.words.front(), launch.folder, base)) {
    if (fs::is_regular_file(place, ignored)) {
      if (access(place.c_str(), X_OK) == 0) {
        launch.program = place;
        return launch;
      }
      cause = "{} is not executable";
    }
  }
  throw InputError(fmt::format(fmt::runtime(cause), quote(launch.words.front())));
}

}  // namespace ludolab::engines
