#include "ludolab/engines/dialogue.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <thread>

#include <fmt/core.h>

#include "ludolab/selfplay/agent.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostBytesForAnAnswer = 8 << 20;
constexpr std::size_t kLongestLine = 1 << 20;
constexpr std::size_t kLinesKept = 20;
constexpr std::size_t kBytesKeptOfALine = 160;

/// The polling interval for a stop, and for the exit of a process whose children hold its pipes.
constexpr Seconds kLongestWait = 20ms;
constexpr Seconds kTimeToExit = 500ms;

/// Removes each whole line from the front of `text`.
template <class Visit>
void take_lines(std::string& text, Visit visit) {
  std::size_t start = 0;
  for (std::size_t end = 0; (end = text.find('\n', start)) != std::string::npos; start = end + 1) {
    visit(std::string_view(text).substr(start, end - start));
  }
  text.erase(0, start);
}

/// Elides the middle of a long line, since the newest of a list of moves is at the end.
std::string shortened(std::string_view line) {
  constexpr std::size_t kHalf = kBytesKeptOfALine / 2;
  return line.size() <= kBytesKeptOfALine
             ? std::string(line)
             : fmt::format("{}...{}", line.substr(0, kHalf), line.substr(line.size() - kHalf));
}

}  // namespace

Dialogue::Dialogue(const Launch& launch, std::string_view name, DialogueLog* log)
    : process_(launch), label_(fmt::format("{} [{}]", name, process_.id())), log_(log) {}

void Dialogue::set_deadline(Seconds timeout, std::string_view reason_if_late,
                            const std::stop_token& stop) {
  deadline_set_at_ = Time::now();
  timeout_ = timeout;
  reason_if_late_ = reason_if_late;
  stop_ = stop;
  bytes_received_ = 0;
  later_delay_ = Seconds::max();
}

void Dialogue::send(std::string_view line) {
  log_line('>', line);
  process_.write(std::string(line) + '\n');
}

void Dialogue::send_later(std::string_view line, Seconds delay) {
  later_line_ = line;
  later_delay_ = Time::now() - deadline_set_at_ + delay;
}

std::optional<std::string> Dialogue::receive_within(Seconds timeout) {
  const Time::time_point began = Time::now();
  while (lines_.empty()) {
    if (stop_.stop_requested()) {
      throw Forfeit(kTimeoutReason, "it was interrupted");
    }
    check_no_flood();
    const Time::time_point now = Time::now();
    if (now - deadline_set_at_ >= later_delay_) {
      later_delay_ = Seconds::max();
      send(later_line_);
    }
    const Seconds until_sending = later_delay_ - (now - deadline_set_at_);
    const Seconds until_late = timeout_ - (now - deadline_set_at_);
    const Seconds until_given_up = timeout - (now - began);
    // Even when time is up, pending output is read, since the delay may have been ours.
    if (!poll_output(std::min({until_sending, until_late, until_given_up, kLongestWait}))) {
      check_alive();
      if (lines_.empty() && until_late <= 0s) {
        throw Forfeit(reason_if_late_,
                      fmt::format("it gave no answer within {:.3f} s", timeout_.count()));
      }
      if (lines_.empty() && until_given_up <= 0s) {
        return std::nullopt;
      }
    }
  }
  std::string line = std::move(lines_.front());
  lines_.pop_front();
  return line;
}

void Dialogue::await(std::string_view words) {
  while (split_words(receive()) != split_words(words)) {
  }
}

void Dialogue::quit() {
  send("quit");
  process_.close_input();
  set_deadline(kTimeToExit, kTimeoutReason, {});
  while (!process_.exit_status() && Time::now() - deadline_set_at_ < kTimeToExit &&
         bytes_received_ < kMostBytesForAnAnswer) {
    poll_output(1ms);
  }
}

std::string Dialogue::last_lines() {
  for (const auto& [mark, rest] : {std::pair('<', &output_), {'!', &errors_}}) {
    if (!rest->empty()) {
      log_line(mark, std::exchange(*rest, {}) + " [no end of line]");
    }
  }
  std::string text;
  for (const std::string& line : recent_) {
    text += '\n' + printable(line);
  }
  return text;
}

void Dialogue::flush_log() {
  if (!unlogged_.empty()) {
    log_->append(std::exchange(unlogged_, {}));
  }
}

void Dialogue::log_line(char mark, std::string_view line) {
  if (log_ != nullptr) {
    unlogged_ += log_->entry(label_, mark, line);
  }
  recent_.push_back(std::string{mark, ' '} + shortened(line));
  if (recent_.size() > kLinesKept) {
    recent_.pop_front();
  }
}

bool Dialogue::poll_output(Seconds timeout) {
  const std::size_t before = output_.size() + errors_.size();
  const bool heard =
      process_.exchange(std::chrono::ceil<std::chrono::milliseconds>(std::max(timeout, Seconds(0))),
                        output_, errors_);
  bytes_received_ += output_.size() + errors_.size() - before;
  // A line costs us more than its bytes, which a flood of empty ones must not exploit.
  constexpr std::size_t kCostOfALine = 16;
  take_lines(output_, [&](std::string_view line) {
    log_line('<', lines_.emplace_back(trim(line)));
    bytes_received_ += kCostOfALine;
  });
  take_lines(errors_, [&](std::string_view line) {
    log_line('!', trim(line));
    bytes_received_ += kCostOfALine;
  });
  return heard;
}

void Dialogue::check_no_flood() const {
  if (std::max(output_.size(), errors_.size()) > kLongestLine) {
    throw Forfeit(kFloodReason, fmt::format("it wrote a line of over {} MB", kLongestLine >> 20));
  }
  if (bytes_received_ > kMostBytesForAnAnswer) {
    throw Forfeit(kFloodReason, fmt::format("it wrote over {} MB without an answer",
                                            kMostBytesForAnAnswer >> 20));
  }
}

void Dialogue::check_alive() {
  if (process_.output_is_open() && process_.input_is_open() && !process_.exit_status()) {
    return;
  }
  // Wait briefly, since pipes close just before a process exits. Also, a SIGINT or SIGTERM may be
  // about to reach us too, and then the game must be stopped rather than forfeited.
  const auto is_settled = [&] {
    const auto ending = process_.exit_status();
    return ending &&
           (!ending->by_signal || (ending->number != SIGINT && ending->number != SIGTERM));
  };
  const Time::time_point noticed = Time::now();
  while (!is_settled() && !stop_.stop_requested() && Time::now() - noticed < kTimeToExit) {
    std::this_thread::sleep_for(1ms);
  }
  if (poll_output(0s)) {
    return;
  }
  if (const auto ending = process_.exit_status()) {
    throw Forfeit(kCrashReason, ending->by_signal
                                    ? fmt::format("it was ended by signal {} ({})", ending->number,
                                                  strsignal(ending->number))
                                    : fmt::format("it exited with status {}", ending->number));
  }
  throw Forfeit(kClosedPipeReason,
                process_.output_is_open() ? "it closed its input" : "it closed its output");
}

}  // namespace ludolab::engines
