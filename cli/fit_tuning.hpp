#pragma once

#include <optional>
#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/fit_args.hpp"
#include "ludolab/cli/output_file.hpp"
#include "ludolab/eval/fit/labels.hpp"

namespace ludolab::cli {

/// What all of `tune`'s methods share.
struct TuneArgs {
  std::string method = "auto";
  std::string log;
  std::optional<std::string> agent;
  std::optional<std::int64_t> test_games;
  std::optional<int> opening_plies;
  std::optional<std::uint64_t> seed;
  int threads = 1;
};

/// The methods of `tune` that learn from logged games.
struct FitTuning {
  std::optional<std::int64_t> run_id;
  FitArgs fitting;
  int steps = 18;
  std::optional<double> scores;
  LabelSettings labels;

  Flags flags();
  /// `--method auto`, `td` and `logistic`.
  void fit(const Context& context, const LoadedGame& game, const TuneArgs& args,
           const WeightsFile& out) const;
  /// `--method calibrate`.
  void calibrate(const Context& context, const LoadedGame& game, const TuneArgs& args,
                 const WeightsFile& out) const;
};

}  // namespace ludolab::cli
