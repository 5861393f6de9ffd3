#pragma once

#include <optional>
#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table_export.hpp"
#include "ludolab/workflows/fit/ablation.hpp"
#include "ludolab/workflows/fit/calibrate.hpp"
#include "ludolab/workflows/fit/fit.hpp"

namespace ludolab::cli {

// Each prints the result of a fit, as text or as JSON.

void print_result(const Context& context, const FitConfig& config, const FitResult& result);
void print_result(const Context& context, const CalibrateConfig& config,
                  const CalibrateResult& result);
/// If the ablation was stopped, this then throws Interrupted.
void print_result(const Context& context, const AblationResult& result);

void export_result(const TableExport& file, const FitConfig& config, const FitResult& result);
void export_result(const TableExport& file, const Registry& registry, const AblationResult& result);

/// Adds the keys `elo`, `elo_error`, `test_games` and `accepted`, which are null without a match.
void print_with_test(const Context& context, Json result, const std::optional<TestResult>& test,
                     bool accepted);

/// Tabulates the named weights before and after, with any standard errors. A network's weights mean
/// nothing one by one, so only its size is given.
std::string changes_text(const LoadedGame& game, const Weights& before, const Weights& after);

}  // namespace ludolab::cli
