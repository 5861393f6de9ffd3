#include "ludolab/lab/study/profile.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "ludolab/catalog/players.hpp"
#include "ludolab/core/replay.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/eval/fit/scored_positions.hpp"
#include "ludolab/lab/study/lead_tracker.hpp"
#include "ludolab/lab/study/unlike_agents.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"

namespace ludolab::lab {
namespace {

double ratio(auto part, auto whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// Measures games one by one.
class Profiler {
 public:
  /// `calibration` is applied to the agent's scores.
  Profiler(const LoadedGame& game, const Calibration& calibration)
      : rules_(*game.rules),
        features_(*game.features),
        calibration_(calibration),
        evaluator_(game.features->evaluator(game.weights(kDefaultWeights))),
        cells_(rules_.scenery().cells.size()),
        scores_(rules_.seats()) {}

  void add(const GameRecord& game) {
    const Replay replay(rules_, game);
    const Outcome outcome = game.outcome();
    for (Seat seat = 0; seat < rules_.seats(); ++seat) {
      scores_[seat].add(outcome.share(seat, rules_.seats()));
    }
    draws_.add(outcome.is_draw() ? 1 : 0);
    length_.add(static_cast<double>(game.plies.size()));
    measure_play(game, replay);
    if (cells_ > 0) {
      coverage_.add(ratio(cells_used(replay), cells_));
    }
  }

  [[nodiscard]] Profile profile(const LoggedRun& run, const Standings& standings) const {
    // By number of seats, the z with a Bonferroni correction: a fair game shows some seat as biased
    // at most one time in twenty.
    constexpr std::array<double, kMaxSeats + 1> kBonferroniZ = {kZ95,  kZ95,  kZ95, 2.394,
                                                                2.498, 2.576, 2.638};
    const double effective_fraction = 1 / standings.design_effect();
    Profile profile{
        .game = run.game,
        .agent = run.players.front().name,
        .weights = run.players.front().weights_name(),
        .run = run.id,
        .games = standings.games(),
        .distinct_games = standings.distinct_games(),
        .independent_games = effective_fraction * static_cast<double>(standings.games()),
        .draw_rate = draws_.agresti_coull_interval(effective_fraction),
        .length = length_.t_interval(effective_fraction),
        .branching = branching_.t_interval(effective_fraction),
        .lead_changes = lead_changes_.t_interval(effective_fraction),
        .decided_at = fraction(decided_at_, effective_fraction),
        .coverage = fraction(coverage_, effective_fraction)};
    for (const SampleMean& score : scores_) {
      const Estimate wide =
          score.agresti_coull_interval(effective_fraction, kBonferroniZ[rules_.seats()]);
      const double fair = 1.0 / rules_.seats();
      profile.seat_scores.push_back(score.agresti_coull_interval(effective_fraction));
      profile.seat_biases.push_back((wide.low > fair ? 1 : 0) - (wide.high < fair ? 1 : 0));
    }
    for (const auto& [reason, games] : standings.endings()) {
      SampleMean ending;
      ending.add(1, static_cast<double>(games));
      ending.add(0, static_cast<double>(standings.games() - games));
      profile.endings[reason] = ending.agresti_coull_interval(effective_fraction);
    }
    return profile;
  }

 private:
  static std::optional<Estimate> fraction(const SampleMean& mean, double effective_fraction) {
    if (mean.count() < 2) {
      return std::nullopt;
    }
    Estimate estimate = mean.t_interval(effective_fraction);
    estimate.high = std::isinf(estimate.high) ? estimate.high : std::min(estimate.high, 1.0);
    return estimate;
  }

  void measure_play(const GameRecord& game, const Replay& replay) {
    LeadTracker lead(rules_.seats());
    SampleMean choices;
    for (std::size_t index = 0; index < game.plies.size(); ++index) {
      if (const PlyRecord& ply = game.plies[index]; ply.mover != kChance) {
        choices.add(static_cast<double>(rules_.perft(replay.states[index], 1, LastPly::kCounted)));
        lead.record_score(
            ply.mover,
            ply.score ? calibration_.apply(*ply.score, {features_.progress(replay.states[index]),
                                                        ply.depth, rules_.seats()})
                      : expected_result(rules_, *evaluator_, replay.states[index + 1], ply.mover),
            index);
      }
    }
    lead.finish(game.outcome(), game.plies.size());
    branching_.add(choices.value());
    lead_changes_.add(lead.changes());
    if (!game.outcome().is_draw() && !game.plies.empty()) {
      decided_at_.add(ratio(lead.since(), game.plies.size()));
    }
  }

  [[nodiscard]] std::ptrdiff_t cells_used(const Replay& replay) const {
    std::vector<bool> used(cells_);
    for (const AnyState& state : replay.states) {
      for (const Token& token : rules_.tokens(state)) {
        used[token.cell] = true;
      }
    }
    return std::count(used.begin(), used.end(), true);
  }

  const AnyGame& rules_;
  const AnyFeatures& features_;
  Calibration calibration_;
  std::unique_ptr<AnyEvaluator> evaluator_;
  std::size_t cells_;
  std::vector<SampleMean> scores_;
  SampleMean draws_;
  SampleMean length_;
  SampleMean branching_;
  SampleMean lead_changes_;
  SampleMean decided_at_;
  SampleMean coverage_;
};

/// Weights without a calibration, such as the untuned, get one from the variant's own games.
Calibration calibration_for(const LoadedGame& game, LogReader& log, const LoggedRun& run) {
  constexpr std::int64_t kEnoughGames = 2000;
  const std::vector<Calibration> calibrations = run.calibrations();
  if (!calibrations.front().is_identity()) {
    return {};
  }
  ScoredPositions positions(*game.rules, *game.features);
  log.for_each_game(run, [&](const GameRecord& record) {
    if (positions.games() < kEnoughGames) {
      positions.add(record, calibrations);
    }
  });
  return positions.fit();
}

/// The rival is the first player. Two games with one opening are one sample of its score.
Skill skill_of(const Registry& registry, LogReader& log, const LoggedRun& run) {
  std::vector<SampleMean> by_seat(run.seats == 2 ? 2 : 0);
  SampleMean pairs;
  SampleMean draws;
  double first_of_pair = 0;
  const Scoreboard board =
      scoreboard_of(log, run, [&](const GameRecord& game, const Scoreboard& /*board*/) {
        double points = 0;
        for (Seat seat = 0; seat < game.seats(); ++seat) {
          points += game.slot.players[seat] == 0 ? game.outcome().share(seat, game.seats()) : 0;
        }
        draws.add(game.outcome().is_draw() ? 1 : 0);
        if (!by_seat.empty()) {
          by_seat[game.slot.players.front() == 0 ? 0 : 1].add(points);
        }
        if (game.slot.index % 2 == 1) {
          pairs.add((first_of_pair + points) / 2);
        }
        first_of_pair = points;
      });
  const Standings& standings = board.standings();
  const double effective_fraction = 1 / standings.design_effect();
  const AnchoredRating rating = anchored_ratings(standings, run.anchor).front();
  Skill skill{run.id,
              standings.games(),
              run.players.front().name,
              played_as(registry, run.players.front()),
              pairs.agresti_coull_interval(effective_fraction),
              draws.agresti_coull_interval(effective_fraction),
              {rating.elo, rating.error}};
  skill.bound = rating.bound;
  for (const SampleMean& mean : by_seat) {
    skill.seat_scores.push_back(mean.agresti_coull_interval(effective_fraction));
  }
  return skill;
}

std::vector<Spec::Setting> options_of(const LoggedRun& run) {
  return Spec::parse(is_rule_file_text(run.game_spec) ? run.game : run.game_spec).brief().settings;
}

/// How many of the runs have each option's value.
using SettingCounts = std::map<std::pair<std::string, std::string>, std::size_t>;

std::string label_of(const LoggedRun& run, const SettingCounts& counts, std::size_t runs) {
  Spec varied{"", options_of(run)};
  std::erase_if(varied.settings, [&](const Spec::Setting& setting) {
    return counts.at({setting.name, setting.value}) == runs;
  });
  return varied.settings.empty() ? run.game : varied.text().substr(1);
}

}  // namespace

void use_like_weights(std::span<LoadedGame> variants) {
  const auto differ_in = [&](std::string Presets::*name) {
    const auto file_of = [&](const LoadedGame& game) {
      const auto file = game.shipped_weights.find(game.presets.*name);
      return file == game.shipped_weights.end() ? nullptr : file->second.data();
    };
    return std::ranges::any_of(variants, [&](const LoadedGame& game) {
      return file_of(game) != file_of(variants.front());
    });
  };
  for (std::string Presets::*const name : {&Presets::default_network, &Presets::default_weights}) {
    if (differ_in(name)) {
      for (LoadedGame& game : variants) {
        (game.presets.*name).clear();
      }
    }
  }
}

std::vector<Profile> profiles_of(const Registry& registry, LogReader& log,
                                 std::span<const LoggedRun> runs) {
  const auto is_a_variant = [](const LoggedRun& run) {
    return run.games >= 2 && run.kind == kSelfPlayRun;
  };
  SettingCounts counts;
  std::vector<LoadedGame> games;
  for (const LoggedRun& run : runs) {
    for (const auto& [name, value] : options_of(run)) {
      ++counts[{name, value}];
    }
    if (is_a_variant(run)) {
      games.push_back(registry.load_game(run.game_spec));
    }
  }
  use_like_weights(games);

  const std::string caveat = unlike_agents_note(runs);
  std::vector<Profile> profiles;
  for (const LoggedRun& run : runs) {
    if (is_a_variant(run)) {
      const LoadedGame& game = games[profiles.size()];
      Profiler profiler(game, calibration_for(game, log, run));
      const Scoreboard board = scoreboard_of(
          log, run,
          [&](const GameRecord& record, const Scoreboard& /*board*/) { profiler.add(record); });
      profiles.push_back(profiler.profile(run, board.standings()));
      profiles.back().label = label_of(run, counts, runs.size());
      profiles.back().caveat = caveat;
      profiles.back().spec = played_as(registry, run.players.front());
    } else if (run.games >= 2 && !profiles.empty()) {
      profiles.back().skill = skill_of(registry, log, run);
    }
  }
  return profiles;
}

}  // namespace ludolab::lab
