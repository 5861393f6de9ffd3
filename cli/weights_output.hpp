#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ludolab/cli/json.hpp"
#include "ludolab/eval/linear/weight_layout.hpp"
#include "ludolab/eval/weights.hpp"

// These functions present the named weights and their phases.
namespace ludolab::cli {

/// Wraps a note below a table, and ends its last line.
std::string paragraph(std::string_view text);

/// A list of {`label`, `progress`, `at`}, which is empty for plain weights.
Json phases_json(const WeightLayout& layout, std::span<const double> weights);

/// A list of {`name`, `meaning`, `weights`}, with `standard_errors` if the weights have them.
Json features_json(const WeightLayout& layout, const Weights& weights);

/// Tabulates the weights by phase, with the features' meanings.
std::string features_text(const WeightLayout& layout, std::span<const double> weights);

/// Tabulates the weights before and after a fit, with any standard errors.
std::string before_and_after_text(const WeightLayout& layout, std::span<const double> before,
                                  const Weights& after);

/// Says where a position lies between the phases.
std::string phase_blend_text(const WeightLayout& layout, double progress);

}  // namespace ludolab::cli
