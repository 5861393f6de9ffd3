#include "ludolab/cli/bench/measure.hpp"

#include <array>
#include <ctime>
#include <mutex>
#include <utility>

#include "ludolab/catalog/players.hpp"
#include "ludolab/catalog/sample_positions.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/search/parallel_perft.hpp"
#include "ludolab/search/threads.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab::cli {
namespace {

/// The signature hashes the moves and node counts of these searches. Their node limits are fixed,
/// so it does not depend on --seconds.
constexpr const char* kTimedSearch = "auto:nodes=20000";
constexpr const char* kSignatureSearch = "mcts:nodes=5000";
constexpr std::uint64_t kMostPerftNodes = 5'000'000;

/// Times one sample of a rate.
struct RateTimer {
  clockid_t clock;
  double seconds;

  /// Repeats `work` for `seconds` and at least once, and returns its count per second.
  template <class Work>
  [[nodiscard]] double rate(Work work) const {
    const double began = now();
    double count = 0;
    double spent = 0;
    do {
      count += static_cast<double>(work());
      spent = now() - began;
    } while (spent <= seconds);
    return count / spent;
  }

  [[nodiscard]] double now() const {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
  }
};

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

/// Measures one game.
class GameBench {
 public:
  GameBench(const Registry& registry, const LoadedGame& game, int threads)
      : rules_(*game.rules),
        threads_(threads),
        // A search that cannot use the threads is timed on one.
        search_(registry, game, with_threads(kTimedSearch, threads)),
        speeds_{.game = game.spec} {
    choose_perft_depth();
    for (const char* agent : {kTimedSearch, kSignatureSearch}) {
      SearchProbe alone(registry, game, agent);
      alone.search_all();
      speeds_.signature = combine(speeds_.signature, alone.signature());
    }
  }

  /// Adds a sample to each rate.
  void sample(const RateTimer& timer) {
    auto& [perft, playouts, moves, nodes] = speeds_.rates;
    perft.push_back(timer.rate([&] {
      return parallel_perft(rules_, rules_.start(), speeds_.perft_depth, LastPly::kCounted,
                            threads_);
    }));
    time_playouts(timer, playouts.emplace_back(), moves.emplace_back());
    nodes.push_back(timer.rate([&] { return search_.search_all(); }));
  }

  [[nodiscard]] const GameSpeeds& speeds() const { return speeds_; }

 private:
  /// Finds the greatest depth that some game reaches and that is still quick, by extrapolating the
  /// branching factor.
  void choose_perft_depth() {
    const auto perft = [&](int depth) {
      return rules_.perft(rules_.start(), depth, LastPly::kCounted);
    };
    int& depth = speeds_.perft_depth = 1;
    std::uint64_t& nodes = speeds_.perft_nodes = perft(depth);
    for (std::uint64_t before = 1; depth < kMaxDepth && nodes * nodes / before < kMostPerftNodes;
         ++depth) {
      const std::uint64_t deeper = perft(depth + 1);
      if (deeper == 0) {
        break;
      }
      before = std::exchange(nodes, deeper);
    }
  }

  void time_playouts(const RateTimer& timer, double& playout_rate, double& move_rate) const {
    std::mutex mutex;
    run_on_threads(threads_, {}, [&](int member, const std::stop_token& /*stop*/) {
      constexpr int kPlayoutsAtOnce = 16;
      Random random(member);
      double playouts = 0;
      double plies = 0;
      const double own_rate = timer.rate([&] {
        plies += static_cast<double>(rules_.play_out(rules_.start(), kPlayoutsAtOnce, random));
        playouts += kPlayoutsAtOnce;
        return kPlayoutsAtOnce;
      });
      const std::scoped_lock lock(mutex);
      playout_rate += own_rate;
      move_rate += own_rate * plies / playouts;
      return false;
    });
  }

  const AnyGame& rules_;
  int threads_;
  SearchProbe search_;
  GameSpeeds speeds_;
};

/// The mean speed of the threads in a loop of arithmetic, table look-ups and branches, as a move
/// generator has them. Saved results hold its speed, so a change to it needs a new version of their
/// file.
double reference_rate(const RateTimer& timer, int threads) {
  constexpr int kStepsAtOnce = 100'000;
  std::mutex mutex;
  double rate = 0;
  run_on_threads(threads, {}, [&](int /*member*/, const std::stop_token& /*stop*/) {
    Random random(0);
    std::array<volatile std::uint64_t, 2048> table{};
    const double own_rate = timer.rate([&] {
      for (int step = 0; step < kStepsAtOnce; ++step) {
        const std::uint64_t word = random.next();
        if (word % 64 != 0) {
          table[word >> 53U] = mix(word) ^ table[word % table.size()];
        }
      }
      return kStepsAtOnce;
    });
    const std::scoped_lock lock(mutex);
    rate += own_rate / threads;
    return false;
  });
  return rate;
}

/// Playouts give two of a game's rates.
constexpr int kTimingsOfAGame = 3;

}  // namespace

BenchResults measure_once(const Registry& registry, std::span<const LoadedGame> games,
                          double seconds, int threads) {
  BenchResults results{std::string(version()), processor(), threads};
  for (const LoadedGame& game : games) {
    GameBench bench(registry, game, threads);
    bench.sample({CLOCK_MONOTONIC, seconds / kTimingsOfAGame});
    results.games.push_back(bench.speeds());
  }
  return results;
}

BenchResults measure_in_rounds(const Registry& registry, std::span<const LoadedGame> games,
                               double seconds, int threads,
                               const std::function<void(int)>& progress) {
  BenchResults results{std::string(version()), processor(), threads};
  const RateTimer timer{threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC,
                        seconds / kTimingsOfAGame / kBenchRounds};
  std::vector<GameBench> benches;
  benches.reserve(games.size());
  for (const LoadedGame& game : games) {
    benches.emplace_back(registry, game, threads);
  }
  const auto count = static_cast<double>(games.size());
  for (int round = 1; round <= kBenchRounds; ++round) {
    double reference = 0;
    for (GameBench& bench : benches) {
      bench.sample(timer);
      reference += reference_rate({timer.clock, timer.seconds / 2}, threads) / count;
    }
    results.reference.push_back(reference);
    progress(round);
  }
  for (const GameBench& bench : benches) {
    results.games.push_back(bench.speeds());
  }
  return results;
}

}  // namespace ludolab::cli
