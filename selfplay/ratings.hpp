#pragma once

#include <compare>
#include <map>
#include <vector>

namespace ludolab {

/// A game as ratings see it.
struct RatedGame {
  std::vector<int> players;    ///< by seat; a player may have several
  std::vector<double> points;  ///< by seat, one in all

  friend auto operator<=>(const RatedGame&, const RatedGame&) = default;
};

/// Games that shared an opening and their luck, and so count as one independent sample.
using Sample = std::vector<RatedGame>;

/// How often each sample was seen. Its size doesn't grow with the number of games.
using SampleCounts = std::map<Sample, double>;

struct Rating {
  double elo = 0;
  double error = 0;  ///< half the 95% interval of the difference from the anchor
};

/// Maximum-likelihood ratings, with the anchor at 0.
///
/// A seat's expected points are in proportion to 10^(elo / 400): Bradley and Terry's model, which
/// Luce's extends to more seats. The errors come from how the samples scatter, not from the model.
/// If a player took all or none of its points, the likeliest rating is infinite; then each two
/// players get one virtual game, half won by each.
std::vector<Rating> fit_ratings(const SampleCounts& samples, int players, int anchor);

}  // namespace ludolab
