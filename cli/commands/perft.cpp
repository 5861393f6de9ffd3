#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/search/parallel_perft.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/stopwatch.hpp"
#include "ludolab/workflows/analysis/perft_comparison.hpp"

namespace ludolab::cli {
namespace {

Json difference_json(const PerftDifference& difference) {
  const Line& line = difference.line;
  return {{"position", line.game().position_text(line.state())},
          {"moves", move_texts(line.game(), line.moves())},
          {"missing", difference.missing},
          {"extra", difference.extra}};
}

std::string difference_text(const PerftDifference& difference) {
  const Line& line = difference.line;
  const AnyGame& game = line.game();
  std::string text =
      fmt::format("The engine differs in this position:\n\n{}\n", game.diagram(line.state()));
  Table table("<<");
  table.add({"position", game.position_text(line.state())});
  for (const auto& [label, moves] : {std::pair("after", move_texts(game, line.moves())),
                                     {"missing", difference.missing},
                                     {"extra", difference.extra},
                                     {"listed twice", difference.repeated}}) {
    if (!moves.empty()) {
      table.add({label, join(moves, " ")});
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

struct PerftArgs : PositionArgs {
  int depth = 0;
  int threads = 1;
  bool divide = false;
  bool no_bulk = false;
  std::optional<std::string> agent;

  Flags flags() {
    return position_flags(
        {required(number_flag("DEPTH", {0, kMaxDepth}, depth,
                              "the depth in plies, counting chance plies and passes")),
         switch_flag("--divide", divide, "also give the count after each first move"),
         switch_flag("--no-bulk", no_bulk, "play the last ply's moves rather than count them"),
         text_flag("--agent", "ENGINE", agent,
                   "compare with this engine's perft, and find where the two differ"),
         threads_flag(threads, "threads to use (default: 1)")});
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const Line line = line_in(context, loaded, true);
    agent ? compare(context, loaded, line, *agent) : count(context, loaded, line.state());
  }

  void compare(const Context& context, const LoadedGame& loaded, const Line& line,
               const std::string& engine) const {
    if (divide || no_bulk) {
      throw InputError("--agent compares every move's count, and takes no --divide or --no-bulk");
    }
    const Player player = make_player(context.registry, loaded, engine, {.lenient = true});
    if (!player.start_perft) {
      throw InputError(fmt::format(
          "{} uses ludolab's own move generator; --agent takes an engine, as in uci:cmd=./engine",
          quote(player.name)));
    }
    if (!can_set_up(player, line)) {
      throw InputError(
          fmt::format("{} cannot set up a position; give it --moves", quote(player.name)));
    }
    const EngineDivide engine_divide = with_context(quote(player.name), player.start_perft);
    const Stopwatch stopwatch;
    const auto [reached, nodes, difference] = compare_perft(line, depth, engine_divide, threads);
    if (context.json) {
      Json result = {{"game", loaded.spec},
                     {"depth", reached},
                     {"nodes", nodes},
                     {"seconds", stopwatch.seconds()},
                     {"agrees", !difference}};
      result.update(difference ? difference_json(*difference) : Json::object());
      print_json(context.out, result);
    } else if (difference) {
      context.out << difference_text(*difference);
    } else {
      context.out << fmt::format("perft {} = {}, and the engine agrees after every move\n", depth,
                                 nodes);
    }
  }

  void count(const Context& context, const LoadedGame& loaded, const AnyState& state) const {
    const AnyGame& rules = *loaded.rules;
    const LastPly last = no_bulk ? LastPly::kPlayed : LastPly::kCounted;
    Json parts = Json::array();
    Table table("<>");
    std::uint64_t nodes = 0;
    const Stopwatch stopwatch;
    if (divide && depth > 0) {
      MoveStack stack(rules);
      for (const AnyMove move : stack.legal(state)) {
        const std::uint64_t part =
            parallel_perft(rules, after(rules, state, move), depth - 1, last, threads);
        parts.push_back({{"move", rules.move_text(move)}, {"nodes", part}});
        table.add({rules.move_text(move), std::to_string(part)});
        nodes += part;
      }
    } else {
      nodes = parallel_perft(rules, state, depth, last, threads);
    }
    const double seconds = stopwatch.seconds();
    if (context.json) {
      Json result = {
          {"game", loaded.spec}, {"depth", depth}, {"nodes", nodes}, {"seconds", seconds}};
      if (divide) {
        result["divide"] = parts;
      }
      print_json(context.out, result);
    } else {
      context.out << fmt::format("{}perft {} = {} in {:.3f} s ({} a second)\n", table.text(), depth,
                                 nodes, seconds, compact(static_cast<double>(nodes) / seconds));
    }
  }
};

}  // namespace

Command perft_command() {
  return make_command<PerftArgs>("perft",
                                 "Count move sequences, or check an engine's move generator",
                                 "perft othello 8 --divide");
}

}  // namespace ludolab::cli
