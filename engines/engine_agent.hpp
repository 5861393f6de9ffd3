#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ludolab/engines/draw_rules.hpp"
#include "ludolab/engines/driver.hpp"
#include "ludolab/engines/engine_player.hpp"

namespace ludolab::engines {

/// An agent that is played by an external engine. It starts the process when it is first needed
/// and after each fault, and enforces its deadlines.
class EngineAgent final : public Agent {
 public:
  EngineAgent(std::shared_ptr<const Engine> engine, std::string name, Capabilities capabilities);
  EngineAgent(const EngineAgent&) = delete;
  EngineAgent& operator=(const EngineAgent&) = delete;
  ~EngineAgent() override { quit(); }

  void reset() override {
    in_game_ = false;
    overrun_ = {};
  }
  void prepare(const Turn<AnyGame>& turn) override;
  Choice<AnyMove> choose(const Turn<AnyGame>& turn) override;
  std::string abandon() override;

  /// Starts a process, and so fills in what its handshake shows. Throws a Forfeit if that fails.
  void start(const std::stop_token& stop);
  void quit();
  /// Like `choose`, with a deadline that doesn't depend on the turn's limits.
  Choice<AnyMove> choose_within(const Turn<AnyGame>& turn, Seconds time,
                                std::string_view reason_if_late);

  [[nodiscard]] const Engine& engine() const { return *engine_; }
  /// A change takes effect with the next game.
  [[nodiscard]] Capabilities& capabilities() { return capabilities_; }

 private:
  void begin_game(const Turn<AnyGame>& turn);
  void update_excerpt(const Turn<AnyGame>& turn);
  /// Returns the turn as the engine is told it.
  [[nodiscard]] Turn<AnyGame> as_told(const Turn<AnyGame>& turn) const;
  /// Throws a claim of a draw if that is what the fault amounts to.
  void check_for_draw_claim(const Forfeit& fault, const Turn<AnyGame>& turn);
  void set_reply_deadline(const std::stop_token& stop);

  std::shared_ptr<const Engine> engine_;
  std::string name_;
  Capabilities capabilities_;
  std::optional<Dialogue> dialogue_;
  std::unique_ptr<Driver> driver_;
  bool in_game_ = false;
  Excerpt excerpt_;    ///< the part of the game that the engine is told
  Seconds overrun_{};  ///< accumulated in this game beyond its move time and the grace
};

}  // namespace ludolab::engines
