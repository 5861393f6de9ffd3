#include "ludolab/stats/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <numeric>
#include <set>

#include "ludolab/stats/linear_system.hpp"

namespace ludolab {
namespace {

constexpr double kEloPerLogOdds = 400 / std::numbers::ln10;
constexpr int kMaxNewtonSteps = 1000;
constexpr double kRatingTolerance = 1e-9;

/// Adjacency sets by player. An edge leads to each opponent that the player took points from or,
/// with `either_way`, to each opponent that it met. Anchors are joined both ways.
using Graph = std::vector<std::set<int>>;

Graph result_graph(const SampleCounts& samples, int players, std::span<const Anchor> anchors,
                   bool either_way) {
  Graph graph(players);
  for (const Anchor& anchor : anchors) {
    graph[anchor.player].insert(anchors.front().player);
    graph[anchors.front().player].insert(anchor.player);
  }
  for (const auto& [sample, seen] : samples) {
    for (const RatedGame& game : sample) {
      for (std::size_t seat = 0; seat < game.players.size(); ++seat) {
        if (seen.count > 0 && (either_way || game.points[seat] > 0)) {
          graph[game.players[seat]].insert(game.players.begin(), game.players.end());
        }
      }
    }
  }
  return graph;
}

Graph reversed(const Graph& graph) {
  Graph back(graph.size());
  for (int from = 0; from < std::ssize(graph); ++from) {
    for (const int to : graph[from]) {
      back[to].insert(from);
    }
  }
  return back;
}

std::set<int> reached_from(int player, const Graph& graph) {
  std::set<int> reached = {player};
  for (std::vector<int> open = {player}; !open.empty();) {
    const int from = open.back();
    open.pop_back();
    std::ranges::copy_if(graph[from], std::back_inserter(open),
                         [&](int to) { return reached.insert(to).second; });
  }
  return reached;
}

SampleCounts with_virtual_games(SampleCounts samples, int players, std::span<const Anchor> anchors,
                                double games) {
  const Graph met = result_graph(samples, players, {}, true);
  // The players of a run that was cut short may not be connected yet.
  const bool connected = unconnected_groups(samples, players, anchors).size() == 1;
  // Virtual games are scaled by the design effect, so that forced repeats don't push a one-sided
  // rating further out.
  Frequency all;
  for (const auto& [sample, seen] : samples) {
    all += seen;
  }
  const double count = games / 2 * all.design_effect();
  for (int winner = 0; winner < players; ++winner) {
    for (int loser = 0; loser < players; ++loser) {
      if (winner != loser && (!connected || met[winner].contains(loser))) {
        samples[{{{winner, loser}, {1, 0}}}] += {count, count * all.design_effect()};
      }
    }
  }
  return samples;
}

struct Derivatives {
  std::vector<double> gradient;    ///< of the log-likelihood
  SquareMatrix information;        ///< the Fisher information, which is the negated Hessian
  SquareMatrix scatter;            ///< the sum of the outer products of the clusters' gradients
  std::vector<Frequency> samples;  ///< by player, the samples that it played in
};

/// Adds a game's terms to `information`, and each player's actual less expected points to
/// `residuals`.
void add_game(const RatedGame& game, double count, std::span<const double> strengths,
              SquareMatrix& information, std::map<int, double>& residuals) {
  double total = 0;
  for (const int player : game.players) {
    total += std::exp(strengths[player] - strengths[game.players.front()]);
  }
  const auto expected = [&](int player) {
    return std::exp(strengths[player] - strengths[game.players.front()]) / total;
  };
  for (std::size_t seat = 0; seat < game.players.size(); ++seat) {
    const int player = game.players[seat];
    residuals[player] += game.points[seat] - expected(player);
    information(player, player) += count * expected(player);
    for (const int rival : game.players) {
      information(player, rival) -= count * expected(player) * expected(rival);
    }
  }
}

Derivatives derivatives(const SampleCounts& samples, std::span<const double> strengths) {
  const std::size_t players = strengths.size();
  Derivatives sums{std::vector<double>(players), SquareMatrix(players), SquareMatrix(players),
                   std::vector<Frequency>(players)};
  for (const auto& [sample, seen] : samples) {
    std::map<int, double> residuals;
    for (const RatedGame& game : sample) {
      add_game(game, seen.count, strengths, sums.information, residuals);
    }
    for (const auto& [player, own] : residuals) {
      sums.gradient[player] += seen.count * own;
      sums.samples[player] += seen;
      for (const auto& [rival, theirs] : residuals) {
        sums.scatter(player, rival) += seen.squares * own * theirs;
      }
    }
  }
  return sums;
}

/// Only differences of strength matter, so the information matrix is singular. Adding a constant to
/// every entry makes it invertible, and fixes the mean strength.
SquareMatrix with_fixed_mean(SquareMatrix information) {
  double smallest = HUGE_VAL;
  for (std::size_t player = 0; player < information.size(); ++player) {
    smallest = std::min(smallest, information(player, player));
  }
  for (double& entry : information.entries()) {
    entry = entry + smallest + kRatingTolerance;
  }
  return information;
}

/// Clears the anchors' rows and columns, since their strengths are not parameters of the fit.
SquareMatrix without_anchors(SquareMatrix matrix, std::span<const Anchor> anchors) {
  for (const Anchor& anchor : anchors) {
    for (std::size_t player = 0; player < matrix.size(); ++player) {
      matrix(anchor.player, player) = matrix(player, anchor.player) = 0;
    }
  }
  return matrix;
}

/// An invertible form of the information, in which the anchors or else the mean are fixed.
SquareMatrix with_fixed_scale(const SquareMatrix& information, std::span<const Anchor> anchors) {
  if (anchors.empty()) {
    return with_fixed_mean(information);
  }
  SquareMatrix fixed = without_anchors(information, anchors);
  for (const Anchor& anchor : anchors) {
    fixed(anchor.player, anchor.player) = 1;
  }
  return fixed;
}

/// The anchors have their own strengths, and all others the mean of those.
std::vector<double> starting_strengths(int players, std::span<const Anchor> anchors) {
  double mean = 0;
  for (const Anchor& anchor : anchors) {
    mean += anchor.elo / static_cast<double>(anchors.size());
  }
  std::vector<double> strengths(players, mean / kEloPerLogOdds);
  for (const Anchor& anchor : anchors) {
    strengths[anchor.player] = anchor.elo / kEloPerLogOdds;
  }
  return strengths;
}

/// The observed scatter plus the model's own for one more sample of each pairing. This small-sample
/// correction also keeps the errors above zero when all samples happen to be equal.
SquareMatrix corrected_scatter(const Derivatives& sums) {
  const auto share = [&](std::size_t player) {
    const Frequency& seen = sums.samples[player];
    return seen.design_effect() * seen.design_effect() / std::max(seen.count, 1.0);
  };
  SquareMatrix scatter = sums.scatter;
  for (std::size_t player = 0; player < scatter.size(); ++player) {
    for (std::size_t rival = 0; rival < scatter.size(); ++rival) {
      const double extra = sums.information(rival, player) * std::max(share(player), share(rival));
      scatter(rival, player) += extra;
      scatter(player, player) -= extra;
    }
  }
  return scatter;
}

/// The sandwich estimator of the strengths' covariance: the scatter between two inverses of the
/// information.
SquareMatrix sandwich_covariance(const Derivatives& sums, std::span<const Anchor> anchors) {
  const SquareMatrix information = with_fixed_scale(sums.information, anchors);
  SquareMatrix covariance = without_anchors(corrected_scatter(sums), anchors);
  solve_symmetric(information, covariance.entries());
  for (std::size_t row = 0; row < covariance.size(); ++row) {
    for (std::size_t column = 0; column < row; ++column) {
      std::swap(covariance(row, column), covariance(column, row));
    }
  }
  solve_symmetric(information, covariance.entries());
  return covariance;
}

/// The largest change in the difference of strength between two players of one game.
double largest_shift(const SampleCounts& samples, std::span<const double> change) {
  double largest = 0;
  for (const auto& [sample, seen] : samples) {
    for (const RatedGame& game : sample) {
      const auto [least, most] =
          std::ranges::minmax(game.players, {}, [&](int player) { return change[player]; });
      largest = std::max(largest, change[most] - change[least]);
    }
  }
  return largest;
}

}  // namespace

std::map<std::pair<int, int>, double> pairwise_superiority(const SampleCounts& samples) {
  std::map<std::pair<int, int>, SampleCounts> by_pair;
  for (const auto& [sample, seen] : samples) {
    std::map<std::pair<int, int>, Sample> duels;
    for (const RatedGame& game : sample) {
      for (const auto& [pair, points] : head_to_head(game)) {
        duels[pair].push_back({{0, 1}, {points, 1 - points}});
      }
    }
    for (const auto& [pair, games] : duels) {
      by_pair[pair][games] += seen;
    }
  }
  std::map<std::pair<int, int>, double> likelihoods;
  for (const auto& [pair, own] : by_pair) {
    likelihoods[pair] = Ratings(own, 2).superiority(0, 1);
    likelihoods[{pair.second, pair.first}] = 1 - likelihoods[pair];
  }
  return likelihoods;
}

std::map<std::pair<int, int>, double> head_to_head(const RatedGame& game) {
  constexpr double kRounding = 1e-9;
  std::map<int, double> points;
  for (std::size_t seat = 0; seat < game.players.size(); ++seat) {
    points[game.players[seat]] += game.points[seat];
  }
  const bool is_draw =
      std::ranges::count(game.points, game.points.front()) == std::ssize(game.points);
  std::map<std::pair<int, int>, double> results;
  for (auto first = points.begin(); first != points.end(); ++first) {
    for (auto second = std::next(first); second != points.end(); ++second) {
      const double lead = first->second - second->second;
      const double decided = lead > 0 ? 1 : 0;
      results[{first->first, second->first}] =
          is_draw || std::abs(lead) < kRounding ? 0.5 : decided;
    }
  }
  return results;
}

std::vector<std::vector<int>> unconnected_groups(const SampleCounts& samples, int players,
                                                 std::span<const Anchor> anchors) {
  const Graph met = result_graph(samples, players, anchors, true);
  std::vector<std::vector<int>> groups;
  std::set<int> placed;
  for (int player = 0; player < players; ++player) {
    if (!placed.contains(player)) {
      std::set<int> group = reached_from(player, met);
      groups.emplace_back(group.begin(), group.end());
      placed.merge(group);
    }
  }
  return groups;
}

std::vector<Bound> rating_bounds(const SampleCounts& samples, int players,
                                 std::span<const Anchor> anchors) {
  const Graph took = result_graph(samples, players, anchors, false);
  const std::set<int> below = reached_from(anchors.front().player, took);
  const std::set<int> above = reached_from(anchors.front().player, reversed(took));
  std::vector<Bound> bounds(players);
  for (int player = 0; player < players; ++player) {
    if (below.contains(player)) {
      bounds[player] = above.contains(player) ? Bound::kNone : Bound::kUpper;
    } else {
      bounds[player] = above.contains(player) ? Bound::kLower : Bound::kUndetermined;
    }
  }
  return bounds;
}

std::vector<int> unbeaten_group(const SampleCounts& samples, int players,
                                std::span<const Anchor> anchors) {
  const Graph took = result_graph(samples, players, anchors, false);
  // The last player that no earlier one reaches is in a strongly connected component that no other
  // player reaches.
  int top = 0;
  std::set<int> reached;
  for (int player = 0; player < players; ++player) {
    if (!reached.contains(player)) {
      top = player;
      reached.merge(reached_from(player, took));
    }
  }
  const std::set<int> group = reached_from(top, reversed(took));
  return std::ssize(group) == players ? std::vector<int>()
                                      : std::vector(group.begin(), group.end());
}

Ratings::Ratings(const SampleCounts& samples, int players, double prior,
                 std::span<const Anchor> anchors) {
  if (prior == 0 && !unbeaten_group(samples, players, anchors).empty()) {
    prior = 1;
  }
  const SampleCounts used =
      prior > 0 ? with_virtual_games(samples, players, anchors, prior) : samples;
  std::vector<double> strengths = starting_strengths(players, anchors);
  Derivatives here = derivatives(used, strengths);
  for (int step = 0; step < kMaxNewtonSteps; ++step) {
    std::vector<double> change = here.gradient;
    for (const Anchor& anchor : anchors) {
      change[anchor.player] = 0;
    }
    solve_symmetric(with_fixed_scale(here.information, anchors), change);
    const double size = largest_shift(used, change);
    if (size < kRatingTolerance) {
      break;
    }
    // Newton's method is only safe while no game's odds change much in one step.
    for (int player = 0; player < players; ++player) {
      strengths[player] += change[player] / std::max(size, 1.0);
    }
    here = derivatives(used, strengths);
  }
  const double origin =
      anchors.empty() ? std::accumulate(strengths.begin(), strengths.end(), 0.0) / players : 0;
  for (const double strength : strengths) {
    elos_.push_back(kEloPerLogOdds * (strength - origin));
  }
  for (const Anchor& anchor : anchors) {
    elos_[anchor.player] = anchor.elo;
  }
  covariance_ = sandwich_covariance(here, anchors);
  for (double& entry : covariance_.entries()) {
    entry *= kEloPerLogOdds * kEloPerLogOdds;
  }
}

double Ratings::deviation_of_difference(int player, int rival) const {
  return std::sqrt(std::max(
      covariance_(player, player) + covariance_(rival, rival) - 2 * covariance_(rival, player),
      0.0));
}

Rating Ratings::of(int player, const std::optional<Anchor>& anchor) const {
  if (!anchor) {
    return {elos_[player], kZ95 * std::sqrt(std::max(covariance_(player, player), 0.0))};
  }
  return {elos_[player] - elos_[anchor->player] + anchor->elo,
          kZ95 * deviation_of_difference(player, anchor->player)};
}

std::vector<int> Ratings::best_first() const {
  std::vector<int> order(elos_.size());
  std::iota(order.begin(), order.end(), 0);
  // Ratings are rounded, so that equal players keep their order despite rounding errors.
  const auto key = [&](int player) { return std::pair(-std::round(elos_[player] * 1e6), player); };
  std::sort(order.begin(), order.end(), [&](int one, int other) { return key(one) < key(other); });
  return order;
}

double Ratings::superiority(int player, int rival) const {
  const double deviation = deviation_of_difference(player, rival);
  return deviation == 0
             ? 0.5
             : std::erfc((elos_[rival] - elos_[player]) / deviation / std::numbers::sqrt2) / 2;
}

}  // namespace ludolab
