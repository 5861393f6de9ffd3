#pragma once

#include <functional>
#include <stop_token>
#include <thread>

namespace ludolab::cli {

inline constexpr int kInterruptedStatus = 130;

/// From now on, SIGINT and SIGTERM end the program with `kInterruptedStatus`.
void handle_interrupts();

/// While a GracefulStop lives, the first SIGINT or SIGTERM only requests a stop. So does
/// `outside`.
class GracefulStop {
 public:
  explicit GracefulStop(const std::stop_token& outside, std::stop_source source = {});
  GracefulStop(const GracefulStop&) = delete;
  GracefulStop& operator=(const GracefulStop&) = delete;
  ~GracefulStop();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  [[nodiscard]] bool requested() const { return source_.stop_requested(); }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> forward_;
  std::jthread watcher_;
};

}  // namespace ludolab::cli
