#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "ludolab/core/game_record.hpp"
#include "ludolab/core/line.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/log/annotation.hpp"

namespace ludolab {

/// Smaller losses count as none.
inline constexpr double kLeastLoss = 0.01;

/// Has an agent work out what each move of a game lost. Each search starts afresh from the seed.
class Judge {
 public:
  /// Throws an InputError if the player cannot judge this game. Both must outlive the judge.
  Judge(const AnyGame& game, const Player& player, std::uint64_t seed, std::stop_token stop);

  /// Judges the moves of one player, or of all. The result means nothing after a stop.
  std::vector<Judgement> judge(const GameRecord& record, std::optional<int> player);

  /// How many moves it could not judge, and the first fault among the causes.
  [[nodiscard]] std::int64_t failures() const { return failures_; }
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  Judgement by_later_positions(const Line& line, AnyMove played);
  Judgement by_multi_pv(const Line& line, AnyMove played);
  /// The mover's expected result after a move.
  std::optional<double> value_after(Line line, AnyMove move);
  /// It has no score after a fault.
  const Choice<AnyMove>& search(const Line& line, int lines);

  const AnyGame& game_;
  const Player& player_;
  std::uint64_t seed_;
  std::stop_token stop_;
  /// Whether one seat's score gives the other's.
  bool is_zero_sum_;
  std::unique_ptr<Agent> agent_;
  /// This game's searches, by ply and position.
  std::map<std::pair<std::size_t, std::uint64_t>, Choice<AnyMove>> searches_;
  std::int64_t failures_ = 0;
  std::string fault_;
};

}  // namespace ludolab
