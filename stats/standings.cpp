#include "ludolab/stats/standings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace ludolab {
namespace {

constexpr std::size_t kGamesRemembered = 1 << 18;

void count(Tally& tally, double points) {
  if (points == 0.5) {
    ++tally.draws;
  } else {
    ++(points > 0.5 ? tally.wins : tally.losses);
  }
}

double points_of(int row, const Sample& sample) {
  double points = 0;
  for (const RatedGame& game : sample) {
    for (std::size_t seat = 0; seat < game.players.size(); ++seat) {
      points += game.players[seat] == row ? game.points[seat] : 0;
    }
  }
  return points;
}

}  // namespace

std::int64_t Standing::forfeits() const {
  std::int64_t total = 0;
  for (const auto& [reason, times] : faults) {
    total += times;
  }
  return total;
}

Standings::Standings(const std::vector<std::string>& names, bool pools_runs)
    : pools_runs_(pools_runs), seen_games_(kGamesRemembered) {
  for (const std::string& name : names) {
    rows_.push_back({.name = name, .against = std::vector<Tally>(names.size())});
  }
}

void Standings::add(const GameRecord& game, const PlySummary& plies, const std::vector<int>& rows,
                    int rotation_size) {
  for (Seat seat = 0; seat < game.seats(); ++seat) {
    Standing& row = rows_[rows[seat]];
    row.moves += plies.efforts[seat].moves;
    row.nodes += plies.efforts[seat].nodes;
    row.seconds += plies.efforts[seat].microseconds / 1e6;
  }
  if (game.slot.rotation != rotation_.number) {
    close_rotation();
  }
  ++games_;
  ++endings_[game.reason];
  distinct_games_ += seen_games_.insert(plies.moves_hash) ? 1 : 0;
  if (game.reason == kUnfinishedReason) {
    return;
  }
  const SeatValues shares = game.outcome().shares(game.seats());
  const RatedGame rated{rows, {shares.begin(), shares.begin() + game.seats()}};
  count_result(game, rated);
  add_to_rotation(game, plies, rated);
  if (std::ssize(rotation_.games) == rotation_size) {
    close_rotation();
  }
}

void Standings::count_result(const GameRecord& game, const RatedGame& rated) {
  std::map<int, double> points;
  for (Seat seat = 0; seat < game.seats(); ++seat) {
    points[rated.players[seat]] += rated.points[seat];
  }
  for (const auto& [row, taken] : points) {
    rows_[row].points += taken;
    count(rows_[row], game.outcome().is_draw() ? 0.5 : std::ceil(taken));
  }
  for (const auto& [pair, result] : head_to_head(rated)) {
    count(rows_[pair.first].against[pair.second], result);
    count(rows_[pair.second].against[pair.first], 1 - result);
  }
  if (game.forfeit) {
    ++rows_[rated.players[*game.forfeit]].faults[game.reason];
  }
}

void Standings::add_to_rotation(const GameRecord& game, const PlySummary& plies,
                                const RatedGame& rated) {
  const auto with_players = [&](std::uint64_t hash) {
    return std::accumulate(rated.players.begin(), rated.players.end(), hash, combine);
  };
  rotation_.number = game.slot.rotation;
  rotation_.games.push_back(rated);
  // The hashes are summed, so that the order of a rotation's games doesn't matter.
  SampleCounter::Identity& identity = rotation_.identity;
  const std::uint64_t played = with_players(combine(plies.moves_hash, game.winners));
  identity.games += played;
  if (const auto opening = plies.opening_hash) {
    identity.opening = identity.opening.value_or(0) + with_players(*opening);
  }
  if (pools_runs_ && game.seed != 0) {
    identity.replay = identity.replay.value_or(0) + combine(played, game.seed);
  }
}

void Standings::close_rotation() {
  OpenRotation rotation = std::exchange(rotation_, {});
  if (rotation.games.empty()) {
    return;
  }
  std::ranges::sort(rotation.games);
  const bool is_evidence = samples_.add(rotation.games, rotation.identity);
  if (rotation.games.size() == 2) {
    all_pairs_[std::lround(2 * points_of(0, rotation.games))] += 1;
  }
  if (is_evidence) {
    // One opening that always repeats caps the effective size, however many others are random.
    const double effective_size = samples_.total().count / design_effect();
    if (effective_size > largest_effective_size_ + 0.5) {
      largest_effective_size_ = effective_size;
      games_at_last_evidence_ = games_;
    }
    std::ranges::transform(all_pairs_, pair_counts_.begin(),
                           [&](double pairs) { return std::round(pairs / design_effect()); });
  }
}

SampleCounts Standings::samples() const {
  SampleCounts all = samples_.counts();
  if (!rotation_.games.empty()) {
    all[rotation_.games] += {1};
  }
  return all;
}

}  // namespace ludolab
