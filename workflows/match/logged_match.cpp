#include "ludolab/workflows/match/logged_match.hpp"

#include <filesystem>
#include <stdexcept>

#include <fmt/core.h>

#include "ludolab/records/pgn.hpp"
#include "ludolab/util/stopwatch.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/command_line.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab {
namespace {

constexpr int kForfeitsToReport = 10;

/// Takes a run's games as they finish: counts them, logs them, and only then reports them.
class GameRecorder {
 public:
  GameRecorder(const Runtime& runtime, const LoggedMatch& match)
      : runtime_(runtime),
        match_(match),
        logged_(match.board.standings().games()),
        progress_(
            runtime, "games", logged_,
            match.run.is_open_ended() ? std::nullopt : std::optional(match.run.settings.games)) {}

  void take(std::span<const PackedGame> games) {
    Scoreboard& board = match_.board;
    std::size_t counted = 0;
    while (counted < games.size() && !board.is_over()) {
      const PackedGame& game = games[counted++];
      board.add(game.record(), game.plies());
    }
    match_.writer.append_packed(games.first(counted));
    logged_ = board.standings().games();
    for (const PackedGame& game : games.first(counted)) {
      if (game.record().forfeit && ++forfeits_ <= kForfeitsToReport) {
        report_forfeit(game.record());
      }
    }
    progress_.update(logged_, match_.run.sprt ? fmt::format("LLR {:.2f}", board.llr()) : "",
                     MatchProgress{&match_.run, &board});
  }

  [[nodiscard]] std::int64_t logged() const { return logged_; }

 private:
  void report_forfeit(const GameRecord& game) const {
    runtime_.say(fmt::format("Game {}: {} forfeits ({}): {}", game.slot.index,
                             match_.run.players[game.slot.players[*game.forfeit]].name, game.reason,
                             split(game.fault, '\n').front()));
    if (forfeits_ == kForfeitsToReport) {
      runtime_.say(fmt::format(
          "Later forfeits are only logged; 'ludolab export --db {} --run {} --format pgn | grep "
          "{}' "
          "lists their causes",
          shell_quoted(match_.writer.path()), match_.writer.run(), records::kForfeitTag));
    }
  }

  const Runtime& runtime_;
  const LoggedMatch& match_;
  std::int64_t logged_;
  ProgressCounter progress_;
  std::int64_t forfeits_ = 0;
};

}  // namespace

std::string how_to_resume(const std::string& log, std::int64_t run, std::int64_t games) {
  return fmt::format("the log has {}, and 'ludolab resume --db {} --run {}' continues from there",
                     count_of(games, "game"), shell_quoted(log), run);
}

RunRecord describe_run(const Runtime& runtime, const LoadedGame& game,
                       std::span<const Player> players, RunRecord run) {
  run.game = game.spec;
  run.game_spec = game.full_spec;
  run.seats = game.rules->seats();
  run.players.assign(players.begin(), players.end());
  run.command = runtime.command.empty() ? "" : command_line_of(runtime.command);
  run.folder = std::filesystem::current_path();
  run.version = version();
  run.program_hash = program_hash();
  run.processor = processor();
  return run;
}

void LoggedMatch::play(const Runtime& runtime, const std::stop_token& stop) const {
  std::stop_source end;
  const std::stop_callback forward(stop, [&] { end.request_stop(); });
  GameRecorder recorder(runtime, *this);
  const auto record = [&](std::span<const PackedGame> games) {
    recorder.take(games);
    if (board.is_over()) {
      end.request_stop();
    }
  };
  try {
    batch.play_packed(
        record, end.get_token(), recorder.logged(),
        runtime.workers ? runtime.workers(batch, run.game_spec, remote_threads) : RemoteThreads());
  } catch (const sqlite::FileGone&) {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "{}; {}", error.what(), how_to_resume(writer.path(), writer.run(), recorder.logged())));
  }
}

MatchResult LoggedMatch::play_to_result(const Runtime& runtime) const {
  const Stopwatch stopwatch;
  runtime.say(fmt::format("Playing {} on {} with seed {}, as run {} of {}",
                          run.is_open_ended()
                              ? "to a verdict"
                              : count_of(run.settings.games - board.standings().games(), "game"),
                          count_of(run.settings.threads, "thread"), run.settings.seed, writer.run(),
                          quote(writer.path().string())));
  play(runtime, runtime.stop);
  if (board.is_over()) {
    writer.set_planned(board.standings().games());
  }
  if (board.is_stuck()) {
    runtime.warn("the SPRT ends undecided, since its games only repeat; give it more openings");
  }
  return {writer.path(),    writer.run(),        run,
          std::move(board), stopwatch.seconds(), runtime.stop.stop_requested()};
}

}  // namespace ludolab
