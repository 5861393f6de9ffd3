#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ludolab/selfplay/log_reader.hpp"
#include "ludolab/selfplay/ratings.hpp"

namespace ludolab {

/// Players and their games, ready to be rated.
struct Results {
  std::vector<std::string> names;
  SampleCounts samples;
};

/// From a table with the columns a, b, a_wins, draws and b_wins.
/// Throws an InputError that names the file and the line.
Results read_results(const std::filesystem::path& path);

/// From tournaments of one game. Agents with the same name, spec and files are one player.
Results logged_results(LogReader& log, std::span<const LoggedRun> runs);

}  // namespace ludolab
