#include "ludolab/selfplay/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ludolab/eval/eigen.hpp"

namespace ludolab {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kEloPerLogOdds = 400 / std::numbers::ln10;
constexpr double kDeviationsIn95Percent = 1.959964;
constexpr int kMaxSteps = 200;
constexpr double kSmallestStep = 1e-10;

/// Whether each player took points, directly or through others, from each other one.
bool has_finite_fit(const SampleCounts& samples, int players) {
  MatrixXd took = MatrixXd::Identity(players, players);
  for (const auto& [sample, count] : samples) {
    for (const RatedGame& game : sample) {
      for (std::size_t seat = 0; seat < game.players.size(); ++seat) {
        for (const int rival : game.players) {
          took(game.players[seat], rival) += count * game.points[seat];
        }
      }
    }
  }
  for (int via = 0; via < players; ++via) {
    took = (took + took.col(via) * took.row(via)).cwiseSign().eval();
  }
  return took.minCoeff() > 0;
}

SampleCounts with_virtual_games(SampleCounts samples, int players) {
  for (int winner = 0; winner < players; ++winner) {
    for (int loser = 0; loser < players; ++loser) {
      if (winner != loser) {
        samples[{{{winner, loser}, {1, 0}}}] += 0.5;
      }
    }
  }
  return samples;
}

struct Derivatives {
  VectorXd slope;        ///< of the log-likelihood
  MatrixXd information;  ///< its curvature, negated
  MatrixXd scatter;      ///< of the samples' own slopes
  double samples = 0;
};

Derivatives derivatives(const SampleCounts& samples, const VectorXd& strengths) {
  const Eigen::Index players = strengths.size();
  Derivatives sums{VectorXd::Zero(players), MatrixXd::Zero(players, players),
                   MatrixXd::Zero(players, players)};
  for (const auto& [sample, count] : samples) {
    VectorXd surprise = VectorXd::Zero(players);
    for (const RatedGame& game : sample) {
      VectorXd expected = VectorXd::Zero(players);
      for (std::size_t seat = 0; seat < game.players.size(); ++seat) {
        expected[game.players[seat]] += std::exp(strengths[game.players[seat]]);
        surprise[game.players[seat]] += game.points[seat];
      }
      expected /= expected.sum();
      surprise -= expected;
      sums.information.diagonal() += count * expected;
      sums.information -= count * expected * expected.transpose();
    }
    sums.slope += count * surprise;
    sums.scatter += count * surprise * surprise.transpose();
    sums.samples += count;
  }
  return sums;
}

/// The inverse among the other players, with zeros for the anchor, whose rating is fixed.
MatrixXd anchored_inverse(MatrixXd information, int anchor) {
  information.row(anchor).setZero();
  information.col(anchor).setZero();
  information(anchor, anchor) = 1;
  MatrixXd inverse =
      information.ldlt().solve(MatrixXd::Identity(information.rows(), information.rows()));
  inverse(anchor, anchor) = 0;
  return inverse;
}

}  // namespace

std::vector<Rating> fit_ratings(const SampleCounts& samples, int players, int anchor) {
  const SampleCounts used =
      has_finite_fit(samples, players) ? samples : with_virtual_games(samples, players);
  VectorXd strengths = VectorXd::Zero(players);
  Derivatives here = derivatives(used, strengths);
  for (int step = 0; step < kMaxSteps; ++step) {
    const VectorXd change = anchored_inverse(here.information, anchor) * here.slope;
    const double size = change.cwiseAbs().maxCoeff();
    if (size < kSmallestStep) {
      break;
    }
    // Newton's method is only safe in short steps.
    strengths += change / std::max(size, 1.0);
    here = derivatives(used, strengths);
  }
  // One more sample, as scattered as the model expects, makes up for fitting to these ones. It
  // also keeps the error above zero when all samples happen to be alike.
  const MatrixXd inverse = anchored_inverse(here.information, anchor);
  const MatrixXd covariance = inverse * here.scatter * inverse + inverse / here.samples;
  std::vector<Rating> ratings;
  ratings.reserve(players);
  for (int player = 0; player < players; ++player) {
    ratings.push_back(
        {kEloPerLogOdds * strengths[player],
         kEloPerLogOdds * kDeviationsIn95Percent * std::sqrt(covariance(player, player))});
  }
  return ratings;
}

}  // namespace ludolab
