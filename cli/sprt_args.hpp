#pragma once

#include <optional>
#include <span>
#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/stats/sprt.hpp"

namespace ludolab::cli {

/// The flags that describe an SPRT.
struct SprtArgs {
  std::optional<std::string> bounds;
  std::optional<double> alpha;
  std::optional<double> beta;
  std::optional<std::string> model;

  /// Returns the flags --alpha, --beta and --model. Each command declares its own for the bounds.
  Flags flags();
  /// Returns nothing if no bounds were given. Throws an InputError for wrong bounds.
  [[nodiscard]] std::optional<Sprt> test() const;
};

Json sprt_json(const Sprt& test, std::span<const double> counts, double llr);
/// `agent` is the one under test, if the counts are from a run.
std::string sprt_text(const Sprt& test, std::span<const double> counts, double llr,
                      std::string_view agent = "");

}  // namespace ludolab::cli
