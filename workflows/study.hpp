#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/lab/study/profile.hpp"
#include "ludolab/workflows/runtime.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

struct Resumption;

struct StudyConfig {
  static constexpr const char* kDefaultAgent = "auto:nodes=2000";

  std::string game;
  std::vector<std::string> axes{};  ///< each is OPTION=A,B,...; several make a grid of variants
  std::int64_t games = 100;         ///< self-play games in each variant
  std::string agent = kDefaultAgent;
  /// The stronger agent, whose score measures how much skill matters. By default it searches one
  /// ply deeper than `agent`, or four times as long.
  std::optional<std::string> rival{};
  std::optional<std::int64_t> rival_games{};  ///< the default is half of `games`
  std::optional<int> opening_plies{};
  std::string log = kDefaultLog;
  bool restart = false;  ///< start again, even if the log has this study
  std::optional<std::uint64_t> seed{};
  std::optional<int> threads{};

  /// Throws an InputError for settings that cannot go together.
  void check() const;
};

struct StudyResult {
  std::uint64_t seed = 0;
  std::vector<lab::Profile> variants;
  bool stopped = false;
};

/// Measures the fairness, length, lead changes and skill of a game's variants. After a stop, the
/// same configuration continues from the log.
StudyResult run_study(const StudyConfig& config, const Runtime& runtime,
                      const Resumption* resumed = nullptr);

}  // namespace ludolab
