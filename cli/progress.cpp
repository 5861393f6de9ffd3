#include "ludolab/cli/progress.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "ludolab/cli/table.hpp"

namespace ludolab::cli {
namespace {

constexpr double kSecondsBetweenLines = 5;
constexpr std::int64_t kBarWidth = 28;
constexpr std::string_view kClearLine = "\r\x1b[K";

bool wants_colour() {
  const char* const refusal = std::getenv("NO_COLOR");
  return refusal == nullptr || *refusal == '\0';
}

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string clock_text(double seconds) {
  const std::int64_t whole = std::llround(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

ProgressBar::ProgressBar(const Context& context, std::string unit, std::int64_t done_before,
                         std::optional<std::int64_t> total)
    : context_(context), unit_(std::move(unit)), done_before_(done_before), total_(total) {}

ProgressBar::~ProgressBar() {
  if (context_.err_is_terminal) {
    context_.err << kClearLine << std::flush;
  }
}

void ProgressBar::say(std::string_view line) {
  context_.err << (context_.err_is_terminal ? kClearLine : "") << line << std::endl;
}

void ProgressBar::update(std::int64_t done, std::string_view remark) {
  const double elapsed = stopwatch_.seconds();
  std::string status = fmt::format("{}{} {}{}{}", done, total_ ? fmt::format("/{}", *total_) : "",
                                   unit_, remark.empty() ? "" : ", ", remark);
  if (done > done_before_ && done != total_) {
    const double rate = static_cast<double>(done - done_before_) / elapsed;
    status += fmt::format(", {} a second", compact(rate));
    if (total_) {
      status += fmt::format(", {} left", clock_text(static_cast<double>(*total_ - done) / rate));
    }
  }
  if (context_.err_is_terminal) {
    draw_bar(done, status);
  } else if (!finished_ && (done == total_ || elapsed >= last_line_ + kSecondsBetweenLines)) {
    context_.err << status << std::endl;
    last_line_ = elapsed;
    finished_ = done == total_;
  }
}

void ProgressBar::draw_bar(std::int64_t done, const std::string& status) {
  // A line that wraps cannot be redrawn, so the bar shrinks to fit the status text, and the text is
  // cut at the terminal's width.
  const std::int64_t room = std::max<std::int64_t>(terminal_columns() - std::ssize("[] "), 0);
  const std::int64_t width = std::clamp<std::int64_t>(room - std::ssize(status), 0, kBarWidth);
  const std::int64_t filled = total_ ? width * done / *total_ : done % (width + 1);
  const std::string bar(filled, '#');
  context_.err << fmt::format("{}[{}{}] {}", kClearLine,
                              wants_colour() ? "\x1b[32m" + bar + "\x1b[0m" : bar,
                              std::string(width - filled, '.'), status.substr(0, room))
               << std::flush;
}

}  // namespace ludolab::cli
