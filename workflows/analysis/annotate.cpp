#include "ludolab/workflows/analysis/annotate.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>
#include <tuple>

#include <fmt/core.h>
#include <omp.h>
#include <unistd.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/core/replay.hpp"
#include "ludolab/selfplay/log/job_runs.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/selfplay/log/writer.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/first_error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/analysis/replay_move.hpp"
#include "ludolab/workflows/command_line.hpp"
#include "ludolab/workflows/cores.hpp"
#include "ludolab/workflows/machine.hpp"
#include "ludolab/workflows/match/entrants.hpp"

namespace ludolab {
namespace {

constexpr std::size_t kGamesPerThreadInABatch = 16;
/// A judge that fails on this many moves before it scores any is refused at once.
constexpr std::int64_t kMostFailuresBeforeAScore = 100;

std::string judge_hash(const Player& judge, std::uint64_t seed) {
  std::string text =
      fmt::format("{} {} {} {}", judge.spec, judge.weights_hash, program_hash(), seed);
  for (const auto& [file, hash] : judge.engine_files) {
    text += ' ' + hash;
  }
  return fmt::format("{:016x}", hash_text(text));
}

LoggedRun run_to_annotate(LogReader& log, const AnnotateConfig& config, const Runtime& runtime) {
  LoggedRun run =
      run_or_latest(log, config.run, [&](const std::string& note) { runtime.say(note); });
  if (run.games == 0) {
    throw InputError(fmt::format("run {} has no games yet", run.id));
  }
  if (config.only_lost && run.players.size() == 1) {
    throw InputError(
        fmt::format("--lost is for a match, and in run {} one agent has every seat", run.id));
  }
  if (!config.games.empty()) {
    // A wrong number is refused before any game is judged.
    const auto [first, last] = std::ranges::minmax(config.games);
    std::ignore = log.game(run, first);
    std::ignore = log.game(run, last);
  }
  if (const std::vector<std::string> names = names_of(run.players);
      config.player && std::ranges::count(names, *config.player) == 0) {
    throw InputError(fmt::format("--player {} is not in run {}; {}", quote(*config.player), run.id,
                                 suggest(*config.player, names)));
  }
  return run;
}

class Annotator {
 public:
  Annotator(const AnnotateConfig& config, const Runtime& runtime)
      : config_(config),
        runtime_(runtime),
        log_(config.log),
        run_(run_to_annotate(log_, config, runtime)),
        game_(runtime.registry.load_game(run_.game_spec)),
        player_(make_player(runtime.registry, game_, config.agent)),
        hash_(judge_hash(player_, config.seed)),
        failure_(runtime.stop),
        result_{run_.id, player_.spec} {
    for (const PlayerRecord& player : run_.players) {
      if (player.name == config.player) {
        only_player_ = static_cast<int>(result_.players.size());
      }
      result_.players.push_back({player.name});
    }
  }

  AnnotateResult run() {
    const std::set<std::int64_t> chosen(config_.games.begin(), config_.games.end());
    const std::int64_t total = chosen.empty() ? run_.games : std::ssize(chosen);
    start_judges(total);
    ProgressCounter counter(runtime_, "games", 0, total);
    counter.update(0);
    std::vector<GameRecord> batch;
    const auto add = [&](const GameRecord& record) {
      batch.push_back(record);
      if (batch.size() >= kGamesPerThreadInABatch * judges_.size()) {
        judge_all(std::exchange(batch, {}), counter);
      }
    };
    if (chosen.empty()) {
      log_.for_each_game(run_, [&](const GameRecord& record) {
        // A run that is still going may have more games by now.
        if (record.slot.index < run_.games) {
          add(record);
        }
      });
    }
    for (const std::int64_t index : chosen) {
      add(log_.game(run_, index));
    }
    judge_all(batch, counter);
    failure_.rethrow();
    return finish();
  }

 private:
  void start_judges(std::int64_t games) {
    const int threads = static_cast<int>(std::min<std::int64_t>(
        config_.threads.value_or(std::max(available_cores() / player_.threads, 1)), games));
    warn_about_players(runtime_, {&player_, 1}, threads);
    while (std::ssize(judges_) < threads) {
      judges_.emplace_back(*game_.rules, player_, config_.seed, failure_.halt());
    }
    is_writable_ = access(config_.log.c_str(), W_OK) == 0;
    if (!is_writable_) {
      runtime_.warn("the log is read-only, so it will not keep the judgements for a report");
    }
    runtime_.say(fmt::format("Judging {}{} of run {} by {} on {}",
                             config_.only_lost ? "the losses among " : "", count_of(games, "game"),
                             run_.id, player_.name, count_of(threads, "thread")));
  }

  [[nodiscard]] bool is_wanted(const GameRecord& record) const {
    bool plays = !only_player_;
    bool lost = record.winners != 0;
    for (Seat seat = 0; seat < record.seats(); ++seat) {
      if (record.slot.players[seat] == only_player_) {
        plays = true;
        lost = lost && !record.outcome().won_by(seat);
      }
    }
    return plays && (lost || !config_.only_lost);
  }

  void judge_all(const std::vector<GameRecord>& records, ProgressCounter& counter) {
#pragma omp parallel for schedule(dynamic) num_threads(judges_.size())
    for (const GameRecord& record : records) {
      failure_.guard([&] {
        if (is_wanted(record)) {
          annotate(record, judges_[omp_get_thread_num()]);
        }
        const std::scoped_lock lock(mutex_);
        if (!is_halted()) {
          counter.update(++done_, count_of(std::ssize(result_.blunders), "blunder"));
        }
      });
    }
  }

  [[nodiscard]] bool is_halted() const { return failure_.halt().stop_requested(); }

  void annotate(const GameRecord& record, Judge& judge) {
    if (is_halted()) {
      return;
    }
    check_can_set_up(player_, line_at(*game_.rules, record.start_position),
                     fmt::format("game {} starts from one", record.slot.index));
    Annotation annotation{record.slot.index, own_hash(), player_.name, config_.threshold,
                          stored_judgements(record)};
    if (only_player_) {
      annotation.judge += fmt::format(" (only the moves of {})", run_.players[*only_player_].name);
    }
    const std::int64_t earlier_failures = judge.failures();
    if (annotation.plies.empty()) {
      annotation.plies = judge.judge(record, only_player_);
      if (is_halted()) {
        return;
      }
    }
    const bool is_complete = judge.failures() == earlier_failures;
    if (!is_complete) {
      // A report may show it, but the next call tries again.
      annotation.judge_hash += "-incomplete";
    }
    const std::scoped_lock lock(mutex_);
    if (is_writable_ && (is_complete || annotation.has_scores())) {
      (writer_ ? *writer_ : writer_.emplace(config_.log, run_.id)).annotate(annotation);
    }
    collect(record, annotation);
    if (judge.failures() >= kMostFailuresBeforeAScore) {
      check_has_scores(judge.fault());
    }
  }

  void check_has_scores(const std::string& fault) const {
    if (std::ranges::all_of(result_.players,
                            [](const PlayerLosses& player) { return player.moves == 0; })) {
      throw InputError(fmt::format("{} gives no scores, so it cannot judge{}{}",
                                   quote(player_.name), fault.empty() ? "" : "; ", fault));
    }
  }

  [[nodiscard]] std::string own_hash() const {
    return only_player_ ? fmt::format("{}-{}", hash_, *only_player_) : hash_;
  }

  /// Returns none if the log lacks them. Those of all players also serve for one.
  std::vector<Judgement> stored_judgements(const GameRecord& record) {
    const std::scoped_lock lock(mutex_);
    std::optional<Annotation> stored = log_.annotation(run_, record, own_hash());
    if (!stored) {
      stored = log_.annotation(run_, record, hash_);
    }
    std::vector<Judgement> plies = stored.value_or(Annotation()).plies;
    for (std::size_t ply = 0; only_player_ && ply < plies.size(); ++ply) {
      if (const Seat mover = record.plies[ply].mover;
          mover < 0 || record.slot.players[mover] != only_player_) {
        plies[ply] = {};
      }
    }
    return plies;
  }

  [[nodiscard]] std::string replay_command_for(const GameRecord& record, std::size_t ply) const {
    std::vector<std::string> words = {"replay",
                                      "--run",
                                      std::to_string(run_.id),
                                      "--game",
                                      std::to_string(record.slot.index),
                                      "--ply",
                                      std::to_string(ply)};
    if (config_.log != kDefaultLog) {
      words.push_back("--db=" + config_.log);
    }
    const PlayerRecord& mover = run_.players[record.slot.players[record.plies[ply].mover]];
    if (why_not_replayable(run_, mover)) {
      words.insert(words.end(), {"--agent", config_.agent});
    }
    return command_line_of(words);
  }

  void collect(const GameRecord& record, const Annotation& annotation) {
    const Replay replay(*game_.rules, record);
    ++result_.games;
    for (std::size_t ply = 0; ply < record.plies.size(); ++ply) {
      const auto& [score, loss, best] = annotation.plies[ply];
      const PlyRecord& played = record.plies[ply];
      if (!loss || played.mover < 0) {
        continue;
      }
      PlayerLosses& player = result_.players[record.slot.players[played.mover]];
      ++player.moves;
      player.scaled_total_loss += std::llround(*loss * kLoggedScoreScale);
      if (annotation.is_blunder(ply)) {
        ++player.blunders;
        result_.blunders.push_back({record.slot.index, static_cast<int>(ply), player.name,
                                    game_.rules->position_text(replay.states[ply]), played.move,
                                    best, score.value_or(0), *loss, played,
                                    replay_command_for(record, ply)});
      }
    }
  }

  AnnotateResult finish() {
    std::int64_t failures = 0;
    std::string fault;
    for (const Judge& judge : judges_) {
      failures += judge.failures();
      fault = fault.empty() ? judge.fault() : fault;
    }
    result_.stopped = runtime_.stop.stop_requested();
    if (failures > 0 && !result_.stopped) {
      check_has_scores(fault);
      runtime_.warn(fmt::format("the judge gave no score for {}{}{}", count_of(failures, "move"),
                                fault.empty() ? "" : "; ", fault));
    }
    std::ranges::sort(result_.blunders, {}, [](const Blunder& blunder) {
      return std::tuple(-blunder.loss, blunder.game, blunder.ply);
    });
    std::erase_if(result_.players, [](const PlayerLosses& player) { return player.moves == 0; });
    return std::move(result_);
  }

  const AnnotateConfig& config_;
  const Runtime& runtime_;
  LogReader log_;
  LoggedRun run_;
  LoadedGame game_;
  Player player_;
  std::string hash_;
  FirstError failure_;
  std::vector<Judge> judges_;  ///< one for each thread
  std::optional<int> only_player_;
  bool is_writable_ = false;

  std::mutex mutex_;  ///< guards `log_` and what follows
  std::optional<LogWriter> writer_;
  std::int64_t done_ = 0;
  AnnotateResult result_;
};

}  // namespace

AnnotateResult run_annotate(const AnnotateConfig& config, const Runtime& runtime) {
  setting::kThreshold.check(config.threshold);
  setting::kThreads.check(config.threads);
  if (config.only_lost && !config.player) {
    throw InputError("--lost needs --player");
  }
  return Annotator(config, runtime).run();
}

}  // namespace ludolab
