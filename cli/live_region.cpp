#include "ludolab/cli/live_region.hpp"

#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "ludolab/util/join.hpp"

namespace ludolab::cli {
namespace {

constexpr std::string_view kEraseBelow = "\x1b[J";
constexpr std::string_view kEraseRestAndNextLine = "\x1b[K\n";
constexpr std::string_view kAutowrapOff = "\x1b[?7l";
constexpr std::string_view kAutowrapOn = "\x1b[?7h";

}  // namespace

TerminalSize LiveRegion::room() {
  TerminalSize size;
  if (winsize window{};
      ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 && window.ws_row > 0) {
    size = {window.ws_col, window.ws_row};
  }
  // Erasing the rest of a full line would take its last character too.
  --size.columns;
  return size;
}

void LiveRegion::draw(std::span<const std::string> lines) {
  // Without autowrap, each line takes one row even if the window has just become narrower.
  terminal_ << fmt::format("\r{}{}{}{}\r{}", kAutowrapOff, join(lines, kEraseRestAndNextLine),
                           kEraseBelow, kAutowrapOn,
                           lines.size() > 1 ? fmt::format("\x1b[{}A", lines.size() - 1) : "")
            << std::flush;
  is_drawn_ = true;
}

void LiveRegion::erase() {
  if (std::exchange(is_drawn_, false)) {
    terminal_ << '\r' << kEraseBelow << std::flush;
  }
}

}  // namespace ludolab::cli
