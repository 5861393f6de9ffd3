#pragma once

#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/workflows/fit/calibrate.hpp"
#include "ludolab/workflows/fit/fit.hpp"
#include "ludolab/workflows/resume.hpp"

namespace ludolab::cli {

// Each prints a workflow's result, as text or as JSON. If the workflow was stopped, it then throws
// Interrupted.

void print_result(const Context& context, const MatchResult& result);
void print_result(const Context& context, const TrainResult& result);
void print_result(const Context& context, const SpsaResult& result);
void print_result(const Context& context, const StudyResult& result);
void print_result(const Context& context, const ImportResult& result);
void print_result(const Context& context, const FitConfig& config, const FitResult& result);
void print_result(const Context& context, const CalibrateConfig& config,
                  const CalibrateResult& result);

}  // namespace ludolab::cli
