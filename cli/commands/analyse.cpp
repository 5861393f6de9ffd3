#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/problem_files.hpp"
#include "ludolab/cli/suite_output.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/stopwatch.hpp"
#include "ludolab/workflows/machine.hpp"
#include "ludolab/workflows/match/entrants.hpp"

namespace ludolab::cli {
namespace {

void check_can_search(const Player& player, const Line& line) {
  const AnyGame& rules = line.game();
  if (line.to_move() == kNobody) {
    throw InputError("the game is over in this position, so there is no move to find");
  }
  if (line.to_move() == kChance) {
    throw InputError(
        fmt::format("chance is to move in this position; add one of its outcomes to --moves: {}",
                    join(move_texts(rules, rules.legal_moves(line.state())), ", ")));
  }
  check_can_set_up(player, line, "give it the moves");
}

Json agent_json(const Player& player, std::uint64_t seed) {
  return {{"agent", player.spec}, {"weights", or_null(player.weights_name())}, {"seed", seed}};
}

std::string line_text(const AnyGame& rules, const Variation<AnyMove>& line) {
  std::string proof = line.proven ? "  (proven)" : "";
  if (line.plies_to_end) {
    proof = fmt::format("  (proven {} in {} {})", line.score > 0 ? "win" : "loss",
                        *line.plies_to_end, line.plies_to_end == 1 ? "ply" : "plies");
  }
  return fmt::format("{}  {}{}", score_text(line.score, line.proven),
                     join(move_texts(rules, line.moves), " "), proof);
}

Json choice_json(const AnyGame& rules, const Choice<AnyMove>& choice) {
  Json lines = Json::array();
  for (const Variation<AnyMove>& line : choice.lines) {
    lines.push_back({{"score", line.score},
                     {"pv", move_texts(rules, line.moves)},
                     {"proven", line.proven},
                     {"plies_to_end", or_null(line.plies_to_end)}});
  }
  const std::string best = rules.move_text(choice.move);
  return {{"best", best},
          {"score", or_null(choice.score)},
          {"proven", choice.proven},
          {"plies_to_end", lines.empty() ? Json() : lines.front()["plies_to_end"]},
          {"pv", lines.empty() ? Json::array({best}) : lines.front()["pv"]},
          {"depth", choice.depth},
          {"nodes", choice.nodes},
          {"lines", lines}};
}

[[noreturn]] void refuse_lines(const Player& player) {
  throw InputError(fmt::format("{} gives only one move, and takes no --lines", quote(player.name)));
}

struct Analyse : PositionArgs {
  std::string agent = "auto:time=1s";
  int lines = 1;
  std::optional<std::string> file;
  std::optional<int> threads;
  std::optional<std::uint64_t> seed;

  Flags flags() {
    return position_flags(
        {text_flag("--agent", "AGENT", agent,
                   "the agent that searches (default: auto:time=1s); see 'ludolab agents'"),
         number_flag("--lines", {1, 10'000}, lines,
                     "how many of the best moves to show (multi-PV)"),
         text_flag("--file", "SUITE", file,
                   "a test suite to run instead: EPD with bm, am or dm, OBF, or a table"),
         seed_flag(seed), threads_flag(threads, "threads for the agent's search (default: 1)")});
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    file ? run_suite(context, loaded, *file) : run_one(context, loaded);
  }

  [[nodiscard]] Player player_in(const Context& context, const LoadedGame& loaded) const {
    const bool sets_threads = threads > 1 || (threads && sets_option(agent, "threads"));
    return make_player(context.registry, loaded,
                       sets_threads ? with_threads(agent, threads.value_or(1)) : agent);
  }

  void run_suite(const Context& context, const LoadedGame& loaded, const std::string& suite) const {
    if (lines > 1) {
      throw InputError("--file marks one move in each position, and takes no --lines");
    }
    const Player player = player_in(context, loaded);
    const std::vector<Problem> problems = read_problems(
        context, *this, loaded, suite,
        [&](Problem& /*problem*/, const Line& line) { check_can_search(player, line); });
    const std::unique_ptr<Agent> searcher = make_ready_agent(player);
    const std::uint64_t used_seed = seed_or_fresh(seed);
    const Console console(context);
    const Runtime& runtime = console.runtime();
    warn_about_players(runtime, {&player, 1}, 1);
    SuiteOutput output;
    {
      ProgressCounter counter(runtime, "positions", 0, std::ssize(problems));
      for (std::int64_t done = 0; const Problem& problem : problems) {
        const Line line = problem.line_in(*loaded.rules);
        const SuiteResult result =
            attempt_problem(player, *searcher, line, problem.answer, used_seed, runtime.stop);
        if (runtime.stop.stop_requested()) {
          break;
        }
        if (!result.fault.empty()) {
          runtime.warn(fmt::format("line {}: {}", problem.line, result.fault));
        }
        output.add(problem, line, result);
        counter.update(++done, fmt::format("{} solved", output.solved()));
      }
    }
    if (context.json) {
      Json result = output.json();
      result.update(agent_json(player, used_seed));
      print_json(context.out, result);
    } else {
      context.out << fmt::format("{}By {} with seed {}\n", output.text(),
                                 played_as(context.registry, player), used_seed);
    }
    if (runtime.stop.stop_requested()) {
      throw Interrupted("interrupted; those are the positions so far");
    }
  }

  void run_one(const Context& context, const LoadedGame& loaded) const {
    const AnyGame& rules = *loaded.rules;
    const Line line = line_in(context, loaded);
    const Player player = player_in(context, loaded);
    check_can_search(player, line);
    if (lines > 1 && !player.ranks_moves) {
      refuse_lines(player);
    }
    const std::unique_ptr<Agent> searcher = make_ready_agent(player);
    warn_about_players(Console(context).runtime(), {&player, 1}, 1);
    const std::uint64_t used_seed = seed_or_fresh(seed);
    Random random(used_seed);
    const GracefulStop stop(context.stop);
    Stopwatch stopwatch;
    const auto show_progress = [&](const Choice<AnyMove>& choice) {
      if (context.err_is_terminal && !choice.lines.empty()) {
        context.err << fmt::format("depth {:>2} {:>6} nodes  {}\n", choice.depth,
                                   compact(static_cast<double>(choice.nodes)),
                                   line_text(rules, choice.lines.front()));
      }
    };
    Choice<AnyMove> choice;
    try {
      choice = consult(*searcher,
                       {line.state(), line.start(), line.moves(), random, player.limits,
                        stop.token(), lines, show_progress},
                       &stopwatch);
    } catch (const Forfeit&) {
      stop.requested() ? throw Interrupted("interrupted") : throw;
    }
    const double seconds = stopwatch.seconds();
    if (lines > 1 && choice.lines.empty()) {
      refuse_lines(player);
    }

    if (context.json) {
      Json result = choice_json(rules, choice);
      result["seconds"] = seconds;
      result.update(agent_json(player, used_seed));
      print_json(context.out, result);
    } else {
      context.out << fmt::format("Best move for seat {}: {}\n", line.to_move(),
                                 rules.move_text(choice.move));
      for (const Variation<AnyMove>& variation : choice.lines) {
        context.out << "  " << line_text(rules, variation) << '\n';
      }
      context.out << fmt::format("Depth {}, {} nodes in {:.3f} s, by {} with seed {}\n",
                                 choice.depth, choice.nodes, seconds,
                                 played_as(context.registry, player), used_seed);
    }
    if (stop.requested()) {
      throw Interrupted("interrupted; that is the best move so far");
    }
  }
};

}  // namespace

Command analyse_command() {
  return make_command<Analyse>(
      "analyse", "Search a position for its best moves, or run a test suite",
      "analyse tab --moves \"1 i1-i2 1\" --agent expectimax:depth=5 --lines 2");
}

}  // namespace ludolab::cli
