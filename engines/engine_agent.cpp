#include "ludolab/engines/engine_agent.hpp"

#include <algorithm>
#include <utility>

#include "ludolab/engines/limit_support.hpp"

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

/// The deadline for an agent without the option `timeout`.
constexpr Seconds kTimeForAnUntimedMove = 60s;

/// Only a resumed run can have less than a second for an engine that counts whole ones.
std::optional<Seconds> move_time(const Limits& limits, const Capabilities& capabilities) {
  return limits.time && !capabilities.limits.fractions_of_seconds &&
                 !time_to_stop(limits, capabilities.limits)
             ? std::max<Seconds>(*limits.time, 1s)
             : limits.time;
}

/// Returns the overrun that is ignored on each move, since no engine stops exactly on time.
Seconds grace_for(Seconds time, Seconds margin) { return margin / 20 + time / 50; }

/// Returns the time after which a move is late, or nothing for an untimed move. The `overrun` of
/// earlier moves is taken from the margin.
std::optional<Seconds> time_allowed(const Limits& limits, const Capabilities& capabilities,
                                    Seconds overrun) {
  std::optional<Seconds> time = move_time(limits, capabilities);
  if (time) {
    *time -= overrun;
  }
  if (!limits.clocks.empty()) {
    time = std::min(time.value_or(Seconds::max()), limits.clocks.front().left());
  }
  return time ? std::optional(*time + limits.margin) : std::nullopt;
}

bool is_decided(double score) { return score == 0 || score == 1; }

}  // namespace

void EngineAgent::reset() {
  in_game_ = false;
  forgotten_plies_ = 0;
  overrun_ = {};
}

void EngineAgent::prepare(const Turn<AnyGame>& turn) {
  if (!in_game_) {
    excerpt_ = {turn.start};
  }
  is_second_attempt_ = false;
  send_position(turn);
}

Choice<AnyMove> EngineAgent::choose(const Turn<AnyGame>& turn) {
  const auto began = std::chrono::steady_clock::now();
  uncharged_time_ = {};
  std::optional<Choice<AnyMove>> found;
  while (!found) {
    try {
      found = search(turn);
    } catch (const Forfeit& fault) {
      recover_from(fault, turn);
      send_position(turn);
      uncharged_time_ = std::chrono::steady_clock::now() - began;
    }
  }
  Choice<AnyMove> choice = *std::move(found);
  if (turn.lines > 0 && choice.score &&
      (choice.lines.empty() || choice.lines.front().moves.empty())) {
    choice.lines = {{*choice.score,
                     {choice.move},
                     choice.lines.empty() ? std::nullopt : choice.lines.front().plies_to_end}};
  }
  // Of an engine's scores, only a mate or a solved position is read as 0 or 1.
  choice.proven = choice.proven || (choice.score && is_decided(*choice.score));
  for (Variation<AnyMove>& line : choice.lines) {
    line.proven = is_decided(line.score) || (choice.proven && line.score == choice.score);
  }
  return choice;
}

Turn<AnyGame> EngineAgent::excerpt_of(const Turn<AnyGame>& turn) const {
  return {turn.state,  excerpt_.start, turn.history.subspan(excerpt_.skipped_plies),
          turn.random, turn.limits,    turn.stop,
          turn.lines,  turn.progress};
}

void EngineAgent::send_position(const Turn<AnyGame>& turn) {
  for (;;) {
    const bool is_new_game = !std::exchange(in_game_, true);
    const Capabilities& capabilities = session_.capabilities();
    const int quiet = session_.game().reversible_plies(turn.state);
    forgotten_plies_ = quiet < forgotten_plies_ ? 0 : forgotten_plies_;
    // With fewer quiet plies on its count, the engine reaches its own limit at the referee's.
    const int hidden =
        std::max(forgotten_plies_,
                 quiet >= kLongQuietSequence ? capabilities.dialect.missing_quiet_plies : 0);
    if (can_shorten_games() && (hidden > 0 || capabilities.takes_recent_moves)) {
      excerpt_ = excerpt_with_quiet_plies(session_.engine().game, turn.start, turn.history,
                                          quiet - hidden);
    }
    try {
      return is_new_game ? session_.begin_game(excerpt_of(turn))
                         : session_.send_position(excerpt_of(turn));
    } catch (const Forfeit& fault) {
      recover_from(fault, turn);
    }
  }
}

Choice<AnyMove> EngineAgent::search(const Turn<AnyGame>& turn) {
  const Capabilities& capabilities = session_.capabilities();
  const std::optional<Seconds> timeout = session_.engine().timeout;
  const std::optional<Seconds> time = time_allowed(turn.limits, capabilities, overrun_);
  const bool is_timed = time && *time <= timeout.value_or(*time);
  const auto began = std::chrono::steady_clock::now();
  try {
    Choice<AnyMove> choice = session_.search(
        excerpt_of(turn), is_timed ? *time : timeout.value_or(kTimeForAnUntimedMove),
        is_timed ? kOutOfTimeReason : kTimeoutReason);
    if (const auto given = move_time(turn.limits, capabilities)) {
      const Seconds late = std::chrono::steady_clock::now() - began - *given;
      overrun_ = std::max(overrun_ + late - grace_for(*given, turn.limits.margin), Seconds(0));
    }
    return choice;
  } catch (const Forfeit& fault) {
    // Some engines ignore the command to move in a position that they hold to be drawn.
    if ((fault.reason() == kOutOfTimeReason || fault.reason() == kTimeoutReason) &&
        may_be_held_drawn(session_.engine().game, turn.start, turn.history) &&
        session_.has_stopped_playing(turn.stop)) {
      throw Forfeit(kDrawClaimReason, "it would not search");
    }
    throw;
  }
}

void EngineAgent::recover_from(const Forfeit& fault, const Turn<AnyGame>& turn) {
  const GameBinding& game = session_.engine().game;
  const bool is_a_claim = fault.reason() == kDrawClaimReason;
  // An engine that refuses a move may only have lost track of the game. One that claims a draw
  // plays on once it has forgotten the game's past, unless the claim is about its material.
  const bool may_play_on =
      is_a_claim ? can_shorten_games() && !lacks_material(game, turn.state)
                 : fault.reason() == kRefusalReason && session_.capabilities().needs_trials;
  if (may_play_on && !std::exchange(is_second_attempt_, true)) {
    if (is_a_claim) {
      forgotten_plies_ = game.rules->reversible_plies(turn.state);
      excerpt_ = excerpt_with_quiet_plies(game, turn.start, turn.history, 0);
    }
    session_.abandon();
    in_game_ = false;
    return;
  }
  if (!is_a_claim) {
    throw fault;
  }
  if (!may_be_held_drawn(game, turn.start, turn.history)) {
    throw Forfeit(kRefusalReason, fault.what());
  }
  // It may still be in the middle of an exchange.
  session_.abandon();
  throw Forfeit(kDrawClaimReason, "it holds the position to be drawn");
}

bool EngineAgent::can_shorten_games() {
  return session_.capabilities().takes_positions &&
         session_.engine().game.conventions.draws.with_quiet_plies != nullptr;
}

}  // namespace ludolab::engines
