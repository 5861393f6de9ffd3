#include "ludolab/selfplay/referee.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/core.h>

#include "ludolab/search/centipawns.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

Random agent_stream(const GameRecord& record, Seat seat) {
  return Random(combine(record.seed, seat));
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
      agents_(players),
      texts_(game),
      empty_line_(game),
      line_(game) {}

void Referee::seat_agents(const GameRecord& record, const std::stop_token& stop) {
  seated_.clear();
  streams_.clear();
  timer_ = {};
  for (Seat seat = 0; seat < record.seats(); ++seat) {
    streams_.push_back(agent_stream(record, seat));
  }
  for (Agent* const agent : agents_.agents_for(record.slot.players)) {
    const std::size_t seat = seated_.size();
    seated_.push_back({agent,
                       {line_.state(),
                        line_.start(),
                        {},
                        streams_[seat],
                        players_[record.slot.players[seat]].limits,
                        stop}});
    seated_.back().turn.limits.margin = settings_.margin;
    agent->reset();
  }
}

void Referee::update_visible_clocks(Seat mover) {
  std::vector<Clock>& shown = seated_[mover].turn.limits.clocks;
  shown.erase(shown.begin() + 1, shown.end());
  for (std::size_t later = 1; later < seated_.size(); ++later) {
    const std::vector<Clock>& theirs = seated_[(mover + later) % seated_.size()].turn.limits.clocks;
    // No protocol can express that only one side has a clock, so the mover's stands in for a
    // missing one.
    shown.push_back(theirs.empty() ? shown.front() : theirs.front());
  }
}

void Referee::play_opening(const Opening& opening, GameRecord& record) {
  for (const AnyMove move : opening.moves) {
    const Seat mover = line_.to_move();
    if (mover != kChance && !seated_[mover].turn.limits.clocks.empty()) {
      seated_[mover].turn.limits.clocks.front().count_move();
    }
    record.plies.push_back({texts_.text_of(move), mover});
    line_.play(move);
  }
}

AnyMove Referee::request_move(PlyRecord& ply) {
  auto& [agent, turn] = seated_[ply.mover];
  Limits& limits = turn.limits;
  if (const auto move = exploring_move(settings_.explore, random_play_, turn.state, turn.random)) {
    if (!limits.clocks.empty()) {
      limits.clocks.front().end_move({});
    }
    return *move;
  }
  if (!limits.clocks.empty()) {
    update_visible_clocks(ply.mover);
  }
  turn.known_plies = std::exchange(turn.history, line_.moves()).size();
  agent->prepare(turn);
  const auto began = timer_.start(ply.mover);
  const Choice<AnyMove> choice = agent->choose(turn);
  const auto spent = timer_.stop(ply.mover) - began -
                     std::chrono::duration_cast<std::chrono::nanoseconds>(agent->uncharged_time());
  if (!limits.clocks.empty()) {
    Clock& clock = limits.clocks.front();
    if (spent > clock.left() + limits.margin) {
      throw Forfeit(kOutOfTimeReason, fmt::format("it took {:.3f} s, with {:.3f} s on its clock",
                                                  Seconds(spent).count(), clock.left().count()));
    }
    clock.end_move(spent);
  }
  if (std::ranges::count(moves_.legal(line_.state()), choice.move) == 0) {
    throw Forfeit(kIllegalMoveReason, "its move is not among the legal ones");
  }
  record_search(game_, choice, ply);
  ply.microseconds = std::chrono::round<std::chrono::microseconds>(spent).count();
  if (players_.size() == 1) {
    for (const auto& [move, visits] : choice.visits) {
      ply.visits.emplace(texts_.text_of(move), visits);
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
  if (opening.position.empty()) {
    line_ = empty_line_;
  } else {
    line_ = line_at(game_, opening.position);
  }
  seat_agents(record, stop);
  play_opening(opening, record);

  Random chance(stream_seed(settings_.seed, Stream::kChanceEvents, chance_index(game_, slot)));
  Adjudicator adjudicator(settings_.adjudication, game_.seats());
  std::optional<Outcome> ruling;
  for (Seat mover = line_.to_move(); mover != kNobody && !ruling; mover = line_.to_move()) {
    PlyRecord& ply = record.plies.emplace_back();
    ply.mover = mover;
    try {
      const AnyMove move =
          mover == kChance ? random_play_.draw(line_.state(), chance) : request_move(ply);
      line_.play(move);
      ply.move = texts_.text_of(move);
      if (mover != kChance) {
        adjudicator.record_score(mover, ply.score);
      }
      const auto plies = static_cast<int>(record.plies.size());
      ruling =
          plies < settings_.max_plies ? adjudicator.verdict(plies) : Outcome::draw(kPlyCapReason);
    } catch (const Forfeit& fault) {
      record.plies.pop_back();
      ruling = forfeit_outcome(fault, mover, record);
    }
    if (stop.stop_requested()) {
      return std::nullopt;
    }
  }
  const Outcome outcome = line_.to_move() == kNobody ? line_.outcome() : *ruling;
  record.winners = outcome.winners;
  record.reason = outcome.reason;
  record.final_position = game_.position_text(line_.state());
  return record;
}

}  // namespace ludolab
