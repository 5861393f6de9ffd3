#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/machine.hpp"

namespace ludolab::cli {

/// Shows how many things are finished: as a bar on a terminal, and else as a line now and then.
class Progress {
 public:
  Progress(const Context& context, std::string things, std::int64_t done_before,
           std::optional<std::int64_t> total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void update(std::int64_t done, std::string_view remark = {});
  /// A line that stays.
  void say(std::string_view line);

 private:
  void draw_bar(std::int64_t done, const std::string& status);

  const Context& context_;
  std::string things_;
  std::int64_t done_before_;
  std::optional<std::int64_t> total_;
  Stopwatch stopwatch_;
  double last_line_ = 0;
  bool finished_ = false;
};

}  // namespace ludolab::cli
