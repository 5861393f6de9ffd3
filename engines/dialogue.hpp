#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "ludolab/core/options.hpp"
#include "ludolab/engines/dialogue_log.hpp"
#include "ludolab/engines/process.hpp"

namespace ludolab::engines {

/// Exchanges lines with one engine process. Whatever the engine does, a wait returns a line or
/// throws a Forfeit, in bounded time and memory.
class Dialogue {
 public:
  /// `log` may be null.
  Dialogue(const Launch& launch, std::string_view name, DialogueLog* log);
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;
  ~Dialogue() { flush_log(); }

  /// Sets one deadline, `timeout` from now, for all the following calls of `receive`.
  void set_deadline(Seconds timeout, std::string_view reason_if_late, const std::stop_token& stop);

  void send(std::string_view line);
  /// Sends a line if a `receive` is still waiting after `delay`. A new deadline cancels it.
  void send_later(std::string_view line, Seconds delay);
  /// Waits for the next line and returns it trimmed.
  std::string receive() { return *receive_within(Seconds::max()); }
  /// Returns nothing if no line arrives within `timeout`.
  std::optional<std::string> receive_within(Seconds timeout);
  /// Skips lines up to one with just these words.
  void await(std::string_view words);

  /// Asks the engine to end, and gives it a moment for that.
  void quit();

  /// Returns the most recent lines for a fault's report, each after a line break.
  [[nodiscard]] std::string last_lines();
  /// Writing may be slow, so lines are held back until this is called, off the clock.
  void flush_log();

 private:
  using Time = std::chrono::steady_clock;

  void log_line(char mark, std::string_view line);
  /// Returns whether the engine wrote anything.
  bool poll_output(Seconds timeout);
  void check_no_flood() const;
  void check_alive();

  Process process_;
  std::string label_;
  DialogueLog* log_;
  std::string unlogged_;
  std::deque<std::string> recent_;

  std::string output_;  ///< an incomplete last line
  std::string errors_;
  std::deque<std::string> lines_;
  std::size_t bytes_received_ = 0;

  Time::time_point deadline_set_at_;
  Seconds timeout_{};
  std::string_view reason_if_late_;
  std::stop_token stop_;
  std::string later_line_;
  Seconds later_delay_ = Seconds::max();  ///< from the setting of the deadline
};

}  // namespace ludolab::engines
