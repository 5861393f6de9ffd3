#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ludolab/stats/ratings.hpp"

namespace ludolab {

inline constexpr std::size_t kMostRatedPlayers = 1000;

/// Players and their games, ready to be rated.
struct Results {
  std::vector<std::string> names;
  SampleCounts samples;
};

/// Reads a table with the columns a, b, a_wins, draws and b_wins. Throws an InputError that names
/// the file and the line.
Results read_results(const std::filesystem::path& path, std::string* encoding = nullptr);

}  // namespace ludolab
