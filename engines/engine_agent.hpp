#pragma once

#include <memory>
#include <optional>
#include <string>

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

  /// Starts a process only to learn about it. Throws a Forfeit if the handshake fails.
  Capabilities probe();

 private:
  void start(const std::stop_token& stop);
  void begin_game(const Turn<AnyGame>& turn);
  void set_reply_deadline(const std::stop_token& stop);
  void quit();

  std::shared_ptr<const Engine> engine_;
  std::string name_;
  Capabilities capabilities_;
  std::optional<Dialogue> dialogue_;
  std::unique_ptr<Driver> driver_;
  bool in_game_ = false;
  Seconds overrun_{};  ///< accumulated in this game beyond its move time and the grace
};

}  // namespace ludolab::engines
