#include "ludolab/cli/console.hpp"

#include <ostream>

#include "ludolab/selfplay/log/run_record.hpp"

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
  // A line of text takes the bar's place, and the next update draws the bar below it.
  if (bar_ && event.kind != Kind::kAdvanced) {
    bar_->hide();
  }
  switch (event.kind) {
    case Kind::kStarted:
      bar_.emplace(context_, event.text, event.done, event.total);
      break;
    case Kind::kAdvanced:
      advance(event);
      break;
    case Kind::kFinished:
      bar_.reset();
      break;
    case Kind::kMessage:
      context_.err << event.text << std::endl;
      break;
    case Kind::kResult:
      (context_.json ? context_.err : context_.out) << event.text << std::endl;
      break;
    case Kind::kWarning:
      warn(context_, event.text);
      break;
  }
}

void Console::advance(const ProgressEvent& event) {
  if (stop_.stop_requested()) {
    // A second Ctrl-C ends the program at once, and would leave the display under the prompt.
    bar_->hide();
  } else if (event.match && !event.match->run->job) {
    bar_->update(*event.match->run, *event.match->board);
  } else {
    bar_->update(event.done, event.text);
  }
}

}  // namespace ludolab::cli
