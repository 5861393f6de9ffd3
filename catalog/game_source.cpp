#include "ludolab/catalog/game_source.hpp"

#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "ludolab/catalog/games/race.hpp"
#include "ludolab/catalog/registry.hpp"
#include "ludolab/core/playout.hpp"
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

bool may_end_within(const AnyGame& game, int plies) {
  constexpr int kTries = 50;
  RandomPlay play(game);
  Random random(0);
  for (int tried = 0; tried < kTries; ++tried) {
    AnyState state = game.start();
    play.play_out(state, random, plies);
    if (game.to_move(state) == kNobody) {
      return true;
    }
  }
  return false;
}

LoadedGame load_design(const race::Design& design, const GameSource& source) {
  LoadedGame game = load_race(design.rules, race_presets(design.rules));
  if (game.rules->to_move(game.rules->start()) == kNobody) {
    throw InputError(
        "the game is over before its first move: a seat can come no closer to its target");
  }
  while (may_end_within(*game.rules, game.presets.opening_plies)) {
    game.presets.opening_plies /= 2;
  }
  game.summary = design.summary;
  game.spec = Spec{design.name, source.settings}.text();
  game.full_spec = race::rule_file_text(design);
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
    const std::vector<std::string> taken = is_path ? names_of(games_) : std::vector<std::string>();
    const auto file =
        read_rule_file(text, {is_path ? std::filesystem::path(source.text).stem().string() : "race",
                              taken, source.settings});
    const auto* const design = std::get_if<race::Design>(&file);
    return design != nullptr ? load_design(*design, source)
                             : load_variant(*this, std::get<Variant>(file), source);
  });
}

}  // namespace ludolab
