#include "ludolab/cli/file_hints.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"
#include "ludolab/workflows/command_line.hpp"

namespace ludolab::cli {
namespace {

bool has_extension(const std::filesystem::path& path, std::string_view extensions) {
  return std::ranges::count(split_words(extensions), lowercase(path.extension().string())) > 0;
}

}  // namespace

std::string hint_if_a_log(const std::string& path) {
  return has_extension(path, ".db .sqlite .sqlite3")
             ? fmt::format("; name a run log with --db {}", printable(shell_quoted(path)))
             : "";
}

std::string hint_if_game_records(const std::string& path) {
  return has_extension(path, ".pgn .sgf .ggf .wtb .wxf .xqf .jsonl")
             ? fmt::format("; first log its games as a run, with 'ludolab import GAME {}'",
                           printable(shell_quoted(path)))
             : "";
}

}  // namespace ludolab::cli
