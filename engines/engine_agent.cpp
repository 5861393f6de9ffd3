#include "ludolab/engines/engine_agent.hpp"

#include <algorithm>
#include <utility>

#include "ludolab/engines/limit_support.hpp"

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

// These are the deadlines for an agent without the option `timeout`.
constexpr Seconds kTimeToReply = 10s;
constexpr Seconds kTimeForAnUntimedMove = 60s;

constexpr Seconds kTimeToShowIdleness = 2s;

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

EngineAgent::EngineAgent(std::shared_ptr<const Engine> engine, std::string name,
                         Capabilities capabilities)
    : engine_(std::move(engine)), name_(std::move(name)), capabilities_(std::move(capabilities)) {}

void EngineAgent::prepare(const Turn<AnyGame>& turn) {
  if (!in_game_) {
    excerpt_ = {turn.start};
  }
  update_excerpt(turn);
  try {
    if (!std::exchange(in_game_, true)) {
      begin_game(as_told(turn));
    } else {
      set_reply_deadline(turn.stop);
      driver_->send_position(as_told(turn));
    }
  } catch (const Forfeit& fault) {
    check_for_draw_claim(fault, turn);
    throw;
  }
  if (engine_->log) {
    dialogue_->flush_log();
    engine_->log->check();
  }
}

Choice<AnyMove> EngineAgent::choose(const Turn<AnyGame>& turn) {
  const std::optional<Seconds> time = time_allowed(turn.limits, capabilities_, overrun_);
  const bool is_timed = time && *time <= engine_->timeout.value_or(*time);
  const auto began = std::chrono::steady_clock::now();
  Choice<AnyMove> choice =
      is_timed
          ? choose_within(turn, *time, kOutOfTimeReason)
          : choose_within(turn, engine_->timeout.value_or(kTimeForAnUntimedMove), kTimeoutReason);
  if (const auto given = move_time(turn.limits, capabilities_)) {
    const Seconds late = std::chrono::steady_clock::now() - began - *given;
    overrun_ = std::max(overrun_ + late - grace_for(*given, turn.limits.margin), Seconds(0));
  }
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

Choice<AnyMove> EngineAgent::choose_within(const Turn<AnyGame>& turn, Seconds time,
                                           std::string_view reason_if_late) {
  dialogue_->set_deadline(time, reason_if_late, turn.stop);
  if (const auto delay = time_to_stop(turn.limits, capabilities_.limits)) {
    dialogue_->send_later(capabilities_.limits.stop_command, *delay);
  }
  try {
    return driver_->think(as_told(turn));
  } catch (const Forfeit& fault) {
    check_for_draw_claim(fault, turn);
    throw;
  }
}

std::string EngineAgent::abandon() {
  std::string lines = dialogue_ ? dialogue_->last_lines() : "";
  driver_.reset();
  dialogue_.reset();
  return lines;
}

void EngineAgent::start(const std::stop_token& stop) {
  quit();
  dialogue_.emplace(engine_->launch, name_, engine_->log.get());
  driver_ = engine_->protocol.drive(
      {*dialogue_, *engine_->game.rules, engine_->game, engine_->options, capabilities_});
  dialogue_->set_deadline(std::max(engine_->timeout.value_or(0s), kTimeToReply), kTimeoutReason,
                          stop);
  driver_->handshake();
}

void EngineAgent::begin_game(const Turn<AnyGame>& turn) {
  const auto set_up = [&] {
    set_reply_deadline(turn.stop);
    driver_->begin_game(turn);
    driver_->send_position(turn);
  };
  if (driver_ && capabilities_.supports_reuse) {
    try {
      return set_up();
    } catch (const Forfeit&) {
      // A fault between games restarts the engine instead of forfeiting this game.
      abandon();
    }
  }
  start(turn.stop);
  set_up();
}

void EngineAgent::update_excerpt(const Turn<AnyGame>& turn) {
  const GameBinding& game = engine_->game;
  const int quiet = game.rules->reversible_plies(turn.state);
  // With fewer quiet plies on its count, the engine reaches its own limit at the referee's.
  const int hidden = quiet >= kLongQuietSequence ? capabilities_.dialect.missing_quiet_plies : 0;
  if (capabilities_.takes_positions && game.conventions.draws.with_quiet_plies != nullptr &&
      (hidden > 0 || capabilities_.takes_recent_moves)) {
    excerpt_ = excerpt_with_quiet_plies(game, turn.start, turn.history, quiet - hidden);
  }
}

Turn<AnyGame> EngineAgent::as_told(const Turn<AnyGame>& turn) const {
  Limits limits = turn.limits;
  if (time_to_stop(limits, capabilities_.limits)) {
    limits.clocks.clear();
    limits.time = limits.depth || limits.nodes ? std::nullopt : std::optional(kUnlimitedTime);
  }
  return {turn.state,  excerpt_.start,    turn.history.subspan(excerpt_.skipped_plies),
          turn.random, std::move(limits), turn.stop,
          turn.lines};
}

void EngineAgent::check_for_draw_claim(const Forfeit& fault, const Turn<AnyGame>& turn) {
  const bool is_late = fault.reason() == kOutOfTimeReason || fault.reason() == kTimeoutReason;
  if ((!is_late && fault.reason() != kRefusalReason) || !driver_ ||
      !may_be_held_drawn(engine_->game, turn.start, turn.history)) {
    return;
  }
  // Some engines ignore the command to move in a position that they hold to be drawn.
  try {
    dialogue_->set_deadline(kTimeToShowIdleness, kTimeoutReason, turn.stop);
    if (is_late && !driver_->has_stopped_playing()) {
      return;
    }
  } catch (const Forfeit&) {
    return;
  }
  // It may still be in the middle of an exchange.
  abandon();
  throw Forfeit(kDrawClaimReason, "it holds the position to be drawn");
}

void EngineAgent::set_reply_deadline(const std::stop_token& stop) {
  dialogue_->set_deadline(engine_->timeout.value_or(kTimeToReply), kTimeoutReason, stop);
}

void EngineAgent::quit() {
  if (dialogue_) {
    dialogue_->quit();
  }
  abandon();
}

}  // namespace ludolab::engines
