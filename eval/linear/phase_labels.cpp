#include "ludolab/eval/linear/phase_labels.hpp"

#include <cmath>

#include <fmt/core.h>

namespace ludolab {

double phase_measure(const WeightLayout& layout, double progress) {
  return std::lerp(layout.scale.first, layout.scale.last, progress);
}

std::string progress_label(const WeightLayout& layout, double progress) {
  return fmt::format("{}{}{}", std::lround(phase_measure(layout, progress)),
                     layout.scale.unit == "%" ? "" : " ", layout.scale.unit);
}

double progress_of_phase(const WeightLayout& layout, int phase) {
  return phase / (layout.phases - 1.0);
}

std::vector<std::string> phase_labels(const WeightLayout& layout, int phases) {
  std::vector<std::string> labels(phases, "weight");
  for (int phase = 0; phases > 1 && phase < phases; ++phase) {
    labels[phase] = progress_label(layout, progress_of_phase(layout, phase));
  }
  return labels;
}

std::string phases_sentence(const WeightLayout& layout) {
  return fmt::format("Phases go by {}, and a weight is interpolated between them.",
                     layout.scale.meaning);
}

}  // namespace ludolab
