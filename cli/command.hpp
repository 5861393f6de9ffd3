#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <memory>
#include <optional>
#include <ostream>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/core/options.hpp"
#include "ludolab/selfplay/remote_workers.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/job/job_config.hpp"
#include "ludolab/workflows/settings.hpp"

namespace ludolab::cli {

/// The environment in which a command runs.
struct Context {
  const Registry& registry;
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  bool err_is_terminal = false;
  bool json = false;
  std::vector<std::string> args;  ///< from the command's name on

  RemoteWorkers workers;  ///< empty unless under mpirun
  std::stop_token stop;   ///< stops the command as Ctrl-C does
};

inline void warn(const Context& context, std::string_view message) {
  context.err << "ludolab: warning: " << message << '\n';
}

/// A flag or, if its name has no dashes, a positional argument. Commands declare these rather than
/// include CLI11, which is slow to compile.
struct Flag {
  /// `kRepeated` takes one value each time, and so leaves the next word to a positional argument.
  enum class Values { kNone, kOptional, kOne, kRepeated, kMany };

  std::string name;
  std::string placeholder;
  std::string help;
  std::function<void(const std::string&)> store;
  Values values = Values::kOne;
  bool required = false;
  std::vector<std::string> choices;  ///< the values for shell completion
};

using Flags = std::vector<Flag>;

/// `Text` is a string or an optional string.
template <class Text>
Flag text_flag(std::string name, std::string placeholder, Text& target, std::string help) {
  return {std::move(name), std::move(placeholder), std::move(help),
          [&target](const std::string& value) { target = value; }};
}

/// `Number` is an integer or an optional integer.
template <class Number>
Flag number_flag(const std::string& name, Option::Range<std::int64_t> range, Number& target,
                 std::string help) {
  const Option option = Option::integer(name, range, {}, "");
  return {name, "N", std::move(help), [option, &target](const std::string& value) {
            target = static_cast<Number>(std::stoll(option.canonical(value)));
          }};
}

/// `Real` is a double or an optional double.
template <class Real>
Flag real_flag(const std::string& name, Option::Range<double> range, Real& target,
               std::string help) {
  const Option option = Option::real(name, range, range.min, "");
  return {name, "X", std::move(help), [option, &target](const std::string& value) {
            target = *parse_real(option.canonical(value));
          }};
}

/// `Number` is an integer or an optional integer.
template <class Number>
Flag number_flag(const IntegerSetting& setting, Number& target, std::string help) {
  return number_flag(std::string(setting.flag), setting.range, target, std::move(help));
}

/// `Real` is a double or an optional double.
template <class Real>
Flag real_flag(const RealSetting& setting, Real& target, std::string help) {
  return real_flag(std::string(setting.flag), setting.range, target, std::move(help));
}

template <class Text>
Flag choice_flag(const std::string& name, const std::vector<std::string>& words, Text& target,
                 std::string_view help) {
  const Option option = Option::choice(name, words, words.front(), "");
  return {
      .name = name,
      .placeholder = "NAME",
      .help = std::string(help),
      .store = [option, &target](const std::string& value) { target = option.canonical(value); },
      .choices = words};
}

inline Flag list_flag(std::string name, std::string placeholder, std::vector<std::string>& target,
                      std::string help) {
  return {std::move(name), std::move(placeholder), std::move(help),
          [&target](const std::string& value) { target.push_back(value); }, Flag::Values::kMany};
}

inline Flag switch_flag(std::string name, bool& target, std::string help) {
  return {std::move(name), "", std::move(help),
          [&target](const std::string& /*value*/) { target = true; }, Flag::Values::kNone};
}

inline Flag required(Flag flag) {
  flag.required = true;
  return flag;
}

inline Flags joined(std::initializer_list<Flags> groups) {
  Flags all;
  for (const Flags& group : groups) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

struct Command {
  std::string name;
  std::string summary;
  std::string example;  ///< the words after "ludolab"
  Flags flags;
  std::function<void(const Context&)> run;
  /// If set, throws an InputError for flags that cannot go together. It touches no file.
  std::function<void()> check;
  /// Returns the configuration that the flags describe. Only a command that runs a job sets this.
  std::function<JobConfig()> job_config;
};

/// `Args` is a plain struct. Its `flags()` say how it is filled in, and its `run` does the work.
/// `first_fields` initialise it, for a command whose flags depend on the registry.
template <class Args, class... Fields>
Command make_command(std::string name, std::string summary, std::string example,
                     const Fields&... first_fields) {
  const auto args = std::make_shared<Args>(Args{first_fields...});
  Command command{std::move(name), std::move(summary), std::move(example), args->flags(),
                  [args](const Context& context) { args->run(context); }};
  if constexpr (requires { args->check_flags(); }) {
    command.check = [args] { args->check_flags(); };
  }
  if constexpr (requires { args->job_config(); }) {
    command.job_config = [args] { return JobConfig(args->job_config()); };
  }
  return command;
}

Command agents_command();
Command analyse_command();
Command annotate_command();
Command bench_command();
Command book_command();
Command engine_command(const Registry& registry);
Command eval_command();
Command experiment_command();
Command export_command(const Registry& registry);
Command games_command();
Command import_command(const Registry& registry);
Command mechanisms_command();
Command perft_command();
Command play_command();
Command replay_command();
Command report_command();
Command resume_command();
Command rules_command();
Command runs_command();
Command selfplay_command();
Command show_command();
Command solve_command();
Command stats_ratings_command();
Command stats_sprt_command();
Command study_command();
Command tournament_command();
Command train_command();
Command tune_command();
Command weights_command();

}  // namespace ludolab::cli
