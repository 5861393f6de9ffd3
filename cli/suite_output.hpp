#pragma once

#include <cstdint>

#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/workflows/analysis/test_suite.hpp"

namespace ludolab::cli {

/// Collects the results of a test suite, as a table and as JSON.
class SuiteOutput {
 public:
  SuiteOutput();

  void add(const Problem& problem, const Line& line, const SuiteResult& result);

  [[nodiscard]] std::int64_t solved() const { return solved_; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Json json() const;

 private:
  Table table_;
  Json problems_ = Json::array();
  std::int64_t solved_ = 0;
  std::int64_t only_avoided_ = 0;
  std::int64_t total_ = 0;  ///< of the problems that have an answer
  double seconds_ = 0;
  double seconds_to_solutions_ = 0;
};

}  // namespace ludolab::cli
