#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ludolab/engines/driver.hpp"
#include "ludolab/engines/engine_player.hpp"

namespace ludolab::engines {

/// Keeps one process of an engine going: it starts one when it is first needed and after each
/// fault, and holds it to its deadlines.
class EngineAgent final : public Agent {
 public:
  EngineAgent(std::shared_ptr<const Engine> engine, std::string name, Profile profile);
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

  /// Starts a process only to learn about it. Throws a Forfeit if the greeting fails.
  Profile examine();

 private:
  void start(const std::stop_token& stop);
  void begin_game(const Turn<AnyGame>& turn);
  void allow_a_reply(const std::stop_token& stop);
  void quit();

  std::shared_ptr<const Engine> engine_;
  std::string name_;
  Profile profile_;
  std::optional<Dialogue> dialogue_;
  std::unique_ptr<Driver> driver_;
  bool in_game_ = false;
  Seconds overrun_{};  ///< of its time for a move, in this game, and not yet forgiven
};

}  // namespace ludolab::engines
