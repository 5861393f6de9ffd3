#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/workflows/runtime.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab {

struct CalibrateConfig {
  std::string game;
  std::string out;                    ///< the weights file to write
  std::optional<std::string> init{};  ///< the weights to calibrate; the default is `untuned`
  std::optional<std::int64_t> run{};  ///< the default is all self-play with those weights
  std::string log = kDefaultLog;
};

struct CalibrateResult {
  std::string game;
  std::vector<std::int64_t> runs;
  std::string source;  ///< the runs and the log, in words
  std::int64_t games = 0;
  double gap_before = 0;  ///< the expected calibration error: the mean gap of score and result
  double gap_after = 0;
};

/// Fits the calibration (Platt scaling) from search scores to expected results, and leaves the
/// weights' values unchanged. A stop throws Interrupted, and nothing is written.
CalibrateResult calibrate_weights(const CalibrateConfig& config, const Runtime& runtime);

}  // namespace ludolab
