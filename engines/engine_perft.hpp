#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/line.hpp"
#include "ludolab/engines/session.hpp"

namespace ludolab::engines {

/// Has an external engine count moves with its own perft command.
class EnginePerft final : public PerftEngine {
 public:
  /// Finds the engine's command, or throws an InputError.
  EnginePerft(std::shared_ptr<const Engine> engine, std::string name, Capabilities capabilities);

  std::vector<MoveCount> divide(const Line& line, int depth) override;
  std::string spelling_of(std::string_view move) override {
    return session_.capabilities().dialect.coordinates.write(move);
  }

 private:
  struct Answer {
    std::vector<MoveCount> counts;  ///< in the engine's coordinates
    bool has_total = false;
  };

  bool try_command();
  /// Once the engine has answered the ping, it has `patience` for each line up to its total.
  Answer ask(const Line& line, int depth, Seconds timeout, Seconds patience);

  Session session_;
  std::string_view command_;
  /// An engine may count on another thread, and so answer a ping before it has finished.
  bool ends_with_total_ = true;
};

}  // namespace ludolab::engines
