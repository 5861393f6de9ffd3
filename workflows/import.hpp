#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/workflows/runtime.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

struct Resumption;

struct ImportConfig {
  std::string game;
  std::string file;
  std::string format{};    ///< detected from the file if empty
  std::string encoding{};  ///< detected from the file if empty
  std::string log = kDefaultLog;
};

struct ImportResult {
  std::optional<std::int64_t> run;  ///< nothing if no record could be read
  bool is_new = false;              ///< the log did not have all of the games yet
  std::string game;
  std::int64_t games = 0;
  std::int64_t unfinished = 0;  ///< those of `games` that have no result
  std::int64_t skipped = 0;
  std::vector<std::string> errors;  ///< why the first hundred skipped records were skipped
  std::string format;
  std::string encoding;            ///< empty for a binary file without text
  std::vector<std::string> notes;  ///< what was left out or changed, with counts
};

/// Puts a file of recorded games into the log, as one run. A stop throws Interrupted, and the same
/// configuration then completes that run.
ImportResult import_games(const ImportConfig& config, const Runtime& runtime,
                          const Resumption* resumed = nullptr);

}  // namespace ludolab
