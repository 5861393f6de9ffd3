#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ludolab {

// Encodes a table's weights as compact text: quantised deltas between phases, as zigzag varints in
// base 64, with runs of zeros run-length coded. docs/tuning.md has the format.

/// The nearest weight that the text can hold.
double round_for_a_table(double weight);

std::string encode_table(std::span<const double> weights, int phases);

/// Throws an InputError unless the text has exactly `weights.size()` weights.
void decode_table(std::string_view text, int phases, std::span<double> weights);

}  // namespace ludolab
