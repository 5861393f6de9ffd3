#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ludolab/cli/json.hpp"
#include "ludolab/eval/linear/weight_layout.hpp"
#include "ludolab/eval/weights.hpp"
#include "ludolab/lab/report/data_table.hpp"

// These functions present the named weights and their phases.
namespace ludolab::cli {

/// Wraps a note below a table, and ends its last line.
std::string paragraph(std::string_view text);

/// Formats a number to so many decimals. One that rounds to 0 has no sign, and `has_plus` gives
/// any other its sign.
std::string decimal_text(double number, int decimals, bool has_plus = false);

/// A list of {`label`, `progress`, `at`}, which is empty for plain weights.
Json phases_json(const WeightLayout& layout, std::span<const double> weights);

/// A list of {`name`, `meaning`, `weights`}, with `standard_errors` if the weights have them.
/// That of an undetermined weight is infinite, which JSON prints as null.
Json features_json(const WeightLayout& layout, const Weights& weights);

/// Tabulates the weights by phase, with the features' meanings.
std::string features_text(const WeightLayout& layout, std::span<const double> weights);

/// The named weights by phase, with any standard errors, for saving.
lab::DataTable features_table(const WeightLayout& layout, const Weights& weights);

/// Tabulates the weights before and after a fit, with any standard errors.
std::string before_and_after_text(const WeightLayout& layout, std::span<const double> before,
                                  const Weights& after);

/// Says where a position lies between the phases.
std::string phase_blend_text(const WeightLayout& layout, double progress);

}  // namespace ludolab::cli
