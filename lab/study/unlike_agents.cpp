#include "ludolab/lab/study/unlike_agents.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

/// An agent in one variant.
struct Entrant {
  const PlayerRecord& player;
  const std::string& game;
};

std::string unlike_weights(const Entrant& one, const Entrant& first) {
  if (one.player.weights_hash == first.player.weights_hash ||
      (one.player.weights_name() == kUntunedWeights &&
       first.player.weights_name() == kUntunedWeights)) {
    return "";
  }
  return fmt::format(
      "{} has other weights in {} than in {}; give it weights=untuned or a file to compare only "
      "the rules",
      quote(one.player.name), one.game, first.game);
}

/// The kind or else the options, other than weights, that `ours` has and `theirs` has not.
std::string options_only_in(const PlayerRecord& ours, const PlayerRecord& theirs) {
  Spec spec = Spec::parse(ours.spec);
  const Spec other = Spec::parse(theirs.spec);
  if (spec.name != other.name) {
    return spec.name;
  }
  std::erase_if(spec.settings, [&](const Spec::Setting& setting) {
    const auto found = std::ranges::find(other.settings, setting.name, &Spec::Setting::name);
    return setting.name == "weights" ||
           (found != other.settings.end() && found->value == setting.value);
  });
  return spec.settings.empty() ? "" : Spec{"", spec.settings}.text().substr(1);
}

std::string unlike_options(const Entrant& one, const Entrant& first) {
  const std::string ours = options_only_in(one.player, first.player);
  const std::string theirs = options_only_in(first.player, one.player);
  if (ours == theirs) {
    return "";
  }
  return fmt::format(
      "{} plays with {} in {}, but with {} in {}; set these in its spec to compare only the rules",
      quote(one.player.name), ours.empty() ? "no such option" : ours, one.game,
      theirs.empty() ? "no such option" : theirs, first.game);
}

template <class Compare>
std::string first_difference(std::span<const LoggedRun> runs, const Compare& compare) {
  for (const LoggedRun& run : runs) {
    // A study has two kinds of run, with different players.
    const LoggedRun& first = *std::ranges::find(runs, run.kind, &LoggedRun::kind);
    for (std::size_t index = 0; index < run.players.size(); ++index) {
      if (std::string text =
              compare({run.players[index], run.game}, {first.players.at(index), first.game});
          !text.empty()) {
        return text;
      }
    }
  }
  return "";
}

}  // namespace

std::vector<std::string> unlike_agents(std::span<const LoggedRun> runs) {
  if (runs.size() < 2) {
    return {};
  }
  if (const std::optional<GameVariant>& variant = runs.front().variant;
      variant && std::ranges::count(variant->options, "game", &Spec::Setting::name) > 0) {
    return {};
  }
  std::vector<std::string> warnings = {first_difference(runs, unlike_weights),
                                       first_difference(runs, unlike_options)};
  std::erase(warnings, "");
  return warnings;
}

std::string unlike_agents_note(std::span<const LoggedRun> runs) {
  const std::vector<std::string> warnings = unlike_agents(runs);
  return warnings.empty() ? ""
                          : "The agents differ between the variants." + join(warnings, "", " {}.");
}

}  // namespace ludolab::lab
