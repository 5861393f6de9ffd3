#include <sstream>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/dispatch.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/recipe.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/workflows/command_line.hpp"

namespace ludolab::cli {
namespace {

struct Experiment {
  std::string file;
  std::optional<std::string> log;
  std::optional<int> threads;
  std::optional<std::uint64_t> seed;
  int first = 1;
  bool dry_run = false;

  Flags flags() {
    Flag seeds = seed_flag(seed);
    seeds.help = "the seed for steps that set none";
    return {required(text_flag("FILE", "", file, "a recipe in TOML")),
            number_flag("--from", {1, 1000}, first, "leave out the steps before this one"),
            switch_flag("--dry-run", dry_run, "check the file and list its commands"),
            text_flag("--db", "FILE", log, "the run log for steps that set none"),
            threads_flag(threads, "the threads for steps that set none"),
            seeds};
  }

  [[nodiscard]] std::map<std::string, std::string> common_flags() const {
    std::map<std::string, std::string> common;
    if (log) {
      common["--db"] = *log;
    }
    if (threads) {
      common["--threads"] = std::to_string(*threads);
    }
    if (seed) {
      common["--seed"] = std::to_string(*seed);
    }
    return common;
  }

  void run(const Context& context) const {
    Recipe recipe = Recipe::read(file, context, common_flags());
    if (first > recipe.steps.back().number) {
      throw InputError(
          fmt::format("--from {} is past the last step, {}", first, recipe.steps.back().number));
    }
    std::erase_if(recipe.steps, [&](const Recipe::Step& step) { return step.number < first; });
    std::ostream& headings = context.json ? context.err : context.out;
    headings << recipe.title << (recipe.title.empty() ? "" : "\n");
    Json results = Json::array();
    for (const Recipe::Step& step : recipe.steps) {
      const std::string line = command_line_of(step.args);
      headings << fmt::format("\n== Step {}: {}\n", step.number, printable(line)) << std::flush;
      std::ostringstream output;
      if (!dry_run) {
        with_context(fmt::format("step {}", step.number), [&] {
          dispatch(step.args, {.registry = context.registry,
                               .in = context.in,
                               .out = context.json ? output : context.out,
                               .err = context.err,
                               .err_is_terminal = context.err_is_terminal,
                               .json = context.json,
                               .workers = context.workers});
        });
      }
      results.push_back({{"step", step.number},
                         {"command", line},
                         {"result", output.view().empty() ? Json() : Json::parse(output.str())}});
    }
    if (context.json) {
      print_json(context.out, {{"title", recipe.title}, {"steps", results}});
    }
  }
};

}  // namespace

Command experiment_command() {
  return make_command<Experiment>("experiment", "Run a stored recipe of commands",
                                  "experiment experiments/studies/chance-pruning.toml --dry-run");
}

}  // namespace ludolab::cli
