#pragma once

#include <memory>
#include <span>
#include <utility>

#include "ludolab/catalog/erased_game.hpp"
#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/catalog/search_agent.hpp"
#include "ludolab/catalog/searches.hpp"
#include "ludolab/search/compile_kernels.hpp"

namespace ludolab {

template <template <class, class> class S, class G, class F>
void compile_search(const std::shared_ptr<const ErasedGame<G, F>>& erased, LoadedGame& loaded) {
  using E = ModelEvaluator<G, F>;
  loaded.compiled_searches[S<G, E>::info().name] = [erased](const Options& options,
                                                            const Model& model) {
    const std::shared_ptr<AnyEvaluator> evaluator = model.evaluator();
    return std::make_unique<SearchAgent<S, G, E>>(
        std::shared_ptr<const G>(erased, &erased->game()),
        std::shared_ptr<E>(evaluator, &ErasedGame<G, F>::of(*evaluator)), options);
  };
}

/// Joins a game's rules and its features `F`, compiles the built-in search kernels and a list of
/// further searches for them, and erases their types.
template <class F, HasNotation G, template <class, class> class... Searches>
LoadedGame assemble(G game, const Presets& presets, SearchList<Searches...> /*searches*/) {
  const auto erased = std::make_shared<const ErasedGame<G, F>>(std::move(game));
  LoadedGame loaded{.rules = erased,
                    .features = erased,
                    .kernels = KernelCompiler<G, ModelEvaluator<G, F>, ErasedGame<G, F>>::kernels(),
                    .presets = presets};
  (compile_search<Searches>(erased, loaded), ...);
  return loaded;
}

template <class F, HasNotation G>
LoadedGame assemble(G game, const Presets& presets) {
  return assemble<F>(std::move(game), presets, CompiledSearches());
}

}  // namespace ludolab
