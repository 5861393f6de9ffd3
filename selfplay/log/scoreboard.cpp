#include "ludolab/selfplay/log/scoreboard.hpp"

#include <numeric>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr std::int64_t kMaxStaleGames = 400;

std::vector<std::string> row_names(const RunRecord& run) {
  if (!run.is_scored_by_seat()) {
    return names_of(run.players);
  }
  std::vector<std::string> names;
  names.reserve(run.seats);
  for (Seat seat = 0; seat < run.seats; ++seat) {
    names.push_back("seat " + std::to_string(seat));
  }
  return names;
}

}  // namespace

Scoreboard::Scoreboard(const RunRecord& run)
    : by_seat_(run.is_scored_by_seat()),
      rotation_size_(run.rotation_size()),
      planned_(run.kind == kImportRun ? run.settings.games : 0),
      sprt_(run.sprt),
      standings_(row_names(run)) {}

void Scoreboard::add(const GameRecord& game, const PlySummary& plies) {
  std::vector<int> rows = game.slot.players;
  if (by_seat_) {
    std::iota(rows.begin(), rows.end(), 0);
  }
  const Standings::PairCounts before = standings_.pair_counts();
  standings_.add(game, plies, rows, rotation_size_);
  if (standings_.games() == planned_) {
    standings_.close_rotation();
  }
  if (sprt_ && standings_.pair_counts() != before) {
    llr_ = sprt_->llr(standings_.pair_counts());
  }
}

Sprt::Verdict Scoreboard::verdict() const {
  return sprt_ ? sprt_->verdict(llr_) : Sprt::Verdict::kUndecided;
}

bool Scoreboard::is_stuck() const { return sprt_ && standings_.stale_games() >= kMaxStaleGames; }

Scoreboard scoreboard_of(LogReader& log, const LoggedRun& run,
                         const std::function<void(const GameRecord&, const Scoreboard&)>& visit) {
  Scoreboard board(run);
  log.for_each_game(run, [&](const GameRecord& game) {
    if (game.slot.index != board.standings().games()) {
      throw InputError("the game before it is missing");
    }
    board.add(game);
    if (visit) {
      visit(game, board);
    }
  });
  return board;
}

}  // namespace ludolab
