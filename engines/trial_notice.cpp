#include "ludolab/engines/trial_notice.hpp"

#include <chrono>
#include <utility>

namespace ludolab::engines {
namespace {

thread_local SlowTrialListener* trial_listener = nullptr;

}  // namespace

SlowTrialListener::SlowTrialListener(std::function<void(const std::string&)> tell)
    : tell_(std::move(tell)), outer_(std::exchange(trial_listener, this)) {}

SlowTrialListener::~SlowTrialListener() { trial_listener = outer_; }

void SlowTrialListener::tell(const std::string& name) {
  if (told_.insert(name).second) {
    tell_(name);
  }
}

TrialTimer::TrialTimer(const std::string& name) {
  if (trial_listener != nullptr) {
    waiter_ = std::async(
        std::launch::async, [listener = trial_listener, name, ended = ended_.get_future()] {
          if (ended.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) {
            listener->tell(name);
          }
        });
  }
}

}  // namespace ludolab::engines
