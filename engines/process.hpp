#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <sys/types.h>

#include "ludolab/engines/launch.hpp"

namespace ludolab::engines {

/// A file descriptor that closes itself.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

/// A child process on three pipes, none of which can block us.
///
/// It has a process group of its own, which a terminal's Ctrl-C doesn't reach. That group, with
/// whatever the child started, is killed when this object is destroyed, and also when we are
/// killed.
class Process {
 public:
  struct ExitStatus {
    bool by_signal = false;
    int number = 0;  ///< of the signal, or the exit status
  };

  /// Throws a std::system_error if it cannot start.
  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return child_; }

  /// What the pipe cannot take now is written by `exchange`.
  void write(std::string_view text);
  void close_input() { input_ = Descriptor(); }

  /// Waits up to `timeout` for any of the pipes, and appends what the child has written.
  /// Returns whether there was anything.
  bool exchange(std::chrono::milliseconds timeout, std::string& output, std::string& errors);

  [[nodiscard]] bool input_is_open() const { return input_.is_open(); }
  [[nodiscard]] bool output_is_open() const { return output_.is_open(); }
  /// Returns nothing while the child runs.
  [[nodiscard]] std::optional<ExitStatus> exit_status() const;

 private:
  void start_watchdog();
  void start_child(const Launch& launch);
  void kill_all() noexcept;

  pid_t watchdog_ = 0;
  pid_t child_ = 0;
  Descriptor watchdog_pipe_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string unwritten_;
};

}  // namespace ludolab::engines
