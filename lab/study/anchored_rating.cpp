#include "ludolab/lab/study/anchored_rating.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>

namespace ludolab::lab {
namespace {

/// The players that a chain of points taken puts below the anchor, and those that one puts above
/// it. A player who is in both sets has a finite maximum-likelihood rating.
struct Chains {
  std::set<int> below;
  std::set<int> above;

  [[nodiscard]] std::size_t size() const { return below.size() + above.size(); }

  void extend(const RatedGame& game) {
    const auto is_above = [&](int player) { return above.contains(player); };
    for (std::size_t seat = 0; seat < game.players.size(); ++seat) {
      if (game.points[seat] > 0 && below.contains(game.players[seat])) {
        below.insert(game.players.begin(), game.players.end());
      }
      if (game.points[seat] > 0 && std::ranges::any_of(game.players, is_above)) {
        above.insert(game.players[seat]);
      }
    }
  }

  [[nodiscard]] Bound bound_of(int player) const {
    if (below.contains(player)) {
      return above.contains(player) ? Bound::kNone : Bound::kUpper;
    }
    return above.contains(player) ? Bound::kLower : Bound::kUndetermined;
  }
};

}  // namespace

std::string_view bound_name(Bound bound) {
  constexpr std::array<std::string_view, 4> kNames = {"", "lower", "upper", "undetermined"};
  return kNames[static_cast<std::size_t>(bound)];
}

std::string AnchoredRating::elo_text() const {
  constexpr std::array<std::string_view, 4> kMarks = {"", "≥", "≤", "?"};
  const auto rounded = std::lround(elo);
  return fmt::format("{}{}{}", kMarks[static_cast<std::size_t>(bound)],
                     is_signed && !is_anchor && rounded > 0 ? "+" : "", rounded);
}

std::string AnchoredRating::error_text() const {
  return is_anchor ? "" : fmt::format("±{:.0f}", error);
}

std::string AnchoredRating::text() const {
  return is_anchor ? elo_text() : elo_text() + ' ' + error_text();
}

std::vector<AnchoredRating> anchored_ratings(const Standings& standings, const Anchor& anchor) {
  constexpr double kRoundingError = 1e-9;
  const SampleCounts samples = standings.samples();
  Chains chains{{anchor.player}, {anchor.player}};
  for (std::size_t known = 0; known < chains.size();) {
    known = chains.size();
    for (const auto& [sample, seen] : samples) {
      std::ranges::for_each(sample, [&](const RatedGame& game) { chains.extend(game); });
    }
  }
  const Ratings ratings = standings.ratings();
  std::vector<AnchoredRating> all;
  for (int player = 0; player < std::ssize(standings.rows()); ++player) {
    Rating rating = ratings.of(player, anchor);
    rating.elo = std::abs(rating.elo - anchor.elo) < kRoundingError ? anchor.elo : rating.elo;
    all.push_back({rating, chains.bound_of(player), player == anchor.player, anchor.elo == 0});
  }
  return all;
}

}  // namespace ludolab::lab
