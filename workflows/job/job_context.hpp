#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "ludolab/catalog/game_source.hpp"
#include "ludolab/catalog/players.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/workflows/job/relocation.hpp"
#include "ludolab/workflows/runtime.hpp"

namespace ludolab {

/// The information that `resume` passes to a job's workflow.
struct Resumption {
  const LoggedRun& run;  ///< a step of the job, with the configuration that the job began with
  bool force = false;    ///< go on even if ludolab, weights or an engine have changed
  Relocation relocation;
};

/// Finds a job's game, agents and files, which for a resumed job depend on the log.
struct JobContext {
  const Runtime& runtime;
  const Resumption* resumed = nullptr;

  /// The folder from which relative input paths start. It is empty for the working folder.
  [[nodiscard]] std::filesystem::path input_folder() const;
  /// Where an output of the configuration must be written.
  [[nodiscard]] std::string output_path(const std::string& path) const;

  /// For a resumed job, the rules in the log take the place of a rule file or a map.
  [[nodiscard]] GameSource game_source(std::string_view game) const;
  /// If an earlier release began the job with the untuned weights, `default` still means those.
  [[nodiscard]] LoadedGame load_game(const GameSource& source) const;

  /// A resumed job keeps any option that it began with, even one that is now refused.
  [[nodiscard]] PlayerSetup player_setup(PlayerSetup setup = {}) const;
  [[nodiscard]] Player player(const LoadedGame& game, std::string_view spec) const;

  /// Adds what `resume` needs to a new run of the job: `step`, and the job's folder.
  void mark(RunRecord& run, JobStep step) const;
};

}  // namespace ludolab
