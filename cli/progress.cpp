#include "ludolab/cli/progress.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "ludolab/cli/match_status.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/util/display_width.hpp"

namespace ludolab::cli {
namespace {

constexpr double kLeastSecondsBetweenLines = 5;
constexpr double kMostSecondsBetweenLines = 60;
constexpr double kLeastSecondsBetweenDraws = 0.15;
constexpr double kMostSecondsBetweenDraws = 10;
/// Rating many agents takes time from the thread that logs the games, so it gets only this share.
constexpr double kShareOfTimeForDrawing = 0.02;
constexpr std::int64_t kBarWidth = 28;
constexpr std::int64_t kNarrowestBar = 5;

bool wants_colour() {
  const char* const refusal = std::getenv("NO_COLOR");
  return refusal == nullptr || *refusal == '\0';
}

std::string clock_text(double seconds) {
  const std::int64_t whole = std::llround(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

ProgressBar::ProgressBar(const Context& context, std::string unit, std::int64_t done_before,
                         std::optional<std::int64_t> total)
    : context_(context),
      unit_(std::move(unit)),
      done_before_(done_before),
      total_(total),
      region_(context.err),
      next_time_(context.err_is_terminal ? 0 : kLeastSecondsBetweenLines) {}

void ProgressBar::update(std::int64_t done, std::string_view remark) {
  if (!is_due(done)) {
    return;
  }
  const std::string text = status(done, remark, nullptr);
  if (context_.err_is_terminal) {
    region_.draw(std::array{with_bar(done, text, LiveRegion::room().columns)});
  } else {
    context_.err << text << std::endl;
  }
  schedule_next(done, 0);
}

void ProgressBar::update(const RunRecord& run, const Scoreboard& board) {
  const std::int64_t done = board.standings().games();
  if (!is_due(done)) {
    return;
  }
  const Stopwatch rating_time;
  const MatchStatus match(run, board);
  schedule_next(done, rating_time.seconds());
  if (!context_.err_is_terminal) {
    context_.err << status(done, match.summary(), &match) << std::endl;
    return;
  }
  // The first row is left empty for the cursor and the echo of keys, and the last has the bar.
  const auto [columns, rows] = LiveRegion::room();
  std::vector<std::string> lines;
  if (rows > 2) {
    lines = match.lines({columns, rows - 2});
    lines.emplace(lines.begin());
  }
  lines.push_back(with_bar(done, status(done, rows > 2 ? "" : match.summary(), &match), columns));
  region_.draw(lines);
}

void ProgressBar::hide() {
  if (context_.err_is_terminal) {
    region_.erase();
    next_time_ = 0;
  }
}

bool ProgressBar::is_due(std::int64_t done) const {
  return !finished_ && (done == total_ || stopwatch_.seconds() >= next_time_);
}

void ProgressBar::schedule_next(std::int64_t done, double cost) {
  const double elapsed = stopwatch_.seconds();
  finished_ = done == total_;
  // Lines grow rarer, so that a long run doesn't flood a log.
  next_time_ = elapsed + (context_.err_is_terminal
                              ? std::clamp(cost / kShareOfTimeForDrawing, kLeastSecondsBetweenDraws,
                                           kMostSecondsBetweenDraws)
                              : std::clamp(elapsed / 10, kLeastSecondsBetweenLines,
                                           kMostSecondsBetweenLines));
}

std::string ProgressBar::status(std::int64_t done, std::string_view remark,
                                const MatchStatus* match) const {
  std::string text = fmt::format("{}{} {}{}{}", done, total_ ? fmt::format("/{}", *total_) : "",
                                 unit_, remark.empty() ? "" : ", ", remark);
  if (done > done_before_ && done != total_) {
    const double rate = static_cast<double>(done - done_before_) / stopwatch_.seconds();
    text += fmt::format("{}, {} a second", time_left(done, rate, match), compact(rate));
  }
  return text;
}

std::string ProgressBar::time_left(std::int64_t done, double rate, const MatchStatus* match) const {
  const double to_total = total_ ? static_cast<double>(*total_ - done) : HUGE_VAL;
  const auto time_for = [&](double count) { return clock_text(std::min(count, to_total) / rate); };
  const bool may_end_early = match != nullptr && match->has_sprt();
  if (const auto games = may_end_early ? match->games_to_verdict() : std::nullopt;
      games && games->first < to_total) {
    return fmt::format(", about {} to {} left", time_for(games->first), time_for(games->second));
  }
  return total_ ? fmt::format(", {}{} left", may_end_early ? "at most " : "", time_for(to_total))
                : "";
}

std::string ProgressBar::with_bar(std::int64_t done, std::string_view text,
                                  std::size_t columns) const {
  const std::int64_t width =
      std::min(static_cast<std::int64_t>(columns) - static_cast<std::int64_t>(display_width(text)) -
                   std::ssize(std::string_view("[] ")),
               kBarWidth);
  if (!total_ || width < kNarrowestBar) {
    return elide_end(text, columns);
  }
  const std::int64_t filled = width * done / *total_;
  const std::string bar(filled, '#');
  return fmt::format("[{}{}] {}", wants_colour() ? "\x1b[32m" + bar + "\x1b[0m" : bar,
                     std::string(width - filled, '.'), text);
}

}  // namespace ludolab::cli
