// Benchmarks move generation, play, playouts, evaluation and search for every registered game.

#include <string>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/catalog/sample_positions.hpp"

namespace ludolab {
namespace {

/// A game to benchmark, with sample positions.
struct Subject {
  Subject(const Registry& offered, const std::string& spec)
      : registry(offered), game(offered.load_game(spec)), lines(sample_positions(*game.rules)) {}

  const Registry& registry;
  LoadedGame game;
  std::vector<Line> lines;
};

/// Runs `work` on each position in turn, and reports the items that it returns.
template <class Work>
void time_over_positions(benchmark::State& timer, const Subject& subject, Work work) {
  std::int64_t items = 0;
  while (timer.KeepRunning()) {
    for (const Line& line : subject.lines) {
      items += static_cast<std::int64_t>(work(line));
    }
  }
  timer.SetItemsProcessed(items);
}

void generate(benchmark::State& timer, const Subject& subject) {
  MoveStack moves(*subject.game.rules);
  time_over_positions(timer, subject,
                      [&](const Line& line) { return moves.legal(line.state()).size(); });
}

void play(benchmark::State& timer, const Subject& subject) {
  time_over_positions(timer, subject, [&](const Line& line) {
    return subject.game.rules->perft(line.state(), 2, LastPly::kPlayed);
  });
}

void playouts(benchmark::State& timer, const Subject& subject) {
  Random random(0);
  time_over_positions(timer, subject, [&](const Line& line) {
    return subject.game.rules->play_out(line.state(), 1, random);
  });
}

void evaluate(benchmark::State& timer, const Subject& subject) {
  const auto evaluator = subject.game.features->evaluator(subject.game.weights("default"));
  time_over_positions(timer, subject, [&](const Line& line) {
    evaluator->reset(line.state());
    benchmark::DoNotOptimize(evaluator->value(line.state()));
    return 1;
  });
}

void search(benchmark::State& timer, const Subject& subject, const std::string& kind) {
  const Player player = make_player(subject.registry, subject.game, kind + ":nodes=5000");
  const auto agent = player.make_agent();
  Random random(0);
  time_over_positions(timer, subject, [&](const Line& line) {
    agent->reset();
    return agent->choose({line.state(), line.start(), line.moves(), random, player.limits}).nodes;
  });
}

template <class Suite, class... Extra>
void add(const std::string& name, const Registry& registry, const std::string& game, Suite suite,
         Extra... extra) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers
  benchmark::RegisterBenchmark(
      (name + '/' + game).c_str(),
      [=, &registry](benchmark::State& timer) { suite(timer, Subject(registry, game), extra...); });
}

[[maybe_unused]] const bool kRegistered = [] {
  static const Registry registry = builtin_registry();
  for (const GameKind& game : registry.games()) {
    add("generate", registry, game.name, generate);
    add("play", registry, game.name, play);
    add("playouts", registry, game.name, playouts);
    add("evaluate", registry, game.name, evaluate);
    add("search/auto", registry, game.name, search, "auto");
    add("search/mcts", registry, game.name, search, "mcts");
  }
  return true;
}();

}  // namespace
}  // namespace ludolab
