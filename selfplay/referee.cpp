#include "ludolab/selfplay/referee.hpp"

#include <algorithm>
#include <chrono>

#include "ludolab/core/line.hpp"
#include "ludolab/selfplay/streams.hpp"

namespace ludolab {

Referee::Referee(const AnyGame& game, std::span<const Player> players, std::uint64_t seed,
                 int max_plies)
    : game_(game),
      players_(players),
      seed_(seed),
      max_plies_(max_plies),
      moves_(game),
      dice_(game),
      agents_(players.size()) {}

std::vector<Agent*> Referee::seat_agents(const Slot& slot) {
  std::vector<Agent*> seated;
  std::vector<std::size_t> in_use(players_.size());
  for (const int player : slot.players) {
    if (in_use[player] == agents_[player].size()) {
      agents_[player].push_back(players_[player].make_agent());
    }
    seated.push_back(agents_[player][in_use[player]++].get());
    seated.back()->reset();
  }
  return seated;
}

bool Referee::is_legal(const AnyState& state, AnyMove move) {
  return std::ranges::count(moves_.legal(state), move) > 0;
}

std::optional<GameRecord> Referee::play(const Slot& slot, std::span<const AnyMove> opening,
                                        const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  GameRecord record{.slot = slot,
                    .seed = stream_seed(seed_, Stream::kGame, slot.index),
                    .opening_plies = static_cast<int>(opening.size())};
  const std::vector<Agent*> agents = seat_agents(slot);
  Random chance(stream_seed(seed_, Stream::kLuck, slot.round));
  std::vector<Random> streams;
  streams.reserve(agents.size());
  for (Seat seat = 0; seat < game_.seats(); ++seat) {
    streams.emplace_back(combine(record.seed, seat));
  }

  Line line(game_);
  Outcome outcome = Outcome::draw(kPlyCapReason);
  for (Seat mover = line.to_move(); mover != kNobody && std::ssize(record.plies) < max_plies_;
       mover = line.to_move()) {
    PlyRecord ply{.mover = mover};
    AnyMove move{};
    if (record.plies.size() < opening.size()) {
      move = opening[record.plies.size()];
    } else if (mover == kChance) {
      move = dice_.draw(line.state(), chance);
    } else {
      const auto began = Clock::now();
      const Choice<AnyMove> choice =
          agents[mover]->choose({line.state(), line.start(), line.moves(), streams[mover],
                                 players_[slot.players[mover]].limits, stop});
      const auto spent = std::chrono::round<std::chrono::microseconds>(Clock::now() - began);
      if (stop.stop_requested()) {
        return std::nullopt;
      }
      move = choice.move;
      if (!is_legal(line.state(), move)) {
        const unsigned everyone = (1U << game_.seats()) - 1;
        outcome = {static_cast<std::uint8_t>(everyone ^ (1U << mover)), kIllegalMoveReason};
        record.forfeit = mover;
        break;
      }
      ply = {{}, mover, choice.score, choice.depth, choice.nodes, spent.count()};
    }
    ply.move = game_.move_text(move);
    record.plies.push_back(std::move(ply));
    line.play(move);
  }
  if (line.to_move() == kNobody) {
    outcome = line.outcome();
  }
  record.winners = outcome.winners;
  record.reason = outcome.reason;
  record.final_position = game_.position_text(line.state());
  return record;
}

}  // namespace ludolab
