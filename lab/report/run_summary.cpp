#include "ludolab/lab/report/run_summary.hpp"

#include <numeric>

namespace ludolab::lab {

RunSummary::RunSummary(const Registry& registry, LogReader& log, const LoggedRun& logged,
                       const std::set<std::int64_t>& requested)
    : run(logged), game(registry.load_game(logged.game_spec)), llr(1), board(logged) {
  constexpr int kGamesWithBlunders = 10;
  board = scoreboard_of(
      log, run, [&](const GameRecord& record, const Scoreboard& so_far) { take(record, so_far); });
  for (const std::int64_t index : requested) {
    requested_games.push_back(log.game(run, index));
  }
  for (const std::int64_t index : log.games_with_blunders(run, kGamesWithBlunders)) {
    if (!requested.contains(index)) {
      requested_games.push_back(log.game(run, index));
    }
  }
  for (const std::vector<GameRecord>* games : {&requested_games, &sample}) {
    for (const GameRecord& record : *games) {
      if (std::optional<Annotation> annotation = log.annotation(run, record)) {
        annotations.emplace(record.slot.index, *std::move(annotation));
      }
    }
  }
  llr.push_back({static_cast<double>(board.standings().games()), board.llr()});
}

void RunSummary::take(const GameRecord& record, const Scoreboard& so_far) {
  constexpr std::int64_t kCurvePoints = 400;
  constexpr std::size_t kMaxSampledGames = 600;
  constexpr std::size_t kMaxSampledPlies = 100'000;
  const std::int64_t games = record.slot.index + 1;
  if (run.sprt && games % (2 * (run.games / kCurvePoints / 2 + 1)) == 0) {
    llr.push_back({static_cast<double>(games), so_far.llr()});
  }
  ++lengths[std::ssize(record.plies)];

  // The step is odd, so that the sample has both games of pairs. When the sample is full, the step
  // triples and the sample is thinned.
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
  if (sample.size() > kMaxSampledGames ||
      (sample.size() > 2 && std::accumulate(sample.begin(), sample.end(), std::size_t{0},
                                            add_plies) > kMaxSampledPlies)) {
    sample_step_ *= 3;
    std::erase_if(sample, is_skipped);
  }
}

}  // namespace ludolab::lab
