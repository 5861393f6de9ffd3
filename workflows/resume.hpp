#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ludolab/workflows/job/job_config.hpp"
#include "ludolab/workflows/match/match.hpp"

namespace ludolab {

struct ResumeConfig {
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run{};      ///< the default is the latest
  std::optional<std::int64_t> games{};    ///< a new total for a match, or for each variant
  std::optional<int> threads{};           ///< the default is as many as before
  std::optional<std::string> dialogue{};  ///< a file that logs the engines' protocol traffic
  bool force = false;  ///< go on even if weights, an engine or ludolab have changed
  /// Release 0.1 stored a job's command line and no configuration. Such a job resumes only with
  /// this function, which the command line supplies.
  std::function<JobConfig(const Registry&, const std::vector<std::string>&)> parse_command{};
};

using ResumeResult = std::variant<MatchResult, TrainResult, SpsaResult, StudyResult, ImportResult>;

/// Completes a logged match, or the job that the run is a step of. A job reads its inputs where it
/// did before, and writes beside the log, wherever that is now.
ResumeResult resume(const ResumeConfig& config, const Runtime& runtime);

}  // namespace ludolab
