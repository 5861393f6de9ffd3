#include "ludolab/catalog/registry.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "ludolab/catalog/game_source.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

template <class Kind>
void add_once(std::vector<Kind>& kinds, Kind kind) {
  if (kind.name != lowercase(kind.name) || std::ranges::count(kinds, kind.name, &Kind::name) > 0) {
    throw std::invalid_argument(
        fmt::format("the name {} must be new, and in lower case", quote(kind.name)));
  }
  kinds.push_back(std::move(kind));
}

}  // namespace

void Registry::add_game(GameKind game) { add_once(games_, std::move(game)); }

void Registry::add_search(SearchKind search) { add_once(searches_, std::move(search)); }

std::string Registry::heading(const std::string& spec) const {
  const auto kind = std::ranges::find(games_, spec.substr(0, spec.find(':')), &GameKind::name);
  return kind == games_.end() || kind->caveat.empty() ? spec
                                                      : fmt::format("{} ({})", spec, kind->caveat);
}

const GameKind& Registry::game_kind(std::string_view spec) const {
  const std::string name = Spec::parse(spec).name;
  const auto kind = std::ranges::find(games_, name, &GameKind::name);
  if (std::error_code ignored;
      kind == games_.end() && std::filesystem::exists(name + ".toml", ignored)) {
    throw InputError(fmt::format("there is no game {}; did you mean the rule file {}?", quote(name),
                                 quote(name + ".toml")));
  }
  if (kind == games_.end()) {
    throw InputError(
        fmt::format("there is no game {}; {}", quote(name), suggest(name, names_of(games_))));
  }
  return *kind;
}

LoadedGame Registry::load_game(std::string_view spec) const {
  return load_game(GameSource::parse(spec));
}

LoadedGame Registry::load_game(const GameSource& source) const {
  if (source.kind != GameSource::Kind::kName) {
    return load_rule_file(source);
  }
  const GameKind& kind = game_kind(source.text);
  Options options(kind.name, kind.options);
  for (const auto& [name, value] : source.settings) {
    options.set(name, value, source.folder);
  }
  LoadedGame game = kind.load(options);
  game.spec = options.short_spec();
  game.full_spec = options.full_spec();
  game.summary = kind.summary;
  if (!kind.trained_weights.empty()) {
    // A variant may have come with its own calibration of them.
    game.shipped_weights.emplace(kind.name, kind.trained_weights);
    for (const std::string& relative : kind.relatives) {
      game.shipped_weights.emplace(relative, game_kind(relative).trained_weights);
    }

    game.presets.default_weights = kind.best_weights ? kind.best_weights(options) : kind.name;
  }
  return game;
}

}  // namespace ludolab
