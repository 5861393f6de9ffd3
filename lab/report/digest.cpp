#include "ludolab/lab/report/digest.hpp"

#include <numeric>

namespace ludolab::lab {

Digest::Digest(const Registry& registry, LogReader& log, const LoggedRun& logged,
               const std::set<std::int64_t>& asked)
    : run(logged), game(registry.load_game(logged.game_spec)), llr(1), board(logged) {
  board = scoreboard_of(log, run, [&](const GameRecord& record, const Scoreboard& so_far) {
    take(record, so_far);
    if (asked.contains(record.slot.index)) {
      asked_games.push_back(record);
    }
  });
  llr.push_back({static_cast<double>(board.standings().games()), board.llr()});
}

void Digest::take(const GameRecord& record, const Scoreboard& so_far) {
  constexpr std::int64_t kCurvePoints = 400;
  constexpr std::size_t kMostSampledGames = 600;
  constexpr std::size_t kMostSampledPlies = 100'000;
  const std::int64_t games = record.slot.index + 1;
  if (run.sprt && games % (2 * (run.games / kCurvePoints / 2 + 1)) == 0) {
    llr.push_back({static_cast<double>(games), so_far.llr()});
  }
  ++lengths[std::ssize(record.plies)];

  // The step is a power of three, so that the sample has both games of pairs. A full sample thins.
  const auto is_skipped = [&](const GameRecord& some) {
    return some.slot.index % sample_step_ != 0;
  };
  if (is_skipped(record)) {
    return;
  }
  sample.push_back(record);
  const auto add_plies = [](std::size_t sum, const GameRecord& some) {
    return sum + some.plies.size();
  };
  if (sample.size() > kMostSampledGames ||
      (sample.size() > 2 && std::accumulate(sample.begin(), sample.end(), std::size_t{0},
                                            add_plies) > kMostSampledPlies)) {
    sample_step_ *= 3;
    std::erase_if(sample, is_skipped);
  }
}

}  // namespace ludolab::lab
