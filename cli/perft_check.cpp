#include "ludolab/cli/perft_check.hpp"

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/problem_files.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/stopwatch.hpp"
#include "ludolab/workflows/analysis/perft_comparison.hpp"
#include "ludolab/workflows/match/entrants.hpp"

namespace ludolab::cli {
namespace {

Json difference_json(const PerftDifference& difference) {
  const Line& line = difference.line;
  return {{"position", line.game().position_text(line.state())},
          {"moves", move_texts(line.game(), line.moves())},
          {"missing", difference.missing},
          {"extra", difference.extra},
          {"counts",
           {{"depth", difference.depth},
            {"nodes", difference.nodes},
            {"engine_nodes", difference.engine_nodes}}}};
}

std::string moves_for_both(std::vector<std::string> moves, PerftEngine& engine) {
  const std::string ours = join(moves, " ");
  for (std::string& move : moves) {
    move = engine.spelling_of(move);
  }
  const std::string theirs = join(moves, " ");
  return theirs == ours ? ours : fmt::format("{}  (to the engine: {})", ours, theirs);
}

std::string difference_text(const PerftDifference& difference, PerftEngine& engine) {
  const Line& line = difference.line;
  const AnyGame& game = line.game();
  std::string text =
      fmt::format("The engine differs in this position:\n\n{}\n", game.diagram(line.state()));
  Table table("<<");
  table.add({"position", game.position_text(line.state())});
  if (const std::string start = set_up_text(game, line.start());
      !start.empty() && !line.moves().empty()) {
    table.add({"from", start});
  }
  for (const auto& [label, moves] : {std::pair("after", move_texts(game, line.moves())),
                                     {"missing", difference.missing},
                                     {"extra", difference.extra},
                                     {"listed twice", difference.repeated}}) {
    if (!moves.empty()) {
      table.add({label, moves_for_both(moves, engine)});
    }
  }
  text += table.text();
  if (difference.missing.empty() && difference.extra.empty()) {
    text += fmt::format(
        "\nIt has the right moves, but its perft {} here is {} and not {}. It counts rightly when "
        "it is\ngiven the next position, so look at how its perft makes, unmakes or hashes "
        "moves.\n",
        difference.depth, difference.engine_nodes, difference.nodes);
  }
  return text;
}

}  // namespace

Flags PerftCheck::flags() {
  return {text_flag("--agent", "ENGINE", agent,
                    "compare with this engine's perft, and find where the two differ"),
          text_flag("--file", "FILE", file,
                    "with --agent, compare from each position of this EPD or other set"),
          dialogue_flag(dialogue)};
}

void PerftCheck::run(const Context& context, const PositionArgs& at, int depth, int threads) const {
  if (!agent) {
    throw InputError(fmt::format("{} needs --agent", file ? "--file" : "--log"));
  }
  const LoadedGame loaded = context.registry.load_game(at.game);
  std::vector<Line> roots;
  if (file) {
    for (const Problem& problem : read_problems(
             context, at, loaded, *file, [](Problem& /*problem*/, const Line& /*line*/) {})) {
      roots.push_back(problem.line_in(*loaded.rules));
    }
  } else {
    roots.push_back(at.line_in(context, loaded, true));
  }
  PlayerSetup setup = setup_with_dialogue(context.registry, {&*agent, 1}, dialogue, kDefaultLog);
  setup.lenient = true;
  const Player player = make_player(context.registry, loaded, *agent, setup);
  if (!player.start_perft) {
    throw InputError(fmt::format(
        "{} uses ludolab's own move generator; --agent takes an engine, as in uci:cmd=./engine",
        quote(player.name)));
  }
  for (const Line& root : roots) {
    check_can_set_up(player, root, "give it --moves");
  }
  const std::unique_ptr<PerftEngine> engine = with_context(quote(player.name), player.start_perft);
  const Stopwatch stopwatch;
  PerftComparison found;
  std::uint64_t nodes = 0;
  std::int64_t compared = 0;
  for (; compared < std::ssize(roots) && !found.difference; nodes += found.nodes) {
    found = compare_perft(roots[compared++], depth, *engine, threads);
  }
  if (context.json) {
    Json result = {{"game", loaded.spec},   {"depth", found.depth},
                   {"nodes", nodes},        {"seconds", stopwatch.seconds()},
                   {"positions", compared}, {"agrees", !found.difference}};
    result.update(found.difference ? difference_json(*found.difference) : Json::object());
    print_json(context.out, result);
  } else if (found.difference) {
    context.out << difference_text(*found.difference, *engine);
  } else {
    context.out << fmt::format("perft {} = {}{}, and the engine agrees after every move\n", depth,
                               nodes, file ? " from " + count_of(compared, "position") : "");
  }
}

}  // namespace ludolab::cli
