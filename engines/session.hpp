#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ludolab/engines/driver.hpp"
#include "ludolab/engines/engine_player.hpp"

namespace ludolab::engines {

/// One engine's process, with a deadline for each exchange. It is started when it is first needed,
/// and again after `abandon`. A Forfeit may come from any function that waits for it.
class Session {
 public:
  Session(std::shared_ptr<const Engine> engine, std::string name, Capabilities capabilities);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { quit(); }

  /// Starts a process, and so fills in what its handshake shows.
  void start(const std::stop_token& stop);
  void quit();
  /// Kills the process, and returns its last lines.
  std::string abandon();

  /// Sends a new game and its position.
  void begin_game(const Turn<AnyGame>& turn);
  void send_position(const Turn<AnyGame>& turn);
  Choice<AnyMove> search(const Turn<AnyGame>& turn, Seconds time, std::string_view reason_if_late);
  /// After a search that was late, returns whether the engine never began it.
  bool has_stopped_playing(const std::stop_token& stop);

  [[nodiscard]] const Engine& engine() const { return *engine_; }
  [[nodiscard]] const AnyGame& game() const { return *engine_->game.rules; }
  // These two need a running process.
  [[nodiscard]] Dialogue& dialogue() { return dialogue_.value(); }
  [[nodiscard]] Driver& driver() { return *driver_; }
  /// A change takes effect with the next game.
  [[nodiscard]] Capabilities& capabilities() { return capabilities_; }

 private:
  /// Returns the turn without a time at which the engine is stopped instead.
  [[nodiscard]] Turn<AnyGame> as_told(Turn<AnyGame> turn) const;
  void set_reply_deadline(const std::stop_token& stop);

  std::shared_ptr<const Engine> engine_;
  std::string name_;
  Capabilities capabilities_;
  std::optional<Dialogue> dialogue_;
  std::unique_ptr<Driver> driver_;
};

}  // namespace ludolab::engines
