#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/perft_check.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/search/parallel_perft.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/stopwatch.hpp"

namespace ludolab::cli {
namespace {

struct PerftArgs : PositionArgs {
  int depth = 0;
  int threads = 1;
  bool divide = false;
  bool no_bulk = false;
  PerftCheck check;

  Flags flags() {
    return position_flags(joined(
        {{required(number_flag("DEPTH", {0, kMaxDepth}, depth,
                               "the depth in plies, counting chance plies and passes")),
          switch_flag("--divide", divide, "also give the count after each first move"),
          switch_flag("--no-bulk", no_bulk, "play the last ply's moves rather than count them"),
          threads_flag(threads, "threads to use (default: 1)")},
         check.flags()}));
  }

  void run(const Context& context) const {
    if (!check.agent && !check.file && !check.dialogue) {
      return count(context);
    }
    if (check.agent && (divide || no_bulk)) {
      throw InputError("--agent compares every move's count, and takes no --divide or --no-bulk");
    }
    check.run(context, *this, depth, threads);
  }

  void count(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const AnyGame& rules = *loaded.rules;
    const AnyState state = line_in(context, loaded, true).state();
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
