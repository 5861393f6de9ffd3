#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/live_region.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"
#include "ludolab/util/stopwatch.hpp"

namespace ludolab::cli {

class MatchStatus;

/// Shows progress as a bar on a terminal, and otherwise as an occasional line.
class ProgressBar {
 public:
  ProgressBar(const Context& context, std::string unit, std::int64_t done_before,
              std::optional<std::int64_t> total);

  void update(std::int64_t done, std::string_view remark = {});
  /// Shows a match's standings with the bar, or its key figures in the line.
  void update(const RunRecord& run, const Scoreboard& board);
  /// Takes the bar off the terminal until the next update.
  void hide();

 private:
  /// Whether it is time to show the count.
  [[nodiscard]] bool is_due(std::int64_t done) const;
  /// `cost` is the seconds that it took to prepare what was shown.
  void schedule_next(std::int64_t done, double cost);

  [[nodiscard]] std::string status(std::int64_t done, std::string_view remark,
                                   const MatchStatus* match) const;
  [[nodiscard]] std::string time_left(std::int64_t done, double rate,
                                      const MatchStatus* match) const;
  [[nodiscard]] std::string with_bar(std::int64_t done, std::string_view text,
                                     std::size_t columns) const;

  const Context& context_;
  std::string unit_;
  std::int64_t done_before_;
  std::optional<std::int64_t> total_;
  LiveRegion region_;
  Stopwatch stopwatch_;
  double next_time_;
  bool finished_ = false;
};

}  // namespace ludolab::cli
