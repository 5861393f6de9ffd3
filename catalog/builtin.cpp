#include "ludolab/catalog/games/families.hpp"
#include "ludolab/catalog/registry.hpp"
#include "ludolab/catalog/searches.hpp"
#include "ludolab/search/alphabeta/alphabeta.hpp"
#include "ludolab/search/baselines.hpp"
#include "ludolab/search/mcts/mcts.hpp"

namespace ludolab {
namespace {

/// A built-in search, with the game and the evaluator that it refers to.
template <class S>
class BuiltinAgent final : public Agent {
 public:
  BuiltinAgent(const LoadedGame& game, const Options& options, const Model& model)
      : game_(game.rules),
        evaluator_(model.evaluator()),
        search_({*game_, *evaluator_, game.kernels}, options) {}

  void reset() override { reset_search(search_); }
  void reserve_memory() override { reserve_search_memory(search_); }
  Choice<AnyMove> choose(const Turn<AnyGame>& turn) override { return search_.choose(turn); }

 private:
  std::shared_ptr<const AnyGame> game_;
  std::unique_ptr<AnyEvaluator> evaluator_;
  S search_;
};

template <class S>
void add_builtin_search(Registry& registry) {
  registry.add_search(
      {S::info(), [](const LoadedGame& game, const Options& options, const Model& model) {
         return std::unique_ptr<Agent>(new BuiltinAgent<S>(game, options, model));
       }});
}

template <template <class, class> class... Searches>
void add_searches([[maybe_unused]] Registry& registry, SearchList<Searches...> /*searches*/) {
  (registry.add_search<Searches>(), ...);
}

}  // namespace

Registry builtin_registry() {
  Registry registry;
  add_tab(registry);
  add_othello(registry);
  add_races(registry);
  add_xiangqi(registry);
  add_entropy(registry);
  add_carcassonne_finale(registry);
  add_high_voltage(registry);
  add_classics(registry);
  add_builtin_search<RandomSearch>(registry);
  add_builtin_search<GreedySearch>(registry);
  add_builtin_search<AlphaBeta>(registry);
  add_builtin_search<Expectimax>(registry);
  add_builtin_search<Mcts>(registry);
  add_searches(registry, CompiledSearches());
  return registry;
}

}  // namespace ludolab
