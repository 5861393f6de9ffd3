#pragma once

#include <functional>
#include <future>
#include <set>
#include <string>

namespace ludolab::engines {

/// While it lives, it is told of each engine whose start and trials on this thread take over a
/// second. It is told once for each name, from another thread, while this one is in the trials.
class SlowTrialListener {
 public:
  explicit SlowTrialListener(std::function<void(const std::string& name)> tell);
  SlowTrialListener(const SlowTrialListener&) = delete;
  SlowTrialListener& operator=(const SlowTrialListener&) = delete;
  ~SlowTrialListener();

  void tell(const std::string& name);

 private:
  std::function<void(const std::string&)> tell_;
  std::set<std::string> told_;
  SlowTrialListener* outer_;
};

/// Lives as long as an engine's trials, and tells this thread's listener if they are slow.
class TrialTimer {
 public:
  explicit TrialTimer(const std::string& name);

 private:
  std::future<void> waiter_;
  std::promise<void> ended_;  ///< its destruction wakes the waiter, so it must be declared last
};

}  // namespace ludolab::engines
