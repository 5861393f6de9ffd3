#include "ludolab/selfplay/calibrated_agent.hpp"

#include <utility>

namespace ludolab {
namespace {

class CalibratedAgent final : public Agent {
 public:
  CalibratedAgent(std::unique_ptr<Agent> agent, const Calibration& calibration,
                  std::shared_ptr<const AnyFeatures> features, int seats)
      : agent_(std::move(agent)),
        calibration_(calibration),
        features_(std::move(features)),
        seats_(seats) {}

  void reset() override { agent_->reset(); }
  void reserve_memory() override { agent_->reserve_memory(); }
  void prepare(const Turn<AnyGame>& turn) override { agent_->prepare(turn); }
  [[nodiscard]] Seconds uncharged_time() const override { return agent_->uncharged_time(); }
  std::string abandon() override { return agent_->abandon(); }

  Choice<AnyMove> choose(const Turn<AnyGame>& turn) override {
    Choice<AnyMove> choice = turn.progress ? choose_watched(turn) : agent_->choose(turn);
    calibrate(choice, turn.state);
    return choice;
  }

 private:
  Choice<AnyMove> choose_watched(const Turn<AnyGame>& turn) {
    Turn<AnyGame> watched = turn;
    watched.progress = [&](Choice<AnyMove> so_far) {
      calibrate(so_far, turn.state);
      turn.progress(so_far);
    };
    return agent_->choose(watched);
  }

  void calibrate(Choice<AnyMove>& choice, const AnyState& state) const {
    const auto estimate = [&](double score) {
      return calibration_.apply(score, {features_->progress(state), choice.depth, seats_});
    };
    for (Variation<AnyMove>& line : choice.lines) {
      line.proven = line.proven || line.plies_to_end;
      line.score = line.proven ? line.score : estimate(line.score);
    }
    choice.proven = choice.proven || (!choice.lines.empty() && choice.lines.front().proven);
    if (choice.score && !choice.proven) {
      choice.score = estimate(*choice.score);
    }
  }

  std::unique_ptr<Agent> agent_;
  Calibration calibration_;
  std::shared_ptr<const AnyFeatures> features_;
  int seats_;
};

}  // namespace

void calibrate_scores(Player& player, std::shared_ptr<const AnyFeatures> features, int seats) {
  player.make_agent = [make = std::move(player.make_agent), calibration = player.calibration,
                       features = std::move(features), seats] {
    return std::make_unique<CalibratedAgent>(make(), calibration, features, seats);
  };
}

}  // namespace ludolab
