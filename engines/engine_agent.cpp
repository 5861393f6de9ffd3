#include "ludolab/engines/engine_agent.hpp"

#include <algorithm>
#include <utility>

namespace ludolab::engines {
namespace {

using namespace std::chrono_literals;

// Unless the agent has a `timeout`.
constexpr Seconds kTimeToReply = 10s;
constexpr Seconds kTimeForAnUntimedMove = 60s;

std::optional<Seconds> move_time(const Limits& limits, const Profile& profile) {
  return limits.time && profile.counts_whole_seconds ? std::max<Seconds>(*limits.time, 1s)
                                                     : limits.time;
}

/// The lateness that each move is forgiven, since no engine stops on the dot.
Seconds grace_for(Seconds time, Seconds margin) { return margin / 20 + time / 50; }

/// After this a move is late, if it has a time at all. Earlier moves' `overrun` uses the margin up.
std::optional<Seconds> time_allowed(const Limits& limits, const Profile& profile, Seconds overrun) {
  std::optional<Seconds> time = move_time(limits, profile);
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

EngineAgent::EngineAgent(std::shared_ptr<const Engine> engine, std::string name, Profile profile)
    : engine_(std::move(engine)), name_(std::move(name)), profile_(std::move(profile)) {}

void EngineAgent::prepare(const Turn<AnyGame>& turn) {
  if (!std::exchange(in_game_, true)) {
    begin_game(turn);
  } else {
    allow_a_reply(turn.stop);
    driver_->catch_up(turn);
  }
  if (engine_->log) {
    dialogue_->flush_log();
    engine_->log->check();
  }
}

Choice<AnyMove> EngineAgent::choose(const Turn<AnyGame>& turn) {
  const std::optional<Seconds> time = time_allowed(turn.limits, profile_, overrun_);
  if (time && *time <= engine_->timeout.value_or(*time)) {
    dialogue_->allow(*time, kOutOfTimeReason, turn.stop);
  } else {
    dialogue_->allow(engine_->timeout.value_or(kTimeForAnUntimedMove), kTimeoutReason, turn.stop);
  }
  const auto began = std::chrono::steady_clock::now();
  Choice<AnyMove> choice = driver_->think(turn);
  if (const auto given = move_time(turn.limits, profile_)) {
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

Profile EngineAgent::examine() {
  start({});
  try {
    allow_a_reply({});
    driver_->examine();
  } catch (const Forfeit& fault) {
    // It is not refused, since it may yet play its games.
    profile_.doubt = fault.what();
    abandon();
  }
  return profile_;
}

void EngineAgent::start(const std::stop_token& stop) {
  quit();
  dialogue_.emplace(engine_->launch, name_, engine_->log.get());
  driver_ = engine_->protocol->drive(
      {*dialogue_, *engine_->game, engine_->game_spec, engine_->options, profile_});
  dialogue_->allow(std::max(engine_->timeout.value_or(0s), kTimeToReply), kTimeoutReason, stop);
  driver_->greet();
}

void EngineAgent::begin_game(const Turn<AnyGame>& turn) {
  const auto set_up = [&] {
    allow_a_reply(turn.stop);
    driver_->begin_game(turn);
    driver_->catch_up(turn);
  };
  if (driver_ && profile_.plays_many_games) {
    try {
      return set_up();
    } catch (const Forfeit&) {
      // What went wrong after its last game must not cost it this one.
      abandon();
    }
  }
  start(turn.stop);
  set_up();
}

void EngineAgent::allow_a_reply(const std::stop_token& stop) {
  dialogue_->allow(engine_->timeout.value_or(kTimeToReply), kTimeoutReason, stop);
}

void EngineAgent::quit() {
  if (dialogue_) {
    dialogue_->quit();
  }
  abandon();
}

}  // namespace ludolab::engines
