#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "ludolab/rl/encoding.hpp"
#include "ludolab/rl/episode.hpp"

namespace ludolab::rl {

/// Where a step writes its results. Each array has a row for each game.
struct StepArrays {
  std::span<float> observations;  ///< from the view of the seat to move
  std::span<bool> masks;
  std::span<std::int32_t> to_move;
  std::span<float> rewards;  ///< by seat, its share of the point if the game has just ended
  std::span<bool> done;
  std::span<bool> truncated;  ///< the ply cap ended the game
};

/// Steps many games at once. It draws chance outcomes, and restarts a game as soon as it ends.
/// Each game has its own random stream, so the results do not depend on the threads.
class VectorEnv {
 public:
  struct Settings {
    std::size_t games = 1;
    std::uint64_t seed = 0;
    int threads = 1;
    int max_plies = 0;
  };

  VectorEnv(std::shared_ptr<const Encoding> encoding, const Settings& settings);

  [[nodiscard]] std::size_t size() const { return games_.size(); }
  [[nodiscard]] const Line& line(std::size_t game) const { return games_[game].episode.line(); }

  void reset(const StepArrays& out);
  /// If any action is illegal, throws an InputError and changes no game.
  void step(std::span<const std::int64_t> actions, const StepArrays& out);
  /// Draws a uniformly random legal action for each game.
  void random_actions(std::span<std::int64_t> actions);

 private:
  struct RunningGame {
    std::vector<LegalMove> legal;
    Episode episode;
  };

  void list_moves(RunningGame& game) const;
  void write_position(std::size_t index, const StepArrays& out) const;

  std::shared_ptr<const Encoding> encoding_;
  int threads_;
  Random sampler_;
  Line start_;
  std::vector<RunningGame> games_;
  std::vector<AnyMove> chosen_;
};

}  // namespace ludolab::rl
