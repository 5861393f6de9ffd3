#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ludolab/lab/report/markup.hpp"
#include "ludolab/lab/report/run_summary.hpp"

namespace ludolab::lab {

/// The game viewer: its boards, and the data that viewer.js steps through.
class Viewer {
 public:
  /// The page's limit on games is divided between this many runs.
  explicit Viewer(std::size_t runs) : runs_(runs) {}

  /// Adds a run's requested games, and some of its sample.
  void add(const RunSummary& summary, std::string_view title);

  [[nodiscard]] Markup section() const;

 private:
  std::size_t runs_;
  int boards_drawn_ = 0;
  Markup boards_;
  Markup choices_;
  std::vector<std::string> games_;  ///< as JSON
};

}  // namespace ludolab::lab
