#include <utility>

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/games/composed.hpp"
#include "ludolab/eval/games/composed/features.hpp"

namespace ludolab {

[[gnu::cold]] LoadedGame load_composed_128(std::shared_ptr<const composed::CompiledRules> rules) {
  return assemble<composed::Features<128>>(composed::Composed<128>(std::move(rules)), {});
}

}  // namespace ludolab
