#pragma once

#include <compare>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace ludolab {

/// A game as ratings see it.
struct RatedGame {
  std::vector<int> players;    ///< by seat; a player may have several
  std::vector<double> points;  ///< by seat, one in all

  friend auto operator<=>(const RatedGame&, const RatedGame&) = default;
};

/// For each two players of a game, the lower number first: 1 if that one took more points, 0 if it
/// took fewer, and else a half.
std::map<std::pair<int, int>, double> head_to_head(const RatedGame& game);

/// Games that shared an opening and their luck, and so count as one independent sample.
using Sample = std::vector<RatedGame>;

/// How often a sample was seen. Repeats that had to happen form a cluster, which has its full
/// weight in an estimate, but is only one observation of how samples scatter.
struct Frequency {
  double count = 0;
  double squares = count;  ///< the sum of the squared sizes of its clusters

  Frequency& operator+=(const Frequency& more) {
    count += more.count;
    squares += more.squares;
    return *this;
  }

  /// Kish's design effect: how many of these samples tell as much as an independent one.
  [[nodiscard]] double design_effect() const { return count > 0 ? squares / count : 1; }
};

/// Its size doesn't grow with the number of games.
using SampleCounts = std::map<Sample, Frequency>;

/// The player whose rating is given.
struct Anchor {
  int player = 0;
  double elo = 0;
};

struct Rating {
  double elo = 0;
  double error = 0;  ///< half the 95% interval of the difference from the anchor
};

/// Maximum-likelihood ratings.
///
/// A seat's expected points are in proportion to 10^(elo / 400): Bradley and Terry's model, which
/// Luce's extends to more seats. The errors come from how the samples scatter, not from the model.
class Ratings {
 public:
  /// Each two players who met get `prior` virtual games, half won by each. If the likeliest ratings
  /// are infinite or undefined without any, they get one.
  Ratings(const SampleCounts& samples, int players, double prior = 0);

  /// Without an anchor the ratings' mean is zero, and an error is of the difference from it.
  [[nodiscard]] Rating of(int player, const std::optional<Anchor>& anchor) const;

  [[nodiscard]] std::vector<int> best_first() const;

  /// The likelihood of superiority: the probability that `player` is stronger than `rival`.
  [[nodiscard]] double superiority(int player, int rival) const;

 private:
  [[nodiscard]] double deviation_of_difference(int player, int rival) const;

  std::vector<double> elos_;
  std::vector<std::vector<double>> covariance_;
};

/// For each two players who met, in either order, the likelihood that the first is superior, from
/// only the games that they both played.
std::map<std::pair<int, int>, double> pairwise_superiority(const SampleCounts& samples);

/// The players in groups that have no game between them.
std::vector<std::vector<int>> unconnected_groups(const SampleCounts& samples, int players);

/// The strongest players, if they gave no point to the others and so have no finite rating.
std::vector<int> unbeaten_group(const SampleCounts& samples, int players);

}  // namespace ludolab
