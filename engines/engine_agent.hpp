#pragma once

#include <memory>
#include <string>

#include "ludolab/engines/draw_rules.hpp"
#include "ludolab/engines/session.hpp"

namespace ludolab::engines {

/// An agent that is played by an external engine. It holds the engine to its time, and keeps it
/// playing where its rules for draws differ from the referee's.
class EngineAgent final : public Agent {
 public:
  EngineAgent(std::shared_ptr<const Engine> engine, std::string name, Capabilities capabilities)
      : session_(std::move(engine), std::move(name), std::move(capabilities)) {}

  void reset() override;
  void prepare(const Turn<AnyGame>& turn) override;
  Choice<AnyMove> choose(const Turn<AnyGame>& turn) override;
  [[nodiscard]] Seconds uncharged_time() const override { return uncharged_time_; }
  std::string abandon() override { return session_.abandon(); }

 private:
  /// Returns the part of the game that the engine is told.
  [[nodiscard]] Turn<AnyGame> excerpt_of(const Turn<AnyGame>& turn) const;
  void send_position(const Turn<AnyGame>& turn);
  Choice<AnyMove> search(const Turn<AnyGame>& turn);
  /// Restarts the engine for a second attempt at the move, or else throws what ends the game.
  void recover_from(const Forfeit& fault, const Turn<AnyGame>& turn);
  [[nodiscard]] bool can_shorten_games();

  Session session_;
  bool in_game_ = false;
  Excerpt excerpt_;
  int forgotten_plies_ = 0;  ///< the quiet plies that made it claim a draw
  bool is_second_attempt_ = false;
  Seconds uncharged_time_{};
  Seconds overrun_{};  ///< accumulated in this game beyond its move time and the grace
};

}  // namespace ludolab::engines
