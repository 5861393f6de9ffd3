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

/// Lines to and from one engine process. Whatever the engine does, a wait ends in a line or in a
/// Forfeit, and takes bounded time and memory.
class Dialogue {
 public:
  /// `log` may be null.
  Dialogue(const Launch& launch, std::string_view name, DialogueLog* log);
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;
  ~Dialogue() { flush_log(); }

  /// Gives the engine `patience`, from now, for all that `receive` waits for next.
  void allow(Seconds patience, std::string_view reason_if_late, const std::stop_token& stop);

  void send(std::string_view line);
  /// The next line, trimmed.
  std::string receive() { return *receive_within(Seconds::max()); }
  /// Gives nothing if there is none within `patience`.
  std::optional<std::string> receive_within(Seconds patience);
  /// Skips lines up to one with just these words.
  void await(std::string_view words);

  /// Asks the engine to end, and gives it a moment for that.
  void quit();

  /// Each after a line break.
  [[nodiscard]] std::string last_lines();
  /// Writing may be slow, so lines are held back until this is called, off the clock.
  void flush_log();

 private:
  using Time = std::chrono::steady_clock;

  void note(char mark, std::string_view line);
  /// Returns whether the engine wrote anything.
  bool listen(Seconds patience);
  void check_no_flood() const;
  void check_alive();

  Process process_;
  std::string label_;
  DialogueLog* log_;
  std::string unlogged_;
  std::deque<std::string> recent_;

  std::string output_;  ///< the start of a line
  std::string errors_;
  std::deque<std::string> lines_;
  std::size_t bytes_heard_ = 0;

  Time::time_point allowed_at_;
  Seconds patience_{};
  std::string_view reason_if_late_;
  std::stop_token stop_;
};

}  // namespace ludolab::engines
