#include "ludolab/stats/aliases.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab {
namespace {

/// Returns OLD and NEW. Both may hold `=`, so this takes the last one that stands between two
/// players, or else the last that follows a player.
std::pair<std::string, std::string> split_alias(const std::string& alias,
                                                std::span<const std::string> names) {
  const auto is_player = [&](const std::string& name) {
    return std::ranges::count(names, name) > 0;
  };
  std::pair<std::string, std::string> best;
  for (std::size_t equals = alias.find('='); equals != std::string::npos;
       equals = alias.find('=', equals + 1)) {
    std::pair parts(alias.substr(0, equals), alias.substr(equals + 1));
    if (is_player(parts.first) && (is_player(parts.second) || !is_player(best.second))) {
      best = std::move(parts);
    }
  }
  if (best.first.empty()) {
    throw InputError(fmt::format("--alias {} is not OLD=NEW with a player for OLD; {}",
                                 quote(alias), suggest(alias.substr(0, alias.rfind('=')), names)));
  }
  if (trim(best.second).empty() || !is_printable(best.second) || best.first == best.second) {
    throw InputError(
        fmt::format("--alias {} needs another printable name after the '='", quote(alias)));
  }
  return best;
}

}  // namespace

AliasedPlayers apply_aliases(std::span<const std::string> names,
                             std::span<const std::string> aliases) {
  std::vector<std::string> labels(names.begin(), names.end());
  const auto label_of = [&](const std::string& name) {
    const auto player = std::ranges::find(names, name);
    return player == names.end() ? name : labels[player - names.begin()];
  };
  for (const std::string& alias : aliases) {
    const auto [old_name, new_name] = split_alias(normalised(alias), names);
    std::ranges::replace(labels, label_of(old_name), label_of(new_name));
  }
  AliasedPlayers players;
  for (const std::string& label : labels) {
    const auto known = std::ranges::find(players.names, label);
    players.numbers.push_back(static_cast<int>(known - players.names.begin()));
    if (known == players.names.end()) {
      players.names.push_back(label);
    }
  }
  return players;
}

SampleCounts renumbered(const SampleCounts& samples, std::span<const int> numbers) {
  const auto number_for = [&](int player) { return numbers[player]; };
  SampleCounts counts;
  for (const auto& [sample, seen] : samples) {
    Sample kept;
    for (const RatedGame& game : sample) {
      const auto [least, most] = std::ranges::minmax(game.players, {}, number_for);
      if (numbers[least] >= 0 && numbers[least] != numbers[most]) {
        std::ranges::transform(game.players, kept.emplace_back(game).players.begin(), number_for);
      }
    }
    if (!kept.empty()) {
      counts[kept] += seen;
    }
  }
  return counts;
}

}  // namespace ludolab
