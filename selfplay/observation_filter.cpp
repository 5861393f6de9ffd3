#include "ludolab/selfplay/observation_filter.hpp"

#include <utility>

#include "ludolab/core/line.hpp"

namespace ludolab {
namespace {

/// A result proven in one determinization need not hold in the real position.
Choice<AnyMove> without_proofs(Choice<AnyMove> choice) {
  choice.proven = false;
  for (Variation<AnyMove>& line : choice.lines) {
    line = {line.score, std::move(line.moves)};
  }
  return choice;
}

class ObservationFilter final : public Agent {
 public:
  ObservationFilter(std::unique_ptr<Agent> agent, std::shared_ptr<const AnyGame> game,
                    Observation observation)
      : agent_(std::move(agent)), game_(std::move(game)), observation_(observation) {}

  void reset() override { agent_->reset(); }
  void reserve_memory() override { agent_->reserve_memory(); }
  void prepare(const Turn<AnyGame>& turn) override { agent_->prepare(as_seen(turn)); }
  Choice<AnyMove> choose(const Turn<AnyGame>& turn) override {
    Turn<AnyGame> seen = as_seen(turn);
    if (observation_ == Observation::kView) {
      return agent_->choose(seen);
    }
    if (turn.progress) {
      seen.progress = [&](const Choice<AnyMove>& so_far) { turn.progress(without_proofs(so_far)); };
    }
    return without_proofs(agent_->choose(seen));
  }
  [[nodiscard]] Seconds uncharged_time() const override { return agent_->uncharged_time(); }
  std::string abandon() override { return agent_->abandon(); }

 private:
  /// The turn as its seat may see it. The result is valid until the next call.
  Turn<AnyGame> as_seen(const Turn<AnyGame>& turn) {
    const Seat seat = game_->to_move(turn.state);
    state_ = game_->view(turn.state, seat);
    if (observation_ == Observation::kSample) {
      start_ = state_ = game_->sample(state_, turn.random);
    } else {
      start_ = game_->view(turn.start, seat);
      history_ = view_moves(*game_, turn.start, turn.history, seat);
    }
    return {state_,      start_,    history_,   turn.random,
            turn.limits, turn.stop, turn.lines, turn.progress};
  }

  std::unique_ptr<Agent> agent_;
  std::shared_ptr<const AnyGame> game_;
  Observation observation_;
  AnyState state_;
  AnyState start_;
  std::vector<AnyMove> history_;
};

}  // namespace

void filter_observations(Player& player, std::shared_ptr<const AnyGame> game,
                         Observation observation) {
  if (game->has_secrets()) {
    player.make_agent = [make = std::move(player.make_agent), game = std::move(game), observation] {
      return std::make_unique<ObservationFilter>(make(), game, observation);
    };
  }
}

}  // namespace ludolab
