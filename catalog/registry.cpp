#include "ludolab/catalog/registry.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "ludolab/catalog/game_source.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/engines/protocols.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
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

void add_format(std::vector<records::RegisteredFormat>& formats, const records::Format& format,
                const std::string& game) {
  for (records::RegisteredFormat& known : formats) {
    if (known.name == format.name) {
      // A standard format that a game overrides still suits the others.
      if (!known.games.empty()) {
        known.games.push_back(game);
      }
      return;
    }
  }
  formats.push_back({format, {game}});
}

}  // namespace

Registry::Registry() : protocols_(engines::protocols_of({})) {
  for (const records::Format& format : records::standard_formats()) {
    formats_.push_back({format, {}});
  }
}

void Registry::add_game(GameKind game) {
  std::erase_if(
      games_, [&](const GameKind& kind) { return kind.is_replaceable && kind.name == game.name; });
  add_once(games_, std::move(game));
  for (const records::Format& format : games_.back().record_conventions.formats) {
    add_format(formats_, format, games_.back().name);
  }
  std::vector<engines::NamedConventions> conventions(games_.size());
  for (std::size_t index = 0; const GameKind& kind : games_) {
    conventions[index++] = {kind.name, &kind.engine_conventions};
  }
  protocols_ = engines::protocols_of(conventions);
}

void Registry::add_search(SearchKind search) { add_once(searches_, std::move(search)); }

const engines::RegisteredProtocol* Registry::find_protocol(std::string_view name) const {
  for (const engines::RegisteredProtocol& protocol : protocols_) {
    if (protocol.name == name) {
      return &protocol;
    }
  }
  return nullptr;
}

const GameKind* Registry::kind_of(const LoadedGame& game) const {
  const auto kind =
      std::ranges::find(games_, game.spec.substr(0, game.spec.find(':')), &GameKind::name);
  return kind == games_.end() || game.is_composed ? nullptr : &*kind;
}

records::GameBinding Registry::record_binding(const LoadedGame& game) const {
  const GameKind* const kind = kind_of(game);
  return {.rules = game.rules.get(),
          .spec = game.spec,
          .title = game.title(),
          .full_spec = game.full_spec,
          .board_size = game.board_size,
          .conventions = kind == nullptr ? records::Conventions() : kind->record_conventions,
          .all_formats = formats_};
}

engines::GameBinding Registry::engine_binding(const LoadedGame& game,
                                              const engines::RegisteredProtocol& protocol) const {
  const GameKind* const kind = kind_of(game);
  const auto suits = [&](const engines::RegisteredProtocol& other) {
    return other.games.empty() ||
           (kind != nullptr && std::ranges::count(other.games, kind->name) > 0);
  };
  if (!suits(protocol)) {
    std::vector<std::string> suitable;
    for (const engines::RegisteredProtocol& other : protocols_) {
      if (suits(other)) {
        suitable.emplace_back(other.name);
      }
    }
    throw InputError(fmt::format("{} is a protocol for {}, and does not suit {}; these do: {}",
                                 protocol.name, list_of(protocol.games), game.spec,
                                 join(suitable, ", ")));
  }
  return {game.rules, game.title(), game.board_size,
          kind == nullptr ? engines::Conventions() : kind->engine_conventions};
}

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
    // `emplace` keeps a calibration that the variant has supplied for these weights.
    game.shipped_weights.emplace(kind.name, kind.trained_weights);
    for (const std::string& relative : kind.relatives) {
      game.shipped_weights.emplace(relative, game_kind(relative).trained_weights);
    }

    game.presets.default_weights = kind.best_weights ? kind.best_weights(options) : kind.name;
  }
  for (const auto& [name, bytes] : kind.trained_networks) {
    game.shipped_weights.emplace(name, bytes);
    if (parse_header(bytes).game == game.spec) {
      game.presets.default_network = name;
    }
  }
  return game;
}

}  // namespace ludolab
