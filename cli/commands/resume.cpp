#include <variant>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/dispatch.hpp"
#include "ludolab/cli/workflow_output.hpp"

namespace ludolab::cli {
namespace {

struct Resume {
  ResumeConfig config{.parse_command = job_of_command_line};

  Flags flags() {
    return {log_flag(config.log),
            dialogue_flag(config.dialogue),
            run_flag(config.run, "the run to resume (default: the latest)"),
            number_flag(setting::kGames, config.games,
                        "a new total, to extend the run or each of its variants"),
            threads_flag(config.threads, "threads to use (default: as many as before)"),
            switch_flag("--force", config.force,
                        "continue even if weights, an engine or ludolab have changed")};
  }

  void run(const Context& context) const {
    Console console(context);
    std::visit([&](const auto& result) { print_result(context, result); },
               resume(config, console.runtime()));
  }
};

}  // namespace

Command resume_command() {
  return make_command<Resume>("resume", "Complete or extend a logged run",
                              "resume --run 1 --games 30");
}

}  // namespace ludolab::cli
