#pragma once

#include <ostream>

#include "ludolab/eval/any_features.hpp"
#include "ludolab/selfplay/log/reader.hpp"

namespace ludolab {

/// A run's positions, one before each ply, with their features, results and visit counts.
/// docs/tuning.md lists the columns and the arrays.
struct PositionExport {
  LogReader& log;
  const LoggedRun& run;
  const AnyGame& game;
  const AnyFeatures& features;

  void write_csv(std::ostream& out) const;
  void write_npz(std::ostream& out) const;
};

}  // namespace ludolab
