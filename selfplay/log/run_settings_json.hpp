#pragma once

#include <string>

#include "ludolab/selfplay/log/run_record.hpp"

namespace ludolab {

// The part of a run that the log's `settings` column holds, as a JSON object.

std::string settings_json(const RunRecord& run);

/// The run must have its players and seats. Throws an InputError if the text is damaged.
void read_settings_json(const std::string& text, RunRecord& run);

}  // namespace ludolab
