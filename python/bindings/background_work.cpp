#include "background_work.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace ludolab::python {

void BackgroundWork::run(const std::function<void()>& work) {
  const LongCall long_call;
  std::packaged_task<void()> task(work);
  std::future<void> result = task.get_future();
  const std::jthread worker([&] {
    task();
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
    changed_.notify_one();
  });
  while (auto call = wait_for_call()) {
    guard(check_signals);
    if (call->valid()) {
      (*call)();
    }
  }
  try {
    result.get();
  } catch (const std::exception& error) {
    if (!python_error_) {
      throw;
    }
    add_note(error.what());
  }
  if (python_error_) {
    std::rethrow_exception(python_error_);
  }
}

void BackgroundWork::call_python(const std::function<void()>& call) {
  std::unique_lock lock(mutex_);
  std::future<void> made = calls_.emplace_back([&] { guard(call); }).get_future();
  lock.unlock();
  changed_.notify_one();
  made.get();
}

std::optional<std::packaged_task<void()>> BackgroundWork::wait_for_call() {
  constexpr std::chrono::milliseconds kSignalInterval{20};
  const py::gil_scoped_release release;
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, kSignalInterval, [&] { return has_ended_ || !calls_.empty(); });
  if (has_ended_) {
    return std::nullopt;
  }
  std::packaged_task<void()> call;
  if (!calls_.empty()) {
    call = std::move(calls_.front());
    calls_.pop_front();
  }
  return call;
}

void BackgroundWork::guard(const std::function<void()>& call) {
  if (!python_error_) {
    try {
      call();
    } catch (const std::exception&) {
      python_error_ = std::current_exception();
      stop_.request_stop();
    }
  }
}

void BackgroundWork::add_note(const char* message) const {
  try {
    std::rethrow_exception(python_error_);
  } catch (const py::error_already_set& error) {
    error.value().attr("add_note")(std::string("ludolab: ") + message);
  }
}

}  // namespace ludolab::python
