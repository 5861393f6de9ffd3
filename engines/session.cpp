#include "ludolab/engines/session.hpp"

#include <algorithm>
#include <utility>

#include "ludolab/engines/limit_support.hpp"

namespace ludolab::engines {
namespace {

/// The deadline for an agent without the option `timeout`.
constexpr Seconds kTimeToReply{10};
constexpr Seconds kTimeToShowIdleness{3};

}  // namespace

Session::Session(std::shared_ptr<const Engine> engine, std::string name, Capabilities capabilities)
    : engine_(std::move(engine)), name_(std::move(name)), capabilities_(std::move(capabilities)) {}

void Session::start(const std::stop_token& stop) {
  quit();
  dialogue_.emplace(engine_->launch, name_, engine_->log.get());
  driver_ =
      engine_->protocol.drive({*dialogue_, game(), engine_->game, engine_->options, capabilities_});
  dialogue_->set_deadline(std::max(engine_->timeout.value_or(Seconds(0)), kTimeToReply),
                          kTimeoutReason, stop);
  driver_->handshake();
}

void Session::quit() {
  if (dialogue_) {
    dialogue_->quit();
  }
  abandon();
}

std::string Session::abandon() {
  std::string lines = dialogue_ ? dialogue_->last_lines() : "";
  driver_.reset();
  dialogue_.reset();
  return lines;
}

void Session::begin_game(const Turn<AnyGame>& turn) {
  const auto set_up = [&] {
    set_reply_deadline(turn.stop);
    driver_->begin_game(as_told(turn));
    send_position(turn);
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

void Session::send_position(const Turn<AnyGame>& turn) {
  set_reply_deadline(turn.stop);
  driver_->send_position(as_told(turn));
  if (engine_->log) {
    dialogue_->flush_log();
    engine_->log->check();
  }
}

Choice<AnyMove> Session::search(const Turn<AnyGame>& turn, Seconds time,
                                std::string_view reason_if_late) {
  dialogue_->set_deadline(time, reason_if_late, turn.stop);
  if (const auto delay = time_to_stop(turn.limits, capabilities_.limits)) {
    dialogue_->send_later(capabilities_.limits.stop_command, *delay);
  }
  return driver_->think(as_told(turn));
}

bool Session::has_stopped_playing(const std::stop_token& stop) {
  try {
    dialogue_->set_deadline(kTimeToShowIdleness, kTimeoutReason, stop);
    return driver_->has_stopped_playing();
  } catch (const Forfeit&) {
    return false;
  }
}

Turn<AnyGame> Session::as_told(Turn<AnyGame> turn) const {
  if (Limits& limits = turn.limits; time_to_stop(limits, capabilities_.limits)) {
    limits.clocks.clear();
    limits.time = limits.depth || limits.nodes ? std::nullopt : std::optional(kUnlimitedTime);
  }
  return turn;
}

void Session::set_reply_deadline(const std::stop_token& stop) {
  dialogue_->set_deadline(engine_->timeout.value_or(kTimeToReply), kTimeoutReason, stop);
}

}  // namespace ludolab::engines
