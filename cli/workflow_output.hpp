#pragma once

#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/workflows/resume.hpp"

namespace ludolab::cli {

// Each prints a workflow's result, as text or as JSON. If the workflow was stopped, it then throws
// Interrupted.

void print_result(const Context& context, const MatchResult& result);
void print_result(const Context& context, const TrainResult& result);
void print_result(const Context& context, const SpsaResult& result);
void print_result(const Context& context, const StudyResult& result);
void print_result(const Context& context, const ImportResult& result);

}  // namespace ludolab::cli
