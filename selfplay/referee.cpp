#include "ludolab/selfplay/referee.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/core.h>

#include "ludolab/selfplay/streams.hpp"

namespace ludolab {

Referee::Referee(const AnyGame& game, std::span<const Player> players,
                 const BatchSettings& settings)
    : game_(game),
      players_(players),
      settings_(settings),
      moves_(game),
      dice_(game),
      agents_(players) {}

void Referee::seat_agents(const GameRecord& record) {
  table_.clear();
  for (Agent* const agent : agents_.agents_for(record.slot.players)) {
    table_.push_back({agent, Random(combine(record.seed, table_.size())),
                      players_[record.slot.players[table_.size()]].limits});
    table_.back().limits.margin = settings_.margin;
    table_.back().agent->reset();
  }
}

void Referee::show_clocks(Seat mover) {
  std::vector<Clock>& shown = table_[mover].limits.clocks;
  shown.erase(shown.begin() + 1, shown.end());
  for (std::size_t later = 1; later < table_.size(); ++later) {
    const std::vector<Clock>& theirs = table_[(mover + later) % table_.size()].limits.clocks;
    // No protocol can say that only one side has a clock.
    shown.push_back(theirs.empty() ? shown.front() : theirs.front());
  }
}

void Referee::play_opening(const Opening& opening, Line& line, GameRecord& record) {
  for (const AnyMove move : opening.moves) {
    const Seat mover = line.to_move();
    if (mover != kChance && !table_[mover].limits.clocks.empty()) {
      table_[mover].limits.clocks.front().count_move();
    }
    record.plies.push_back({game_.move_text(move), mover});
    line.play(move);
  }
}

AnyMove Referee::ask(const Line& line, PlyRecord& ply, const std::stop_token& stop) {
  auto& [agent, random, limits, known_plies] = table_[ply.mover];
  if (settings_.explore > 0 && random.fraction() < settings_.explore) {
    if (!limits.clocks.empty()) {
      limits.clocks.front().punch({});
    }
    return dice_.draw(line.state(), random);
  }
  if (!limits.clocks.empty()) {
    show_clocks(ply.mover);
  }
  Turn<AnyGame> turn{line.state(), line.start(), line.moves(), random, limits, stop};
  turn.known_plies = std::exchange(known_plies, line.moves().size());
  agent->prepare(turn);
  const auto began = std::chrono::steady_clock::now();
  const Choice<AnyMove> choice = agent->choose(turn);
  const Seconds spent = std::chrono::steady_clock::now() - began;
  if (!limits.clocks.empty()) {
    Clock& clock = limits.clocks.front();
    if (spent > clock.left() + limits.margin) {
      throw Forfeit(kOutOfTimeReason, fmt::format("it took {:.3f} s, with {:.3f} s on its clock",
                                                  spent.count(), clock.left().count()));
    }
    clock.punch(spent);
  }
  if (std::ranges::count(moves_.legal(line.state()), choice.move) == 0) {
    throw Forfeit(kIllegalMoveReason, "its move is not among the legal ones");
  }
  ply.score = choice.score;
  ply.depth = choice.depth;
  ply.nodes = choice.nodes;
  ply.microseconds = std::chrono::round<std::chrono::microseconds>(spent).count();
  if (players_.size() == 1) {
    for (const auto& [move, visits] : choice.visits) {
      ply.visits.emplace(game_.move_text(move), visits);
    }
  }
  return choice.move;
}

Outcome Referee::rule_on(const Forfeit& fault, Seat culprit, GameRecord& record) {
  if (fault.reason() != kResignationReason) {
    record.forfeit = culprit;
    record.fault = fault.what() + table_[culprit].agent->abandon();
  }
  // A player must not gain at its other seats, unless it has them all.
  const std::vector<int>& players = record.slot.players;
  Outcome outcome = Outcome::loss(culprit, record.seats(), fault.reason());
  for (Seat seat = 0; seat < record.seats() && players_.size() > 1; ++seat) {
    if (players[seat] == players[culprit]) {
      outcome.winners &= ~(1U << seat);
    }
  }
  return outcome;
}

std::optional<GameRecord> Referee::play(const Slot& slot, const Opening& opening,
                                        const std::stop_token& stop) {
  GameRecord record{.slot = slot,
                    .seed = stream_seed(settings_.seed, Stream::kGame, slot.index),
                    .start_position = opening.position,
                    .opening_plies = static_cast<int>(opening.moves.size())};
  constexpr std::size_t kUsualPlies = 64;
  record.plies.reserve(kUsualPlies);
  seat_agents(record);
  Line line = line_at(game_, opening.position);
  play_opening(opening, line, record);

  Random chance(stream_seed(settings_.seed, Stream::kLuck, luck_index(game_, slot)));
  Adjudicator adjudicator(settings_.adjudication, game_.seats());
  std::optional<Outcome> ruling;
  for (Seat mover = line.to_move(); mover != kNobody && !ruling; mover = line.to_move()) {
    try {
      PlyRecord ply{.mover = mover};
      line.play(mover == kChance ? dice_.draw(line.state(), chance) : ask(line, ply, stop));
      ply.move = game_.move_text(line.moves().back());
      if (mover != kChance) {
        adjudicator.hear(mover, ply.score);
      }
      record.plies.push_back(std::move(ply));
      const auto plies = static_cast<int>(record.plies.size());
      ruling =
          plies < settings_.max_plies ? adjudicator.verdict(plies) : Outcome::draw(kPlyCapReason);
    } catch (const Forfeit& fault) {
      ruling = rule_on(fault, mover, record);
    }
    if (stop.stop_requested()) {
      return std::nullopt;
    }
  }
  const Outcome outcome = line.to_move() == kNobody ? line.outcome() : *ruling;
  record.winners = outcome.winners;
  record.reason = outcome.reason;
  record.final_position = game_.position_text(line.state());
  return record;
}

}  // namespace ludolab
