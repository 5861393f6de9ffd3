#include "ludolab/cli/conduct.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/cores.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/machine.hpp"
#include "ludolab/cli/output_file.hpp"
#include "ludolab/cli/progress.hpp"
#include "ludolab/cli/results.hpp"
#include "ludolab/engines/dialogue_log.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

constexpr int kForfeitsToTell = 10;

/// Takes a run's games as they finish: counts them, logs them, and only then reports them.
class Recorder {
 public:
  Recorder(const Context& context, const RunRecord& run, Scoreboard& board, LogWriter& writer)
      : run_(run),
        board_(board),
        writer_(writer),
        logged_(board.standings().games()),
        progress_(context, "games", logged_,
                  run.is_open_ended() ? std::nullopt : std::optional(run.settings.games)) {}

  void take(std::span<const GameRecord> games) {
    std::size_t counted = 0;
    while (counted < games.size() && !board_.is_over()) {
      board_.add(games[counted++]);
    }
    writer_.append(games.first(counted));
    logged_ = board_.standings().games();
    for (const GameRecord& game : games.first(counted)) {
      if (game.forfeit && ++forfeits_ <= kForfeitsToTell) {
        tell_of_forfeit(game);
      }
    }
    progress_.update(logged_, run_.sprt ? fmt::format("LLR {:.2f}", board_.llr()) : "");
  }

  [[nodiscard]] std::int64_t logged() const { return logged_; }

 private:
  void tell_of_forfeit(const GameRecord& game) {
    progress_.say(fmt::format("Game {}: {} forfeits ({}): {}{}", game.slot.index,
                              run_.players[game.slot.players[*game.forfeit]].name, game.reason,
                              split(game.fault, '\n').front(),
                              forfeits_ < kForfeitsToTell ? "" : "; later ones are in the log"));
  }

  const RunRecord& run_;
  Scoreboard& board_;
  LogWriter& writer_;
  std::int64_t logged_;
  Progress progress_;
  std::int64_t forfeits_ = 0;
};

std::string how_to_resume(std::int64_t logged, const LogWriter& writer) {
  return fmt::format("the log has {}, and 'ludolab resume --db {} --run {}' goes on from there",
                     count_of(logged, "game"), shell_quoted(writer.path().string()), writer.run());
}

RemoteThreads other_ranks(const Context& context, const RunRecord& run, const Batch& batch) {
  if (!context.workers) {
    return {};
  }
  // Rank 0's own default says nothing about the cores of other machines.
  const bool is_given = std::ranges::any_of(context.args, [](const std::string& word) {
    return word == "--threads" || word.starts_with("--threads=");
  });
  return context.workers(batch, run.game_spec,
                         is_given ? std::optional(run.settings.threads) : std::nullopt);
}

}  // namespace

RunRecord describe_run(const Context& context, const LoadedGame& game,
                       std::span<const Player> players, RunRecord run) {
  run.game = game.spec;
  run.game_spec = game.full_spec;
  run.seats = game.rules->seats();
  run.players.assign(players.begin(), players.end());
  run.command = command_line_of(context.args);
  run.folder = std::filesystem::current_path();
  run.version = version();
  run.program_hash = program_hash();
  run.processor = processor();
  return run;
}

void play_the_rest(const Context& context, const RunRecord& run, Batch& batch, Scoreboard& board,
                   LogWriter& writer, const std::stop_token& interrupt) {
  std::stop_source stop;
  const std::stop_callback forward(interrupt, [&] { stop.request_stop(); });
  Recorder recorder(context, run, board, writer);
  const auto record = [&](std::span<const GameRecord> games) {
    recorder.take(games);
    if (board.is_over()) {
      stop.request_stop();
    }
  };
  try {
    batch.play(record, stop.get_token(), recorder.logged(), other_ranks(context, run, batch));
  } catch (const sqlite::FileGone&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}; {}", error.what(), how_to_resume(recorder.logged(), writer)));
  }
}

Flags RunFiles::flags() { return {log_flag(log), dialogue_flag(dialogue)}; }

PlayerSetup RunFiles::player_setup(const Registry& registry,
                                   std::span<const std::string> agents) const {
  if (!dialogue) {
    return {};
  }
  const OutputFile file("--log", *dialogue, OutputFile::Kind::kDialogue, {log});
  check_has_an_engine(registry, "--log", agents);
  return {.dialogue_log = std::make_shared<engines::DialogueLog>(file.path())};
}

void conduct(const Context& context, const RunRecord& run, Batch& batch, Scoreboard& board,
             LogWriter& writer) {
  const GracefulStop interrupt;
  const Stopwatch stopwatch;
  context.err << fmt::format("Playing {} on {} with seed {}, as run {} of {}\n",
                             run.is_open_ended()
                                 ? "to a verdict"
                                 : count_of(run.settings.games - board.standings().games(), "game"),
                             count_of(run.settings.threads, "thread"), run.settings.seed,
                             writer.run(), quote(writer.path().string()));
  play_the_rest(context, run, batch, board, writer, interrupt.token());
  const std::int64_t games = board.standings().games();
  if (board.is_over()) {
    writer.set_planned(games);
  }
  if (board.is_stuck()) {
    warn(context, "the SPRT ends undecided, since its games only repeat; give it more openings");
  }
  print_results(context, writer.run(), run, board, stopwatch.seconds());
  if (interrupt.requested()) {
    throw Interrupted("interrupted; " + how_to_resume(games, writer));
  }
}

void warn_about_players(const Context& context, std::span<const Player> players, int threads) {
  for (const Player& player : players) {
    for (const std::string& warning : player.warnings) {
      warn(context, fmt::format("{} {}", quote(player.name), warning));
    }
  }
  const int busy = threads * std::ranges::max_element(players, {}, &Player::threads)->threads;
  if (busy > available_cores()) {
    warn(context,
         fmt::format("{} threads exceed the {} here, which distorts searches limited by time", busy,
                     count_of(available_cores(), "core")));
  }
}

}  // namespace ludolab::cli
