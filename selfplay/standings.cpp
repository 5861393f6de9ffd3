#include "ludolab/selfplay/standings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace ludolab {
namespace {

constexpr std::size_t kGamesRemembered = 1 << 18;

void count(Tally& tally, double lead) {
  constexpr double kRounding = 1e-9;
  if (std::abs(lead) < kRounding) {
    ++tally.draws;
  } else {
    ++(lead > 0 ? tally.wins : tally.losses);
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

Standings::Standings(const std::vector<std::string>& names)
    : seen_games_(kGamesRemembered), seen_rotations_(kGamesRemembered) {
  for (const std::string& name : names) {
    rows_.push_back({.name = name, .against = std::vector<Tally>(names.size())});
  }
}

void Standings::add(const GameRecord& game, const std::vector<int>& rows, int rotation_size) {
  for (const PlyRecord& ply : std::span(game.plies).subspan(game.opening_plies)) {
    if (ply.mover != kChance) {
      Standing& row = rows_[rows[ply.mover]];
      ++row.moves;
      row.nodes += static_cast<double>(ply.nodes);
      row.seconds += static_cast<double>(ply.microseconds) / 1e6;
    }
  }
  ++games_;
  ++endings_[game.reason];
  const std::uint64_t moves_hash = game.moves_hash();
  distinct_games_ += seen_games_.insert(moves_hash) ? 1 : 0;

  if (game.reason == kUnfinishedReason) {
    return;
  }
  count_result(game, rows);
  if (game.slot.index % rotation_size == 0) {
    rotation_.clear();
    rotation_hash_ = 0;
  }
  const SeatValues shares = game.outcome().shares(game.seats());
  rotation_.push_back({rows, {shares.begin(), shares.begin() + game.seats()}});
  // A sum, since a rotation that has the same games in another order is the same rotation.
  rotation_hash_ += std::accumulate(rows.begin(), rows.end(), moves_hash, combine);
  if (std::ssize(rotation_) == rotation_size) {
    close_rotation();
  }
}

void Standings::count_result(const GameRecord& game, const std::vector<int>& rows) {
  const Outcome outcome = game.outcome();
  std::map<int, double> points;
  for (Seat seat = 0; seat < game.seats(); ++seat) {
    points[rows[seat]] += outcome.share(seat, game.seats());
  }
  for (const auto& [index, taken] : points) {
    Standing& row = rows_[index];
    row.points += taken;
    const double lead = taken > 0 ? 1 : -1;
    count(row, outcome.is_draw() ? 0 : lead);
    for (const auto& [rival, theirs] : points) {
      if (rival != index) {
        count(row.against[rival], outcome.is_draw() ? 0 : taken - theirs);
      }
    }
  }
  if (game.forfeit) {
    ++rows_[rows[*game.forfeit]].faults[game.reason];
  }
}

void Standings::close_rotation() {
  if (!seen_rotations_.insert(rotation_hash_)) {
    ++repeated_rotations_;
    return;
  }
  std::ranges::sort(rotation_);
  samples_[rotation_] += 1;
  if (rotation_.size() == 2) {
    pair_counts_[std::lround(2 * points_of(0, rotation_))] += 1;
  }
}

}  // namespace ludolab
