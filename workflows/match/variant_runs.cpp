#include "ludolab/workflows/match/variant_runs.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/catalog/game_source.hpp"
#include "ludolab/lab/study/unlike_agents.hpp"

namespace ludolab {

std::vector<VariedGame> variants_of(const MatchConfig& config, const Registry& registry) {
  return load_variants(config.vary, [&](const GridPoint& options) {
    GameSource source = GameSource::parse(config.game);
    GridPoint settings = source.settings;
    const auto common = std::ssize(settings);
    for (const Spec::Setting& setting : options) {
      if (setting.name == "game") {
        source = GameSource::parse(setting.value);
        // The value's own options override GAME's, and the other varied options override both.
        settings.insert(settings.begin() + common, source.settings.begin(), source.settings.end());
      } else {
        settings.push_back(setting);
      }
    }
    if (!options.empty()) {
      std::ranges::for_each(settings, [&](const Spec::Setting& setting) { source.set(setting); });
    }
    return registry.load_game(source);
  });
}

JobStep first_variant_step(const Runtime& runtime) {
  return {fmt::format("{:016x}", seed_or_fresh(std::nullopt)), 0, std::string(JobStep::kVariants),
          R"({"version":1})", runtime.command};
}

void warn_about_unlike_agents(const Runtime& runtime, std::span<const LoggedRun> runs) {
  for (const std::string& warning : lab::unlike_agents(runs)) {
    runtime.warn(warning);
  }
}

MatchResult play_variants(const Runtime& runtime, std::span<const LoggedRun> runs,
                          const std::function<MatchResult(std::size_t)>& play) {
  warn_about_unlike_agents(runtime, runs);
  std::vector<MatchResult> results;
  while (results.size() < runs.size() && (results.empty() || !results.back().stopped)) {
    runtime.say(fmt::format("Variant {} of {}: {}", results.size() + 1, runs.size(),
                            runtime.registry.heading(runs[results.size()].game)));
    results.push_back(play(results.size()));
  }
  MatchResult last = std::move(results.back());
  results.pop_back();
  last.earlier_variants = std::move(results);
  return last;
}

}  // namespace ludolab
