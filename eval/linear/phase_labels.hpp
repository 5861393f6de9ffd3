#pragma once

#include <string>
#include <vector>

#include "ludolab/eval/linear/weight_layout.hpp"

namespace ludolab {

/// The measure of the game's PhaseScale at some progress.
double phase_measure(const WeightLayout& layout, double progress);

/// That measure with its unit, as in "18 discs".
std::string progress_label(const WeightLayout& layout, double progress);

/// The progress at which a phase's weights apply alone. The layout must have several phases.
double progress_of_phase(const WeightLayout& layout, int phase);

/// A label for each of the layout's phases, or just "weight" if `phases` is 1.
std::vector<std::string> phase_labels(const WeightLayout& layout, int phases);

/// A sentence on what the phases go by.
std::string phases_sentence(const WeightLayout& layout);

}  // namespace ludolab
