#pragma once

#include <string>

#include "ludolab/cli/bench/results.hpp"
#include "ludolab/workflows/output_file.hpp"

namespace ludolab::cli {

/// Throws an InputError that names the file and what is wrong with it.
BenchResults read_bench_results(const std::string& path);

/// The file of `bench --save`. It replaces only earlier results.
class BenchResultsFile : OutputFile {
 public:
  /// Throws an InputError if the file may not be written.
  explicit BenchResultsFile(const std::string& path);

  void write(const BenchResults& results) const;
};

}  // namespace ludolab::cli
