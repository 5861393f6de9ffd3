#include "ludolab/lab/study/anchored_rating.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

namespace ludolab::lab {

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
  return anchored_ratings(standings, standings.ratings(), anchor);
}

std::vector<AnchoredRating> anchored_ratings(const Standings& standings, const Ratings& ratings,
                                             const Anchor& anchor) {
  constexpr double kRoundingError = 1e-9;
  const std::vector<Bound> bounds =
      rating_bounds(standings.samples(), static_cast<int>(standings.rows().size()), {&anchor, 1});
  std::vector<AnchoredRating> all;
  for (int player = 0; player < std::ssize(standings.rows()); ++player) {
    Rating rating = ratings.of(player, anchor);
    rating.elo = std::abs(rating.elo - anchor.elo) < kRoundingError ? anchor.elo : rating.elo;
    all.push_back({rating, bounds[player], player == anchor.player, anchor.elo == 0});
  }
  return all;
}

}  // namespace ludolab::lab
