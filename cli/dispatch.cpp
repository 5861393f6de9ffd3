#include "ludolab/cli/dispatch.hpp"

#include <algorithm>
#include <new>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/completion.hpp"
#include "ludolab/cli/fastchess_hints.hpp"
#include "ludolab/cli/file_hints.hpp"
#include "ludolab/cli/manual.hpp"
#include "ludolab/engines/trial_notice.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab::cli {
namespace {

std::string command_list(const std::vector<Command>& commands) {
  std::string text = "Usage: ludolab COMMAND [ARGUMENTS]\n\nCommands:\n";
  for (const Command& command : commands) {
    text += fmt::format("  {:<15}{}\n", command.name, command.summary);
  }
  return text;
}

std::string overview(const std::vector<Command>& commands) {
  return "ludolab: AI research on abstract board games\n\n" + command_list(commands) +
         "\n'ludolab COMMAND --help' explains a command, and 'ludolab --version' gives the version."
         "\n\nExample:\n"
         "  ludolab tournament othello --agent auto:time=10ms --agent greedy --games 20\n";
}

void declare(CLI::App& app, const Flag& flag) {
  if (flag.values == Flag::Values::kNone) {
    app.add_flag_callback(
           flag.name, [&flag] { flag.store(""); }, flag.help)
        ->disable_flag_override();
    return;
  }
  const auto store_all = [&flag](const CLI::results_t& values) {
    std::ranges::for_each(values, flag.store);
    return true;
  };
  CLI::Option* option = app.add_option(flag.name, store_all, flag.help);
  option->type_name(flag.name.starts_with('-') ? flag.placeholder : "")->required(flag.required);
  if (flag.values == Flag::Values::kMany) {
    option->expected(1, -1)->allow_extra_args()->take_all();
  } else if (flag.values == Flag::Values::kOptional) {
    option->expected(0, 1);
  } else if (flag.values == Flag::Values::kRepeated) {
    option->take_all();
  }
}

bool has_flag(const Command& command, std::string_view name) {
  return std::ranges::count(command.flags, name, &Flag::name) > 0;
}

std::string hint_for_stray_file(const Command& command, const std::string& stray) {
  // export has --run too, but there a file of games is meant to be written.
  const bool reads_games = has_flag(command, "--run") && command.name != "export";
  return (has_flag(command, "--db") ? hint_if_a_log(stray) : "") +
         (reads_games ? hint_if_game_records(stray) : "");
}

void refuse_strays(const CLI::App& app, const Command& command, std::span<const std::string> args) {
  const bool plays_a_match = command.name == "tournament" || command.name == "selfplay";
  if (plays_a_match) {
    refuse_fastchess_words(app.remaining(), args);
  }
  for (const std::string& stray : app.remaining()) {
    if (stray == "--") {
      continue;
    }
    if (!stray.starts_with('-')) {
      throw InputError(fmt::format("{} did not expect {}{}", command.name, quote(stray),
                                   hint_for_stray_file(command, stray)));
    }
    if (plays_a_match && stray.starts_with("--pgn")) {
      throw InputError(
          fmt::format("{} has no flag {}; {}", command.name, quote(stray), kPgnOutputHint));
    }
    std::vector<std::string> flags = names_of(command.flags);
    std::erase_if(flags, [](const std::string& name) { return !name.starts_with('-'); });
    throw InputError(fmt::format("{} has no flag {}; {}", command.name, quote(stray),
                                 suggest(stray.substr(0, stray.find('=')), flags)));
  }
}

/// CLI11 wants the words in reverse, and after `--flag=` would take the next word for the value.
std::vector<std::string> words_to_parse(std::span<const std::string> args) {
  std::vector<std::string> words;
  for (const std::string& arg : args) {
    if (arg.starts_with("--") && arg.find('=') == arg.size() - 1) {
      words.insert(words.end(), {arg.substr(0, arg.size() - 1), ""});
    } else {
      words.push_back(arg);
    }
  }
  std::ranges::reverse(words);
  return words;
}

/// Rewords CLI11's errors about the number of a flag's values, which begin with its name.
std::string parse_error_text(const std::string& error, const Flags& flags) {
  const auto flag = std::ranges::find(flags, error.substr(0, error.find(':')), &Flag::name);
  if (flag == flags.end()) {
    return error + (error.starts_with("GAME") ? ", right after the command" : "");
  }
  return error.find("At Most") != std::string::npos
             ? fmt::format("{} is given more than once, and takes only one value", flag->name)
             : fmt::format("{0} needs a value, as in {0} {1}", flag->name, flag->placeholder);
}

/// Parses `args`, which begin with the command's name, into the targets of the command's flags.
/// Returns the help text if they ask for it.
std::optional<std::string> parse_arguments(Command command, const std::vector<std::string>& args,
                                           bool& json) {
  std::optional<std::uint64_t> unused_seed;
  if (!has_flag(command, "--seed")) {
    command.flags.push_back(seed_flag(unused_seed));
    command.flags.back().help = "has no effect: this command is repeatable without it";
  }
  command.flags.push_back(switch_flag("--json", json, "print one JSON object"));
  CLI::App app(command.summary, "ludolab " + command.name);
  app.footer("Example:\n  ludolab " + command.example)->allow_extras();
  for (const Flag& flag : command.flags) {
    declare(app, flag);
  }
  try {
    app.parse(words_to_parse(std::span(args).subspan(split_words(command.name).size())));
  } catch (const CLI::CallForHelp&) {
    return app.help();
  } catch (const CLI::ParseError& error) {
    refuse_strays(app, command, args);
    throw InputError(fmt::format("{}; see 'ludolab {} --help'",
                                 parse_error_text(error.what(), command.flags), command.name));
  }
  refuse_strays(app, command, args);
  return std::nullopt;
}

/// Has `observe` see each value of a flag before it is stored, if the command has that flag.
void observe_flag(Command& command, std::string_view name,
                  const std::function<void(const std::string&)>& observe) {
  if (const auto flag = std::ranges::find(command.flags, name, &Flag::name);
      flag != command.flags.end()) {
    flag->store = [observe, store = flag->store](const std::string& value) {
      observe(value);
      store(value);
    };
  }
}

void run_command(Command command, const std::vector<std::string>& args, Context context) {
  std::vector<std::string> agents;
  observe_flag(command, "--agent", [&](const std::string& agent) { agents.push_back(agent); });
  observe_flag(command, "--log", refuse_fastchess_log);
  if (const auto help = parse_arguments(command, args, context.json)) {
    context.out << *help;
    return;
  }
  refuse_fastchess_keys(context.registry, agents);
  if (command.check) {
    command.check();
  }
  context.args = args;
  const engines::SlowTrialListener listener([&](const std::string& name) {
    context.err << "Starting the engine " << quote(name) << ", and giving it trial moves"
                << std::endl;
  });
  command.run(context);
}

}  // namespace

std::vector<Command> all_commands(const Registry& registry) {
  return {games_command(),          agents_command(),        rules_command(),
          mechanisms_command(),     show_command(),          play_command(),
          perft_command(),          bench_command(),         eval_command(),
          analyse_command(),        solve_command(),         tournament_command(),
          selfplay_command(),       resume_command(),        book_command(),
          stats_sprt_command(),     stats_ratings_command(), tune_command(),
          train_command(),          weights_command(),       study_command(),
          experiment_command(),     runs_command(),          report_command(),
          annotate_command(),       replay_command(),        import_command(registry),
          export_command(registry), engine_command(registry)};
}

void check_arguments(Command command, const std::vector<std::string>& args,
                     const Context& context) {
  // `run` owns the targets of the flags, so it must stay alive while they are parsed.
  const auto owner = std::exchange(command.run, [](const Context& /*context*/) {});
  run_command(std::move(command), args, context);
}

JobConfig job_of_command_line(const Registry& registry, const std::vector<std::string>& args) {
  for (const Command& command : all_commands(registry)) {
    // `check` is left out, since the release that began the job accepted these flags.
    if (bool json = false; command.job_config && !args.empty() && command.name == args.front() &&
                           !parse_arguments(command, args, json)) {
      return command.job_config();
    }
  }
  throw InputError("its job is not training, SPSA, a study or an import");
}

void dispatch(const std::vector<std::string>& args, const Context& context) {
  const std::vector<Command> commands = all_commands(context.registry);
  if (args.empty()) {
    throw InputError("a command is missing\n\n" + std::string(trim(overview(commands))));
  }
  const std::string& name = args.front();
  // A two-word name, such as "stats sprt", is a subcommand of its first word.
  std::vector<Command> family = commands;
  std::erase_if(family,
                [&](const Command& command) { return !command.name.starts_with(name + ' '); });
  const bool has_two_words = !family.empty() && args.size() > 1;
  const std::string full_name = has_two_words ? name + ' ' + args[1] : name;
  const auto is_help = [](std::string_view word) {
    return word == "help" || word == "--help" || word == "-h";
  };
  if (name == "help" && args.size() > 1) {
    std::vector<std::string> topic(args.begin() + 1, args.end());
    topic.emplace_back("--help");
    dispatch(topic, context);
  } else if (is_help(name)) {
    context.out << overview(commands);
  } else if (has_two_words && is_help(args[1])) {
    context.out << command_list(family) << "\nExample:\n  ludolab " << family.front().example
                << '\n';
  } else if (name == "--version") {
    context.out << "ludolab " << version() << '\n';
  } else if (name == "--man") {
    context.out << manual(commands, context.registry);
  } else if (name == "--complete") {
    for (const std::string& word :
         completions(std::span(args).subspan(1), commands, context.registry)) {
      context.out << word << '\n';
    }
  } else if (const auto command = std::ranges::find(commands, full_name, &Command::name);
             command != commands.end() && name.find(' ') == std::string::npos) {
    run_command(*command, args, context);
  } else {
    if (name.starts_with('-')) {
      refuse_fastchess_words(std::span(args).first(1), args);
    }
    throw InputError(fmt::format("there is no command {}; {}", quote(full_name),
                                 suggest(full_name, names_of(family.empty() ? commands : family))));
  }
}

}  // namespace ludolab::cli
