#include "ludolab/cli/console.hpp"

#include <ostream>

namespace ludolab::cli {

Console::Console(const Context& context)
    : context_(context),
      runtime_{context.registry, [this](const ProgressEvent& event) { print(event); },
               stop_.get_token(), context.args, context.workers} {}

void Console::print(const ProgressEvent& event) {
  using Kind = ProgressEvent::Kind;
  // Until the work has begun there is nothing to save, and Ctrl-C ends the program at once.
  if (!graceful_ && event.kind != Kind::kWarning) {
    graceful_.emplace(context_.stop, stop_);
  }
  switch (event.kind) {
    case Kind::kStarted:
      bar_.emplace(context_, event.text, event.done, event.total);
      break;
    case Kind::kAdvanced:
      bar_->update(event.done, event.text);
      break;
    case Kind::kFinished:
      bar_.reset();
      break;
    case Kind::kMessage:
      if (bar_) {
        bar_->say(event.text);
      } else {
        context_.err << event.text << '\n';
      }
      break;
    case Kind::kResult:
      (context_.json ? context_.err : context_.out) << event.text << std::endl;
      break;
    case Kind::kWarning:
      warn(context_, event.text);
      break;
  }
}

}  // namespace ludolab::cli
