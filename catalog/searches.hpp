#pragma once

namespace ludolab {

template <template <class, class> class... Searches>
struct SearchList {};

/// Search templates that are compiled whole for every game. The built-in searches are not among
/// them: only their kernels are compiled for each game.
using CompiledSearches = SearchList<>;

}  // namespace ludolab
