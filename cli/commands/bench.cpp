#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/catalog/sample_positions.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/search/parallel_perft.hpp"
#include "ludolab/search/threads.hpp"
#include "ludolab/util/stopwatch.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab::cli {
namespace {

/// The signature hashes the moves and node counts of these searches. Their node limits are fixed,
/// so it does not depend on --seconds.
constexpr const char* kTimedSearch = "auto:nodes=20000";
constexpr const char* kSignatureSearch = "mcts:nodes=5000";
constexpr std::uint64_t kMostPerftNodes = 5'000'000;

/// Repeats `work` for `seconds`, and returns its count per second.
template <class Work>
double rate(double seconds, Work work) {
  const Stopwatch stopwatch;
  double count = 0;
  do {
    count += static_cast<double>(work());
  } while (stopwatch.seconds() < seconds);
  return count / stopwatch.seconds();
}

/// Searches the sample positions, and hashes the chosen moves and node counts into a signature.
class SearchProbe {
 public:
  SearchProbe(const Registry& registry, const LoadedGame& game, std::string_view spec)
      : game_(*game.rules),
        player_(make_player(registry, game, spec, {.lenient = true})),
        agent_(player_.make_agent()),
        positions_(sample_positions(game_)) {}

  std::uint64_t search_all() {
    std::uint64_t nodes = 0;
    signature_ = 0;
    for (const Line& line : positions_) {
      Random random(0);
      agent_->reset();
      Turn<AnyGame> turn{line.state(), line.start(), line.moves(), random, player_.limits};
      turn.progress = [&](const Choice<AnyMove>& choice) { add_to_signature(choice); };
      const Choice<AnyMove> choice = agent_->choose(turn);
      add_to_signature(choice);
      nodes += choice.nodes;
    }
    return nodes;
  }

  [[nodiscard]] std::uint64_t signature() const { return signature_; }

 private:
  void add_to_signature(const Choice<AnyMove>& choice) {
    signature_ = combine(signature_, choice.nodes + hash_text(game_.move_text(choice.move)));
  }

  const AnyGame& game_;
  Player player_;
  std::unique_ptr<Agent> agent_;
  std::vector<Line> positions_;
  std::uint64_t signature_ = 0;
};

struct Speeds {
  double perft = 0;
  double playouts = 0;
  double moves = 0;
  double nodes = 0;
  std::uint64_t signature = 0;
};

Speeds measure(const Registry& registry, const LoadedGame& game, double seconds_each, int threads) {
  const AnyGame& rules = *game.rules;
  const auto perft = [&](int depth) {
    return rules.perft(rules.start(), depth, LastPly::kCounted);
  };
  // Find the greatest perft depth that is still quick, by extrapolating the branching factor.
  int depth = 1;
  for (std::uint64_t before = 1, nodes = perft(1);
       depth < kMaxDepth && nodes > 0 && nodes * nodes / before < kMostPerftNodes; ++depth) {
    before = std::exchange(nodes, perft(depth + 1));
  }
  Speeds speeds{.perft = rate(seconds_each, [&] {
                  return parallel_perft(rules, rules.start(), depth, LastPly::kCounted, threads);
                })};

  std::mutex mutex;
  run_on_threads(threads, {}, [&](int member, const std::stop_token& /*stop*/) {
    constexpr int kPlayoutsAtOnce = 16;
    Random random(member);
    double playouts = 0;
    double plies = 0;
    const double own_rate = rate(seconds_each, [&] {
      plies += static_cast<double>(rules.play_out(rules.start(), kPlayoutsAtOnce, random));
      playouts += kPlayoutsAtOnce;
      return kPlayoutsAtOnce;
    });
    const std::scoped_lock lock(mutex);
    speeds.playouts += own_rate;
    speeds.moves += own_rate * plies / playouts;
    return false;
  });

  // A search that cannot use the threads is timed on one.
  SearchProbe timed(registry, game, with_threads(kTimedSearch, threads));
  speeds.nodes = rate(seconds_each, [&] { return timed.search_all(); });
  for (const char* agent : {kTimedSearch, kSignatureSearch}) {
    SearchProbe alone(registry, game, agent);
    alone.search_all();
    speeds.signature = combine(speeds.signature, alone.signature());
  }
  return speeds;
}

struct Bench {
  std::vector<std::string> games;
  double seconds = 1.5;
  int threads = 1;

  Flags flags() {
    Flag time =
        real_flag("--seconds", {0, 3600}, seconds, "time to spend on each game (default: 1.5)");
    time.placeholder = "S";
    return {list_flag("GAME", "", games, "the games to measure (default: all)"), time,
            threads_flag(threads, "threads to use (default: 1)")};
  }

  void run(const Context& context) const {
    std::vector<LoadedGame> loaded;
    for (const std::string& game : games.empty() ? names_of(context.registry.games()) : games) {
      loaded.push_back(context.registry.load_game(game));
    }
    Json rows = Json::array();
    Table table("<>>>>", {"game", "perft/s", "playouts/s", "moves/s", "nodes/s"});
    std::uint64_t signature = 0;
    for (const LoadedGame& game : loaded) {
      const Speeds speeds = measure(context.registry, game, seconds / 3, threads);
      signature = combine(signature, speeds.signature) >> 32;
      rows.push_back({{"game", game.spec},
                      {"perft_per_second", speeds.perft},
                      {"playouts_per_second", speeds.playouts},
                      {"moves_per_second", speeds.moves},
                      {"nodes_per_second", speeds.nodes}});
      table.add({context.registry.heading(game.spec), compact(speeds.perft),
                 compact(speeds.playouts), compact(speeds.moves), compact(speeds.nodes)});
    }
    if (context.json) {
      print_json(context.out,
                 {{"games", rows}, {"signature", signature}, {"processor", processor()}});
    } else {
      context.out << fmt::format("{}\n{} of {}\nSignature: {}\n", table.text(),
                                 count_of(threads, "thread"), processor(), signature);
    }
  }
};

}  // namespace

Command bench_command() {
  return make_command<Bench>("bench", "Measure move generation, playouts and search",
                             "bench othello tab --seconds 0.3");
}

}  // namespace ludolab::cli
