#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "ludolab/workflows/analysis/annotate.hpp"
#include "ludolab/workflows/output_file.hpp"

namespace ludolab {

/// The `--out` file of `annotate`: a test suite in EPD.
class BlunderFile : OutputFile {
 public:
  BlunderFile(const std::string& path, const std::string& log);

  /// Writes each position once, and returns how many there are.
  [[nodiscard]] std::int64_t write(std::int64_t run, std::span<const Blunder> blunders) const;
};

}  // namespace ludolab
