#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ludolab/cli/command.hpp"
#include "ludolab/util/stopwatch.hpp"

namespace ludolab::cli {

/// Shows progress as a bar on a terminal, and otherwise as an occasional line.
class ProgressBar {
 public:
  ProgressBar(const Context& context, std::string unit, std::int64_t done_before,
              std::optional<std::int64_t> total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(std::int64_t done, std::string_view remark = {});
  /// Prints a line above the bar.
  void say(std::string_view line);

 private:
  void draw_bar(std::int64_t done, const std::string& status);

  const Context& context_;
  std::string unit_;
  std::int64_t done_before_;
  std::optional<std::int64_t> total_;
  Stopwatch stopwatch_;
  double last_line_ = 0;
  bool finished_ = false;
};

}  // namespace ludolab::cli
