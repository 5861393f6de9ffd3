#include "ludolab/cli/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <utility>

namespace ludolab::cli {
namespace {

// A signal handler may safely touch little but lock-free atomics, so it only sets `mode`. A thread
// polls that, and requests the stop.
enum class Mode { kExit, kGraceful, kStopRequested };
std::atomic<Mode> mode = Mode::kExit;

/// `timeout` and some shells send one Ctrl-C twice. Only a later signal is a second request.
constexpr std::chrono::milliseconds kDebounceTime{500};
constexpr std::chrono::milliseconds kPollInterval{10};

void on_signal(int /*signal*/) {
  // Ctrl-C also ends a reader of stdout, such as tee, and stderr must still say how to resume.
  std::signal(SIGPIPE, SIG_IGN);
  Mode expected = Mode::kGraceful;
  if (!mode.compare_exchange_strong(expected, Mode::kStopRequested) && expected == Mode::kExit) {
    std::_Exit(kInterruptedStatus);
  }
}

/// Sleeps for `time`, or until `done` is set. Returns false if it is set.
bool sleep_unless(const std::stop_token& done, std::chrono::milliseconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, done, time, [] { return false; });
  return !done.stop_requested();
}

}  // namespace

void handle_interrupts() {
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  // A limit on file sizes then shows as a failed write, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

GracefulStop::GracefulStop(const std::stop_token& outside, std::stop_source source)
    : source_(std::move(source)), forward_(outside, [this] { source_.request_stop(); }) {
  mode = Mode::kGraceful;
  watcher_ = std::jthread([this](const std::stop_token& done) {
    while (mode != Mode::kStopRequested) {
      if (!sleep_unless(done, kPollInterval)) {
        return;
      }
    }

    source_.request_stop();
    sleep_unless(done, kDebounceTime);
    mode = Mode::kExit;
  });
}

GracefulStop::~GracefulStop() { mode = Mode::kExit; }

}  // namespace ludolab::cli
