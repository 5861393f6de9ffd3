#pragma once

#include <optional>
#include <stop_token>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/progress.hpp"
#include "ludolab/workflows/runtime.hpp"

namespace ludolab::cli {

/// Connects a workflow to the terminal: prints its progress, and turns Ctrl-C into a stop request.
class Console {
 public:
  explicit Console(const Context& context);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  [[nodiscard]] const Runtime& runtime() const { return runtime_; }

 private:
  void print(const ProgressEvent& event);
  void advance(const ProgressEvent& event);

  const Context& context_;
  std::stop_source stop_;
  Runtime runtime_;
  std::optional<GracefulStop> graceful_;
  std::optional<ProgressBar> bar_;
};

}  // namespace ludolab::cli
