#include "ludolab/catalog/game_source.hpp"

#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "ludolab/catalog/games/composed.hpp"
#include "ludolab/catalog/games/race.hpp"
#include "ludolab/catalog/opening_plies.hpp"
#include "ludolab/catalog/registry.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab {
namespace {

LoadedGame load_variant(const Registry& registry, const Variant& variant,
                        const GameSource& source) {
  const GameKind* const kind = with_context(
      variant.base.place, [&] { return &registry.game_kind(variant.base.setting.value); });
  GameSource named{.text = kind->name, .folder = source.folder};
  const auto add = [&](const Spec::Setting& setting) {
    Options(kind->name, kind->options).set(setting.name, setting.value, source.folder);
    named.set(setting);
  };
  with_context(variant.base.place, [&] {
    std::ranges::for_each(Spec::parse(variant.base.setting.value).settings, add);
  });
  for (const Variant::Entry& option : variant.options) {
    with_context(option.place, [&] { add(option.setting); });
  }
  std::ranges::for_each(source.settings, add);
  return with_context(variant.base.place, [&] { return registry.load_game(named); });
}

LoadedGame load_design(const race::Design& design, const GameSource& source) {
  LoadedGame game = load_race(design.rules, race_presets(design.rules));
  if (game.rules->to_move(game.rules->start()) == kNobody) {
    throw InputError(
        "the game is over before its first move: a seat can come no closer to its target");
  }
  game.presets.opening_plies = opening_plies_within(*game.rules, game.presets.opening_plies);
  game.summary = design.summary;
  game.spec = Spec{design.name, source.settings}.text();
  game.full_spec = race::rule_file_text(design);
  game.is_composed = true;
  return game;
}

LoadedGame load_language(composed::Rules rules, const GameSource& source) {
  LoadedGame game = load_composed(std::move(rules));
  game.summary = game.composed_rules->summary;
  game.spec = Spec{game.composed_rules->name, source.settings}.text();
  game.full_spec = game.composed_rules->text;
  game.is_composed = true;
  return game;
}

}  // namespace

GameSource GameSource::parse(std::string_view game) {
  constexpr std::string_view kSuffix = ".toml";
  if (is_rule_file_text(game)) {
    return {Kind::kRuleText, std::string(game)};
  }
  const std::size_t suffix = lowercase(game).rfind(kSuffix);
  const std::size_t end = suffix + kSuffix.size();
  if (suffix != std::string::npos && (end == game.size() || game[end] == ':')) {
    return {Kind::kPath, std::string(game.substr(0, end)), Spec::parse(game.substr(end)).settings};
  }
  Spec spec = Spec::parse(game);
  return {Kind::kName, std::move(spec.name), std::move(spec.settings)};
}

void GameSource::set(const Spec::Setting& setting) {
  Spec spec{"", std::move(settings)};
  spec.set(setting);
  settings = std::move(spec.settings);
}

LoadedGame Registry::load_rule_file(const GameSource& source) const {
  const bool is_path = source.kind == GameSource::Kind::kPath;
  const std::string text =
      is_path ? read_text_file(std::filesystem::path(source.folder) / source.text, kLargestRuleFile)
              : source.text;
  return with_context(is_path ? "rule file " + quote(source.text) : "the stored rules", [&] {
    // Stored rules keep their name, even if a later release has a game of that name.
    std::vector<std::string> taken;
    for (const GameKind& kind : games_) {
      if (is_path && !kind.is_replaceable) {
        taken.push_back(kind.name);
      }
    }
    RuleFile file =
        read_rule_file(text, {is_path ? std::filesystem::path(source.text).stem().string() : "race",
                              taken, source.settings});
    if (auto* const rules = std::get_if<composed::Rules>(&file)) {
      return load_language(std::move(*rules), source);
    }
    const auto* const design = std::get_if<race::Design>(&file);
    return design != nullptr ? load_design(*design, source)
                             : load_variant(*this, std::get<Variant>(file), source);
  });
}

}  // namespace ludolab
