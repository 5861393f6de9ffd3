#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace ludolab::engines {

/// Runs an engine's jobs in order on a thread of their own, so that commands are read meanwhile.
class JobQueue {
 public:
  struct Job {
    std::function<void(const Job&)> run;
    bool is_infinite = false;  ///< it ends only on a stop, which any later job causes
    std::stop_source stop;
    std::atomic<bool> is_cancelled = false;  ///< its result is no longer wanted
  };

  JobQueue();
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;
  ~JobQueue() { cancel(); }

  /// Returns the job's stop source. It waits only if very many jobs are waiting.
  std::stop_source push(std::function<void(const Job&)> run, bool is_infinite = false);

  [[nodiscard]] bool is_idle() const;
  [[nodiscard]] bool ends_with_infinite_job() const;

  // These return once every job has run.

  void finish();
  void stop();
  void cancel();

 private:
  void work(const std::stop_token& closing);
  void stop_infinite_job();

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Job> jobs_;  ///< the first is running
  std::jthread worker_;
};

}  // namespace ludolab::engines
