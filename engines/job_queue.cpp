#include "ludolab/engines/job_queue.hpp"

#include <utility>

namespace ludolab::engines {

JobQueue::JobQueue() : worker_([this](const std::stop_token& closing) { work(closing); }) {}

std::stop_source JobQueue::push(std::function<void(const Job&)> run, bool is_infinite) {
  constexpr std::size_t kMostJobs = 1000;
  std::unique_lock lock(mutex_);
  stop_infinite_job();
  changed_.wait(lock, [&] { return jobs_.size() < kMostJobs; });
  Job& job = jobs_.emplace_back();
  job.run = std::move(run);
  job.is_infinite = is_infinite;
  changed_.notify_all();
  return job.stop;
}

bool JobQueue::is_idle() const {
  const std::scoped_lock lock(mutex_);
  return jobs_.empty();
}

bool JobQueue::ends_with_infinite_job() const {
  const std::scoped_lock lock(mutex_);
  return !jobs_.empty() && jobs_.back().is_infinite;
}

void JobQueue::finish() {
  std::unique_lock lock(mutex_);
  stop_infinite_job();
  changed_.wait(lock, [&] { return jobs_.empty(); });
}

void JobQueue::stop() {
  for (const std::scoped_lock lock(mutex_); Job & job : jobs_) {
    job.stop.request_stop();
  }
  finish();
}

void JobQueue::cancel() {
  for (const std::scoped_lock lock(mutex_); Job & job : jobs_) {
    job.is_cancelled = true;
  }
  stop();
}

void JobQueue::work(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, closing, [&] { return !jobs_.empty(); })) {
    const Job& job = jobs_.front();
    lock.unlock();
    job.run(job);
    lock.lock();
    jobs_.pop_front();
    changed_.notify_all();
  }
}

void JobQueue::stop_infinite_job() {
  if (!jobs_.empty() && jobs_.back().is_infinite) {
    jobs_.back().stop.request_stop();
  }
}

}  // namespace ludolab::engines
