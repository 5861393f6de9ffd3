#include "ludolab/engines/engine_agent.hpp"

#include <algorithm>
#include <utility>

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

// These are the deadlines for an agent without the option `timeout`.
constexpr Seconds kTimeToReply = 10s;
constexpr Seconds kTimeForAnUntimedMove = 60s;

std::optional<Seconds> move_time(const Limits& limits, const Capabilities& capabilities) {
  return limits.time && capabilities.counts_whole_seconds ? std::max<Seconds>(*limits.time, 1s)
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
  if (!std::exchange(in_game_, true)) {
    begin_game(turn);
  } else {
    set_reply_deadline(turn.stop);
    driver_->send_position(turn);
  }
  if (engine_->log) {
    dialogue_->flush_log();
    engine_->log->check();
  }
}

Choice<AnyMove> EngineAgent::choose(const Turn<AnyGame>& turn) {
  const std::optional<Seconds> time = time_allowed(turn.limits, capabilities_, overrun_);
  if (time && *time <= engine_->timeout.value_or(*time)) {
    dialogue_->set_deadline(*time, kOutOfTimeReason, turn.stop);
  } else {
    dialogue_->set_deadline(engine_->timeout.value_or(kTimeForAnUntimedMove), kTimeoutReason,
                            turn.stop);
  }
  const auto began = std::chrono::steady_clock::now();
  Choice<AnyMove> choice = driver_->think(turn);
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
  // Of an engine's scores, only a mate is read as 0 or 1.
  choice.proven = choice.score && is_decided(*choice.score);
  for (Variation<AnyMove>& line : choice.lines) {
    line.proven = is_decided(line.score);
  }
  return choice;
}

std::string EngineAgent::abandon() {
  std::string lines = dialogue_ ? dialogue_->last_lines() : "";
  driver_.reset();
  dialogue_.reset();
  return lines;
}

Capabilities EngineAgent::probe() {
  start({});
  try {
    set_reply_deadline({});
    driver_->probe();
  } catch (const Forfeit& fault) {
    // A failed probe is only a warning, since the engine may still play its games.
    capabilities_.probe_error = fault.what();
    abandon();
  }
  return capabilities_;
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
