#pragma once

#include <optional>
#include <stdexcept>
#include <stop_token>
#include <thread>

#include "ludolab/core/options.hpp"

namespace ludolab::cli {

inline constexpr int kInterruptedStatus = 130;

/// Thrown by a command that Ctrl-C stopped, once it has saved what it had.
class Interrupted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// From now on, SIGINT and SIGTERM end the program with `kInterruptedStatus`.
void handle_interrupts();

/// While one of these lives, the first such signal only asks for a stop.
class GracefulStop {
 public:
  /// It also asks for one by itself once the `time` is up.
  explicit GracefulStop(std::optional<Seconds> time = {});
  GracefulStop(const GracefulStop&) = delete;
  GracefulStop& operator=(const GracefulStop&) = delete;
  ~GracefulStop();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  [[nodiscard]] bool requested() const { return source_.stop_requested(); }

  [[nodiscard]] bool interrupted() const { return interrupt_.stop_requested(); }
  /// For work that must still be done once the time is up.
  [[nodiscard]] std::stop_token interrupt_token() const { return interrupt_.get_token(); }

 private:
  std::stop_source interrupt_;
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace ludolab::cli
