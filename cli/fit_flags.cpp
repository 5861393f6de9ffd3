#include "ludolab/cli/fit_flags.hpp"

#include <fmt/core.h>

namespace ludolab::cli {

Flags fit_flags(FitOptions& options) {
  return {
      text_flag("--init", "W", options.init,
                fmt::format("the starting weights: {} (default: untuned)", kWeightsHelp)),
      list_flag("--freeze", "FEATURE", options.frozen,
                "features or tables that keep their weights"),
      switch_flag("--plain", options.plain,
                  "fit one weight for each named feature: no tables or phases"),
      real_flag(setting::kRidge, options.ridge,
                fmt::format(
                    "L2 regularisation of table entries towards their initial values (default: {})",
                    FitSettings().ridge)),
      number_flag(setting::kUnits, options.units,
                  "a network's hidden units (default: as many as the data can train)"),
      real_flag(setting::kEpochs, options.epochs,
                fmt::format("passes over the positions in a network's fit (default: {})",
                            FitOptions::kDefaultEpochs))};
}

}  // namespace ludolab::cli
