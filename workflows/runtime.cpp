#include "ludolab/workflows/runtime.hpp"

#include <utility>

namespace ludolab {

void Runtime::report(ProgressEvent::Kind kind, std::string text) const {
  if (progress) {
    progress({kind, std::move(text)});
  }
}

void Runtime::say(std::string text) const {
  report(ProgressEvent::Kind::kMessage, std::move(text));
}

void Runtime::warn(std::string text) const {
  report(ProgressEvent::Kind::kWarning, std::move(text));
}

ProgressCounter::ProgressCounter(const Runtime& runtime, std::string unit, std::int64_t done,
                                 std::optional<std::int64_t> total)
    : runtime_(runtime), done_(done), total_(total) {
  report(ProgressEvent::Kind::kStarted, std::move(unit));
}

ProgressCounter::~ProgressCounter() {
  try {
    report(ProgressEvent::Kind::kFinished, {});
  } catch (...) {
    // This may run while an earlier exception of the callback unwinds, and that one must arrive.
  }
}

void ProgressCounter::update(std::int64_t done, std::string remark,
                             std::optional<MatchProgress> match) {
  done_ = done;
  report(ProgressEvent::Kind::kAdvanced, std::move(remark), match);
}

void ProgressCounter::report(ProgressEvent::Kind kind, std::string text,
                             std::optional<MatchProgress> match) const {
  if (runtime_.progress) {
    runtime_.progress({kind, std::move(text), done_, total_, match});
  }
}

}  // namespace ludolab
