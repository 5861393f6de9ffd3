#include "ludolab/selfplay/standings.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace ludolab {

Standings::Standings(const std::vector<std::string>& names, int rotation_size, bool by_seat)
    : rotation_size_(rotation_size), by_seat_(by_seat) {
  for (const std::string& name : names) {
    rows_.push_back({.name = name});
  }
}

Standings Standings::of_players(const std::vector<std::string>& names, int rotation_size) {
  return {names, rotation_size, false};
}

Standings Standings::of_seats(int seats) {
  std::vector<std::string> names;
  names.reserve(seats);
  for (Seat seat = 0; seat < seats; ++seat) {
    names.push_back("seat " + std::to_string(seat));
  }
  return {names, 1, true};
}

void Standings::add(const GameRecord& game) {
  std::vector<int> rows = game.slot.players;
  if (by_seat_) {
    std::iota(rows.begin(), rows.end(), 0);
  }
  count_result(game, rows);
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
  seen_games_.insert(moves_hash);

  const SeatValues shares = game.outcome().shares(game.seats());
  rotation_.push_back({rows, {shares.begin(), shares.begin() + game.seats()}});
  // A sum, since a rotation that has the same games in another order is the same rotation.
  rotation_hash_ += std::accumulate(rows.begin(), rows.end(), moves_hash, combine);
  if (std::ssize(rotation_) == rotation_size_) {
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
    ++row.games;
    row.points += taken;
    if (outcome.is_draw()) {
      ++row.draws;
    } else {
      ++(taken > 0 ? row.wins : row.losses);
    }
  }
  if (game.forfeit) {
    ++rows_[rows[*game.forfeit]].forfeits;
  }
}

void Standings::close_rotation() {
  Sample sample = std::exchange(rotation_, {});
  if (seen_rotations_.insert(std::exchange(rotation_hash_, 0)).second) {
    std::ranges::sort(sample);
    samples_[sample] += 1;
  } else {
    ++repeated_rotations_;
  }
}

std::vector<Standing> Standings::rows() const {
  std::vector<Standing> rows = rows_;
  const auto players = static_cast<int>(rows.size());
  const std::vector<Rating> ratings = fit_ratings(samples_, players, players - 1);
  for (int player = 0; player < players; ++player) {
    rows[player].rating = ratings[player];
  }
  return rows;
}

}  // namespace ludolab
