#include "ludolab/stats/rating_list.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <set>
#include <utility>

#include "ludolab/stats/aliases.hpp"

namespace ludolab {
namespace {

/// Each player's games and score. A game counts once for a player, however many seats that had.
std::vector<ListedPlayer> unrated_players(const SampleCounts& samples, int players) {
  std::vector<ListedPlayer> all(players);
  for (const auto& [sample, seen] : samples) {
    for (const RatedGame& game : sample) {
      for (const int player : std::set(game.players.begin(), game.players.end())) {
        all[player].games += std::llround(seen.count);
      }
      for (std::size_t seat = 0; seat < game.players.size(); ++seat) {
        all[game.players[seat]].score += seen.count * game.points[seat];
      }
    }
  }
  for (int player = 0; player < players; ++player) {
    all[player].player = player;
    all[player].score /= std::max(static_cast<double>(all[player].games), 1.0);
  }
  return all;
}

void add_group(const std::vector<int>& group, std::span<const ListedPlayer> all,
               const SampleCounts& samples, std::span<const Anchor> anchors, double prior,
               RatingList& list) {
  const auto size = static_cast<int>(group.size());
  std::vector<int> numbers(all.size(), -1);
  for (int member = 0; member < size; ++member) {
    numbers[group[member]] = member;
  }
  std::vector<Anchor> own_anchors;
  for (const Anchor& anchor : anchors) {
    if (numbers[anchor.player] >= 0) {
      own_anchors.push_back({numbers[anchor.player], anchor.elo});
    }
  }
  const SampleCounts own = renumbered(samples, numbers);
  for (const int member : unbeaten_group(own, size, own_anchors)) {
    list.unbeaten.push_back(group[member]);
  }
  const Ratings ratings(own, size, prior, own_anchors);
  std::vector<ListedPlayer>& rated = list.groups.emplace_back();
  for (const int member : ratings.best_first()) {
    rated.emplace_back(all[group[member]]).rating = ratings.of(member, {});
  }
}

}  // namespace

RatingList rating_list(const SampleCounts& samples, int players, std::span<const Anchor> anchors,
                       double prior) {
  std::vector<ListedPlayer> all = unrated_players(samples, players);
  for (const Anchor& anchor : anchors) {
    all[anchor.player].is_anchor = true;
  }
  std::vector<std::vector<int>> groups = unconnected_groups(samples, players, anchors);
  std::ranges::stable_sort(groups, std::greater(), [&](const std::vector<int>& group) {
    return std::pair(std::ranges::any_of(group, [&](int player) { return all[player].is_anchor; }),
                     group.size());
  });
  RatingList list;
  for (std::vector<int>& group : groups) {
    const auto has_no_games = [&](int player) { return all[player].games == 0; };
    std::ranges::copy_if(group, std::back_inserter(list.without_games), has_no_games);
    std::erase_if(group, has_no_games);
    if (!group.empty()) {
      add_group(group, all, samples, anchors, prior, list);
    }
  }
  return list;
}

}  // namespace ludolab
