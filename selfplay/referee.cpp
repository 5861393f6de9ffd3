#include "ludolab/selfplay/referee.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/core.h>

#include "ludolab/search/centipawns.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

Random agent_stream(const GameRecord& record, Seat seat) {
  return Random(combine(record.seed, seat));
}

std::optional<AnyMove> exploring_move(double explore, RandomPlay<AnyGame>& random_play,
                                      const AnyState& state, Random& random) {
  if (explore > 0 && random.fraction() < explore) {
    return random_play.draw(state, random);
  }
  return std::nullopt;
}

void record_search(const AnyGame& game, const Choice<AnyMove>& choice, PlyRecord& ply) {
  ply.score = choice.score;
  ply.depth = choice.depth;
  ply.nodes = choice.nodes;
  ply.own_score = choice.own_score;
  if (choice.lines.empty()) {
    return;
  }
  const Variation<AnyMove>& best = choice.lines.front();
  if (best.moves.size() > 1 && best.moves.front() == choice.move) {
    ply.pv = join(move_texts(game, best.moves), " ");
  }
  if (const auto mate = engines::moves_to_mate(best, game.seats()); mate && ply.own_score.empty()) {
    ply.own_score = fmt::format("mate {}", *mate);
  }
}

Referee::Referee(const AnyGame& game, std::span<const Player> players,
                 const BatchSettings& settings)
    : game_(game),
      players_(players),
      settings_(settings),
      moves_(game),
      random_play_(game),
      agents_(players) {}

void Referee::seat_agents(const GameRecord& record) {
  seated_.clear();
  for (Agent* const agent : agents_.agents_for(record.slot.players)) {
    seated_.push_back({agent, agent_stream(record, static_cast<Seat>(seated_.size())),
                       players_[record.slot.players[seated_.size()]].limits});
    seated_.back().limits.margin = settings_.margin;
    seated_.back().agent->reset();
  }
}

void Referee::update_visible_clocks(Seat mover) {
  std::vector<Clock>& shown = seated_[mover].limits.clocks;
  shown.erase(shown.begin() + 1, shown.end());
  for (std::size_t later = 1; later < seated_.size(); ++later) {
    const std::vector<Clock>& theirs = seated_[(mover + later) % seated_.size()].limits.clocks;
    // No protocol can express that only one side has a clock, so the mover's stands in for a
    // missing one.
    shown.push_back(theirs.empty() ? shown.front() : theirs.front());
  }
}

void Referee::play_opening(const Opening& opening, Line& line, GameRecord& record) {
  for (const AnyMove move : opening.moves) {
    const Seat mover = line.to_move();
    if (mover != kChance && !seated_[mover].limits.clocks.empty()) {
      seated_[mover].limits.clocks.front().count_move();
    }
    record.plies.push_back({game_.move_text(move), mover});
    line.play(move);
  }
}

AnyMove Referee::request_move(const Line& line, PlyRecord& ply, const std::stop_token& stop) {
  auto& [agent, random, limits, known_plies] = seated_[ply.mover];
  if (const auto move = exploring_move(settings_.explore, random_play_, line.state(), random)) {
    if (!limits.clocks.empty()) {
      limits.clocks.front().end_move({});
    }
    return *move;
  }
  if (!limits.clocks.empty()) {
    update_visible_clocks(ply.mover);
  }
  Turn<AnyGame> turn{line.state(), line.start(), line.moves(), random, limits, stop};
  turn.known_plies = std::exchange(known_plies, line.moves().size());
  agent->prepare(turn);
  const auto began = std::chrono::steady_clock::now();
  const Choice<AnyMove> choice = agent->choose(turn);
  const Seconds spent = std::chrono::steady_clock::now() - began - agent->uncharged_time();
  if (!limits.clocks.empty()) {
    Clock& clock = limits.clocks.front();
    if (spent > clock.left() + limits.margin) {
      throw Forfeit(kOutOfTimeReason, fmt::format("it took {:.3f} s, with {:.3f} s on its clock",
                                                  spent.count(), clock.left().count()));
    }
    clock.end_move(spent);
  }
  if (std::ranges::count(moves_.legal(line.state()), choice.move) == 0) {
    throw Forfeit(kIllegalMoveReason, "its move is not among the legal ones");
  }
  record_search(game_, choice, ply);
  ply.microseconds = std::chrono::round<std::chrono::microseconds>(spent).count();
  if (players_.size() == 1) {
    for (const auto& [move, visits] : choice.visits) {
      ply.visits.emplace(game_.move_text(move), visits);
    }
  }
  return choice.move;
}

Outcome Referee::forfeit_outcome(const Forfeit& fault, Seat offender, GameRecord& record) {
  if (fault.is_a_fault()) {
    record.forfeit = offender;
    record.fault = fault.what() + seated_[offender].agent->abandon();
  }
  // The offender's player loses at all of its seats, except in self-play, where it has every seat.
  const std::vector<int>& players = record.slot.players;
  Outcome outcome = fault.outcome(offender, record.seats());
  for (Seat seat = 0; seat < record.seats() && players_.size() > 1; ++seat) {
    if (players[seat] == players[offender]) {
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

  Random chance(stream_seed(settings_.seed, Stream::kChanceEvents, chance_index(game_, slot)));
  Adjudicator adjudicator(settings_.adjudication, game_.seats());
  std::optional<Outcome> ruling;
  for (Seat mover = line.to_move(); mover != kNobody && !ruling; mover = line.to_move()) {
    try {
      PlyRecord ply{.mover = mover};
      line.play(mover == kChance ? random_play_.draw(line.state(), chance)
                                 : request_move(line, ply, stop));
      ply.move = game_.move_text(line.moves().back());
      if (mover != kChance) {
        adjudicator.record_score(mover, ply.score);
      }
      record.plies.push_back(std::move(ply));
      const auto plies = static_cast<int>(record.plies.size());
      ruling =
          plies < settings_.max_plies ? adjudicator.verdict(plies) : Outcome::draw(kPlyCapReason);
    } catch (const Forfeit& fault) {
      ruling = forfeit_outcome(fault, mover, record);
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
