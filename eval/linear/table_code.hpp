#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ludolab {

// A table's weights as compact text. docs/tuning.md has the format.

/// The nearest weight that the text can hold.
double round_for_a_table(double weight);

std::string encode_table(std::span<const double> weights, int phases);

/// Throws an InputError unless the text has just as many weights.
void decode_table(std::string_view text, int phases, std::span<double> weights);

}  // namespace ludolab
