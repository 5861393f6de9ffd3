#include "ludolab/catalog/games/families.hpp"
#include "ludolab/catalog/registry.hpp"
#include "ludolab/catalog/searches.hpp"

namespace ludolab {
namespace {

template <template <class, class> class... Searches>
void add_searches(Registry& registry, SearchList<Searches...> /*searches*/) {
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
  add_searches(registry, BuiltinSearches());
  return registry;
}

}  // namespace ludolab
