#include "ludolab/rl/positions.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "ludolab/core/replay.hpp"

namespace ludolab::rl {
namespace {

template <class Item, class Items>
void extend(std::vector<Item>& items, const Items& more) {
  items.insert(items.end(), more.begin(), more.end());
}

std::span<float> add_row(std::vector<float>& rows, std::size_t size) {
  rows.resize(rows.size() + size);
  return std::span(rows).last(size);
}

SeatValues unknown_values() {
  SeatValues values;
  values.fill(std::numeric_limits<double>::quiet_NaN());
  return values;
}

bool is_unsearched(const PlyRecord& ply) {
  return !ply.score && ply.nodes == 0 && ply.microseconds == 0;
}

SeatValues logged_values(const PlyRecord& ply, Seat mover, int seats) {
  SeatValues values = unknown_values();
  if (ply.score) {
    if (seats == 2) {
      values[1 - mover] = 1 - *ply.score;
    }
    values[mover] = *ply.score;
  }
  return values;
}

std::vector<float> logged_policy(const AnyGame& game, const PlyRecord& ply, AnyMove played,
                                 std::span<const AnyMove> moves) {
  std::vector<float> policy(moves.size());
  for (std::size_t index = 0; index < moves.size() && !ply.visits.empty(); ++index) {
    const auto found = ply.visits.find(game.move_text(moves[index]));
    policy[index] = found == ply.visits.end() ? 0 : static_cast<float>(found->second);
  }
  const float sum = std::accumulate(policy.begin(), policy.end(), 0.0F);
  for (std::size_t index = 0; index < moves.size(); ++index) {
    policy[index] = sum > 0 ? policy[index] / sum : static_cast<float>(moves[index] == played);
  }
  return policy;
}

}  // namespace

void write_from_mover(const SeatValues& by_seat, Seat mover, std::span<float> row) {
  for (std::size_t later = 0; later < row.size(); ++later) {
    row[later] = static_cast<float>(by_seat[(mover + later) % row.size()]);
  }
}

void Positions::add(const Encoding& encoding, const Decision& decision) {
  const Seat mover = encoding.game().to_move(decision.state);
  encoding.observe(decision.state, mover, add_row(observations, encoding.observation_size()));
  to_move.push_back(mover);
  actions.push_back(decision.action);
  games.push_back(decision.game);
  plies.push_back(static_cast<std::int32_t>(decision.ply));
  write_from_mover(decision.values, mover, add_row(values, encoding.seats()));
  legal_counts.push_back(static_cast<std::int32_t>(decision.legal_actions.size()));
  extend(legal_actions, decision.legal_actions);
  extend(legal_policies, decision.policy);
}

void Positions::add_results(const Encoding& encoding, const SeatValues& shares) {
  for (const Seat mover : std::span(to_move).subspan(results.size() / encoding.seats())) {
    write_from_mover(shares, mover, add_row(results, encoding.seats()));
  }
}

void Positions::append(const Positions& more) {
  extend(observations, more.observations);
  extend(to_move, more.to_move);
  extend(actions, more.actions);
  extend(games, more.games);
  extend(plies, more.plies);
  extend(values, more.values);
  extend(results, more.results);
  extend(legal_counts, more.legal_counts);
  extend(legal_actions, more.legal_actions);
  extend(legal_policies, more.legal_policies);
}

void Positions::add_logged_game(const Encoding& encoding, const GameRecord& record,
                                std::int64_t game, bool has_random_moves) {
  const AnyGame& rules = encoding.game();
  const Replay replay(rules, record);
  for (auto ply = static_cast<std::size_t>(record.opening_plies); ply < replay.moves.size();
       ++ply) {
    const AnyState& state = replay.states[ply];
    const Seat mover = rules.to_move(state);
    if (mover < 0 || (has_random_moves && is_unsearched(record.plies[ply]))) {
      continue;
    }
    const std::span<const AnyMove> moves = encoding.moves(state);
    std::vector<int> legal(moves.size());
    std::ranges::transform(moves, legal.begin(),
                           [&](AnyMove move) { return encoding.action_of(mover, move); });
    add(encoding, {.state = state,
                   .game = game,
                   .ply = ply,
                   .action = encoding.action_of(mover, replay.moves[ply]),
                   .legal_actions = legal,
                   .policy = logged_policy(rules, record.plies[ply], replay.moves[ply], moves),
                   .values = logged_values(record.plies[ply], mover, encoding.seats())});
  }
  add_results(encoding, record.has_result_by_play() ? record.outcome().shares(encoding.seats())
                                                    : unknown_values());
}

}  // namespace ludolab::rl
