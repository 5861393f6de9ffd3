#include <utility>

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/games/composed.hpp"
#include "ludolab/eval/games/composed/features.hpp"

namespace ludolab {

[[gnu::cold]] LoadedGame load_composed_64(std::shared_ptr<const composed::CompiledRules> rules) {
  return assemble<composed::Features<64>>(composed::Composed<64>(std::move(rules)), {});
}

}  // namespace ludolab
