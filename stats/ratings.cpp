#include "ludolab/stats/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <numeric>
#include <set>

#include "ludolab/util/eigen.hpp"

namespace ludolab {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kEloPerLogOdds = 400 / std::numbers::ln10;
constexpr double kDeviationsIn95Percent = 1.959964;
constexpr int kMostNewtonSteps = 1000;
constexpr double kSmallestStep = 1e-9;

/// By player: the rivals that it took points from, or with `either_way` also gave points to.
using Graph = std::vector<std::set<int>>;

Graph points_taken(const SampleCounts& samples, int players, bool either_way) {
  Graph graph(players);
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

SampleCounts with_virtual_games(SampleCounts samples, int players, double games) {
  const Graph met = points_taken(samples, players, true);
  // A run that was cut short may not have joined its players up yet.
  const bool connected = unconnected_groups(samples, players).size() == 1;
  // Virtual games weigh as much as real ones do, so that repeats don't push a bound outwards.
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
  VectorXd slope;                  ///< of the log-likelihood
  MatrixXd information;            ///< its curvature, negated
  MatrixXd scatter;                ///< of the samples' own slopes
  std::vector<Frequency> samples;  ///< that each player is in
};

/// Adds a game's curvature to `information`, and its points less the expected ones to `surprise`.
void add_game(const RatedGame& game, double count, const VectorXd& strengths, MatrixXd& information,
              std::map<int, double>& surprise) {
  double total = 0;
  for (const int player : game.players) {
    total += std::exp(strengths[player] - strengths[game.players.front()]);
  }
  const auto expected = [&](int player) {
    return std::exp(strengths[player] - strengths[game.players.front()]) / total;
  };
  for (std::size_t seat = 0; seat < game.players.size(); ++seat) {
    const int player = game.players[seat];
    surprise[player] += game.points[seat] - expected(player);
    information(player, player) += count * expected(player);
    for (const int rival : game.players) {
      information(player, rival) -= count * expected(player) * expected(rival);
    }
  }
}

Derivatives derivatives(const SampleCounts& samples, const VectorXd& strengths) {
  const Eigen::Index players = strengths.size();
  Derivatives sums{VectorXd::Zero(players), MatrixXd::Zero(players, players),
                   MatrixXd::Zero(players, players), std::vector<Frequency>(players)};
  for (const auto& [sample, seen] : samples) {
    std::map<int, double> surprise;
    for (const RatedGame& game : sample) {
      add_game(game, seen.count, strengths, sums.information, surprise);
    }
    for (const auto& [player, own] : surprise) {
      sums.slope[player] += seen.count * own;
      sums.samples[player] += seen;
      for (const auto& [rival, theirs] : surprise) {
        sums.scatter(player, rival) += seen.squares * own * theirs;
      }
    }
  }
  return sums;
}

/// Only differences of strength matter, so the information is singular. This adds their mean.
Eigen::LDLT<MatrixXd> with_fixed_mean(const MatrixXd& information) {
  return (information.array() + information.diagonal().minCoeff() + kSmallestStep).matrix().ldlt();
}

/// The model's own scatter for one more sample of each pairing. It makes up for fitting to the same
/// samples, and keeps the errors above zero when all of them happen to be alike.
MatrixXd one_more_sample(const Derivatives& sums) {
  VectorXd shares(sums.slope.size());
  std::ranges::transform(sums.samples, shares.begin(), [](const Frequency& seen) {
    return seen.design_effect() * seen.design_effect() / std::max(seen.count, 1.0);
  });
  MatrixXd scatter = sums.information;
  for (Eigen::Index player = 0; player < scatter.rows(); ++player) {
    scatter.row(player).array() *= shares.array().max(shares[player]).transpose();
  }
  scatter.diagonal() -= scatter.rowwise().sum();
  return scatter;
}

/// The most that a change of strengths moves two players of one game apart.
double largest_shift(const SampleCounts& samples, const VectorXd& change) {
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

std::vector<std::vector<int>> unconnected_groups(const SampleCounts& samples, int players) {
  const Graph met = points_taken(samples, players, true);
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

std::vector<int> unbeaten_group(const SampleCounts& samples, int players) {
  const Graph took = points_taken(samples, players, false);
  Graph gave(players);
  // The last player that no earlier one reaches is in a group that nobody else reaches.
  int top = 0;
  std::set<int> reached;
  for (int player = 0; player < players; ++player) {
    for (const int rival : took[player]) {
      gave[rival].insert(player);
    }
    if (!reached.contains(player)) {
      top = player;
      reached.merge(reached_from(player, took));
    }
  }
  const std::set<int> group = reached_from(top, gave);
  return std::ssize(group) == players ? std::vector<int>()
                                      : std::vector(group.begin(), group.end());
}

Ratings::Ratings(const SampleCounts& samples, int players, double prior) {
  if (prior == 0 && !unbeaten_group(samples, players).empty()) {
    prior = 1;
  }
  const SampleCounts used = prior > 0 ? with_virtual_games(samples, players, prior) : samples;
  VectorXd strengths = VectorXd::Zero(players);
  Derivatives here = derivatives(used, strengths);
  for (int step = 0; step < kMostNewtonSteps; ++step) {
    const VectorXd change = with_fixed_mean(here.information).solve(here.slope);
    const double size = largest_shift(used, change);
    if (size < kSmallestStep) {
      break;
    }
    // Newton's method is only safe while no game's odds change much in one step.
    strengths += change / std::max(size, 1.0);
    here = derivatives(used, strengths);
  }
  const Eigen::LDLT<MatrixXd> information = with_fixed_mean(here.information);
  const MatrixXd half = information.solve(here.scatter + one_more_sample(here)).transpose();
  const MatrixXd covariance = kEloPerLogOdds * kEloPerLogOdds * information.solve(half);
  for (int player = 0; player < players; ++player) {
    elos_.push_back(kEloPerLogOdds * (strengths[player] - strengths.mean()));
    covariance_.emplace_back(covariance.col(player).begin(), covariance.col(player).end());
  }
}

double Ratings::deviation_of_difference(int player, int rival) const {
  return std::sqrt(std::max(
      covariance_[player][player] + covariance_[rival][rival] - 2 * covariance_[player][rival],
      0.0));
}

Rating Ratings::of(int player, const std::optional<Anchor>& anchor) const {
  if (!anchor) {
    return {elos_[player],
            kDeviationsIn95Percent * std::sqrt(std::max(covariance_[player][player], 0.0))};
  }
  return {elos_[player] - elos_[anchor->player] + anchor->elo,
          kDeviationsIn95Percent * deviation_of_difference(player, anchor->player)};
}

std::vector<int> Ratings::best_first() const {
  std::vector<int> order(elos_.size());
  std::iota(order.begin(), order.end(), 0);
  // Rounded, so that equals keep their order.
  std::ranges::stable_sort(order, std::greater(),
                           [&](int player) { return std::round(elos_[player] * 1e6); });
  return order;
}

double Ratings::superiority(int player, int rival) const {
  const double deviation = deviation_of_difference(player, rival);
  return deviation == 0
             ? 0.5
             : std::erfc((elos_[rival] - elos_[player]) / deviation / std::numbers::sqrt2) / 2;
}

}  // namespace ludolab
