#pragma once

#include <compare>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ludolab/stats/linear_system.hpp"

namespace ludolab {

/// The 97.5% quantile of the standard normal distribution.
inline constexpr double kZ95 = 1.959964;

/// The players and the result of one game.
struct RatedGame {
  std::vector<int> players;    ///< by seat; a player may have several
  std::vector<double> points;  ///< by seat; they sum to 1

  friend auto operator<=>(const RatedGame&, const RatedGame&) = default;
};

/// The result for each pair of players in a game, keyed with the lower number first: 1 if that
/// player took more points, 0 if it took fewer, and otherwise 0.5.
std::map<std::pair<int, int>, double> head_to_head(const RatedGame& game);

/// Games that shared an opening and their chance outcomes, and so count as one independent sample.
using Sample = std::vector<RatedGame>;

/// How often a sample occurred. Forced repeats form a cluster, which has its full weight in an
/// estimate but is only one observation in its cluster-robust variance.
struct Frequency {
  double count = 0;
  double squares = count;  ///< the sum of the squared sizes of its clusters

  Frequency& operator+=(const Frequency& more) {
    count += more.count;
    squares += more.squares;
    return *this;
  }

  /// Kish's design effect: the number of samples that are worth one independent sample.
  [[nodiscard]] double design_effect() const { return count > 0 ? squares / count : 1; }
};

/// A histogram of samples, whose size doesn't grow with the number of games.
using SampleCounts = std::map<Sample, Frequency>;

/// A player whose rating is fixed.
struct Anchor {
  int player = 0;
  double elo = 0;
};

struct Rating {
  double elo = 0;
  double error = 0;  ///< half the 95% confidence interval of the difference from the anchor
};

/// Maximum-likelihood Elo ratings, fitted by Newton's method.
///
/// A seat's expected points are proportional to 10^(elo / 400). This is the Bradley-Terry model,
/// with Luce's extension to more seats. The errors come from a cluster-robust sandwich estimator,
/// so they don't assume that the model is right.
class Ratings {
 public:
  /// Each pair of players who met gets `prior` virtual games, half won by each. If `prior` is 0 and
  /// the maximum-likelihood ratings are infinite or undefined, each pair gets one. The likelihood
  /// is maximised with `anchors` held at their ratings, which are taken to be exact.
  Ratings(const SampleCounts& samples, int players, double prior = 0,
          std::span<const Anchor> anchors = {});

  /// `anchor` shifts the scale, and gives the error of the difference from it. If neither this nor
  /// the fit has one, the ratings have a mean of zero and the errors are relative to that mean.
  [[nodiscard]] Rating of(int player, const std::optional<Anchor>& anchor) const;

  [[nodiscard]] std::vector<int> best_first() const;

  /// The likelihood of superiority: the probability that `player` is stronger than `rival`.
  [[nodiscard]] double superiority(int player, int rival) const;

 private:
  [[nodiscard]] double deviation_of_difference(int player, int rival) const;

  std::vector<double> elos_;
  SquareMatrix covariance_{0};
};

/// The likelihood of superiority (LOS) for each ordered pair of players who met, from only their
/// games against each other.
std::map<std::pair<int, int>, double> pairwise_superiority(const SampleCounts& samples);

/// What a rating is worth if only virtual games keep it finite.
enum class Bound {
  kNone,          ///< it is an ordinary estimate
  kLower,         ///< the maximum-likelihood rating is infinitely far above the anchor's
  kUpper,         ///< it is infinitely far below
  kUndetermined,  ///< the results don't say on which side it is
};

/// By player. A rating is finite if chains of points taken lead to the anchors and from them.
/// `anchors` must not be empty.
std::vector<Bound> rating_bounds(const SampleCounts& samples, int players,
                                 std::span<const Anchor> anchors);

/// The connected components of the graph of who played whom, in which all anchors are joined.
std::vector<std::vector<int>> unconnected_groups(const SampleCounts& samples, int players,
                                                 std::span<const Anchor> anchors = {});

/// A group of players that lost no point to the others, and so has no finite rating. It is empty if
/// there is no such group. The anchors count as one player.
std::vector<int> unbeaten_group(const SampleCounts& samples, int players,
                                std::span<const Anchor> anchors = {});

}  // namespace ludolab
