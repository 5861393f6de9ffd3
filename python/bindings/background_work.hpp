#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <stop_token>

#include "bindings.hpp"

namespace ludolab::python {

/// Runs long C++ work on another thread. The thread that Python called from stays free to notice
/// Ctrl-C, and makes all calls back into Python, so that they see its thread-local settings.
class BackgroundWork {
 public:
  /// Waits for `work`, and rethrows what it throws. An exception from Python requests a stop, and
  /// is rethrown instead when the work has ended, with the work's own message as a note.
  void run(const std::function<void()>& work);

  /// From any thread of the work, has `call` made with the GIL, and waits for it. If it throws, a
  /// stop is requested, and later calls are skipped.
  void call_python(const std::function<void()>& call);

  [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }

 private:
  /// Returns an empty task if none has come for a while, and nothing once the work has ended.
  std::optional<std::packaged_task<void()>> wait_for_call();
  void guard(const std::function<void()>& call);
  void add_note(const char* message) const;

  std::stop_source stop_;
  std::exception_ptr python_error_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::packaged_task<void()>> calls_;
  bool has_ended_ = false;
};

}  // namespace ludolab::python
