#include "ludolab/lab/report/report.hpp"

#include <algorithm>
#include <utility>

#include "ludolab/core/spec.hpp"
#include "ludolab/lab/report/cards.hpp"
#include "ludolab/lab/report/page.hpp"
#include "ludolab/lab/report/viewer.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

constexpr std::size_t kMaxMappedVariants = 12;

Markup concatenate(std::initializer_list<Markup> parts) {
  Markup all;
  for (const Markup& part : parts) {
    all += part;
  }
  return all;
}

/// Chooses and orders the cards for each kind of report.
struct ReportBuilder {
  const Registry& registry;
  LogReader& log;
  const LoggedRun& chosen;
  const std::set<std::int64_t>& requested;
  std::vector<std::string>& left_out;

  [[nodiscard]] RunSummary summary_of(const LoggedRun& run) const {
    return {registry, log, run, run.id == chosen.id ? requested : std::set<std::int64_t>()};
  }

  [[nodiscard]] Markup run_report() const {
    RunSummary summary = summary_of(chosen);
    Viewer viewer(1);
    viewer.add(summary, chosen.game);
    const Markup details = concatenate(
        {cross_table_card(summary), viewer.section(), sprt_card(summary),
         agents_card(registry, {&chosen, 1}), lengths_card(summary), occupancy_card(summary),
         weights_card(summary, chosen.players), rules_card(summary)});
    const ScoredRun scored{chosen, std::move(summary.board)};
    const Markup curves = sweep_cards({&scored, 1}, left_out);
    return concatenate({curves, standings_card({&scored, 1}),
                        curves.text().empty() ? ratings_card(scored) : Markup(), details});
  }

  [[nodiscard]] Markup variants_report(std::span<const LoggedRun> runs) const {
    std::vector<ScoredRun> scored;
    Viewer viewer(runs.size());
    Markup by_variant;
    Markup last;
    std::set<std::string> games;
    for (const LoggedRun& run : runs) {
      const std::string subject = ": " + variant_label(run);
      RunSummary summary = summary_of(run);
      if (summary.board.standings().games() > 0) {
        viewer.add(summary, run.game);
        by_variant += concatenate(
            {cross_table_card(summary, subject), sprt_card(summary, subject),
             lengths_card(summary, subject),
             runs.size() <= kMaxMappedVariants ? occupancy_card(summary, subject) : Markup()});
      }
      if (games.insert(Spec::parse(run.game).name).second) {
        last += about_run(run, concatenate({weights_card(summary, run.players, subject),
                                            rules_card(summary, subject)}));
      }
      scored.push_back({run, std::move(summary.board)});
    }
    return concatenate({sweep_cards(scored, left_out), standings_card(scored), viewer.section(),
                        agents_card(registry, runs), by_variant, last});
  }

  /// The Elo gain in this attempt's latest finished final match, if there is one.
  [[nodiscard]] std::optional<AnchoredRating> final_gain(std::span<const LoggedRun> steps) const {
    std::optional<AnchoredRating> gain;
    for (const LoggedRun& run : log.final_matches(steps.front())) {
      if (run.games == run.settings.games) {
        gain = anchored_ratings(scoreboard_of(log, run).standings(), run.anchor).front();
      }
    }
    return gain;
  }

  /// A round is self-play by the incumbent, and then a test whose first player is the candidate.
  [[nodiscard]] Markup training_report(std::span<const LoggedRun> runs) const {
    std::vector<TrainingTest> tests;
    std::vector<PlayerRecord> ends(2, runs.front().players.front());
    const LoggedRun* latest = &runs.front();
    Viewer viewer(2);
    for (const LoggedRun& run : runs) {
      if (run.sprt && run.games >= 2) {
        tests.emplace_back(run.job->step / 2 + 1, summary_of(run));
        ends.back() =
            tests.back().verdict == Sprt::Verdict::kH1 ? run.players.front() : ends.back();
      } else if (!run.sprt && run.games > 0) {
        latest = &run;
      }
    }
    ends.front().name = "the first incumbent";
    ends.back().name = "the last incumbent";
    const RunSummary summary = summary_of(*latest);
    if (chosen.job->step == JobStep::kFinalMatch) {
      viewer.add(summary_of(chosen), "The final match");
    } else if (chosen.id != latest->id) {
      viewer.add(summary_of(chosen), fmt::format("Round {}, {}", chosen.job->step / 2 + 1,
                                                 chosen.sprt ? "test" : "self-play"));
    }
    viewer.add(summary, fmt::format("Round {}, self-play", latest->job->step / 2 + 1));
    constexpr std::string_view kSubject = " in the last self-play";
    return concatenate({training_cards(tests, final_gain(runs)), weights_card(summary, ends),
                        viewer.section(), agents_card(registry, {latest, 1}),
                        lengths_card(summary, kSubject), occupancy_card(summary, kSubject),
                        rules_card(summary)});
  }

  [[nodiscard]] Markup study_report(std::span<const LoggedRun> runs) const {
    const std::size_t variants =
        std::max<std::size_t>(std::ranges::count(runs, kSelfPlayRun, &LoggedRun::kind), 1);
    Viewer viewer(variants);
    std::vector<ScoredRun> rival_matches;
    Markup by_variant;
    Markup last;
    for (const LoggedRun& run : runs) {
      if (run.kind == kSelfPlayRun) {
        const RunSummary summary = summary_of(run);
        viewer.add(summary, run.game);
        by_variant += lengths_card(summary, ": " + run.game);
        by_variant +=
            variants <= kMaxMappedVariants ? occupancy_card(summary, ": " + run.game) : Markup();
        last =
            run.id == runs.front().id
                ? about_run(run,
                            concatenate({weights_card(summary, run.players), rules_card(summary)}))
                : last;
        continue;
      }
      rival_matches.push_back({run, scoreboard_of(log, run)});
      if (run.id == chosen.id && !requested.empty()) {
        viewer.add(summary_of(run), run.game + ", against the rival");
      }
    }
    return concatenate({study_cards(profiles_of(registry, log, runs), runs),
                        sweep_cards(rival_matches, left_out), viewer.section(), by_variant, last});
  }
};

/// The game of all the runs, without the options in which they differ.
std::string games_heading(const Registry& registry, std::span<const LoggedRun> runs) {
  const std::string& first = runs.front().game;
  const std::string name = Spec::parse(first).name;
  if (std::ranges::any_of(
          runs, [&](const LoggedRun& run) { return Spec::parse(run.game).name != name; })) {
    return "several games";
  }
  return registry.heading(first == runs.back().game ? first : name);
}

/// Whether a job lacks a run that must follow its last one.
bool lacks_a_step(std::span<const LoggedRun> steps) {
  const LoggedRun& last = steps.back();
  if (last.job && last.job->workflow == JobStep::kTrain) {
    return !last.sprt;
  }
  return last.variant &&
         std::ranges::count(steps, steps.front().kind, &LoggedRun::kind) < last.variant->count;
}

Markup unfinished_notice(std::span<const LoggedRun> runs, std::int64_t games) {
  std::int64_t planned = 0;
  for (const LoggedRun& run : runs) {
    planned += run.settings.games;
  }
  // The total is unknown with an SPRT, and in a job that logs each run when it begins.
  const LoggedRun& first = runs.front();
  const bool has_a_total = !first.sprt && (!first.job || first.is_of_varied_tournament());
  return markup(
      "<p class='full unfinished' role='status'><strong>This run is unfinished:</strong> it has {} "
      "so far. "
      "It is still going, or it was stopped and <code>ludolab resume</code> continues it.</p>\n",
      has_a_total ? fmt::format("{} of its {}", games, count_of(planned, "game"))
                  : count_of(games, "game"));
}

}  // namespace

Report make_report(const Registry& registry, LogReader& log, const LoggedRun& run,
                   const std::set<std::int64_t>& requested) {
  const std::string workflow = run.job ? run.job->workflow : "";
  std::vector<LoggedRun> runs = {run};
  std::vector<LoggedRun> finals;
  Report report{.kind = run.kind};
  const ReportBuilder builder{registry, log, run, requested, report.left_out};
  std::string title;
  Markup cards;
  if (workflow == JobStep::kTrain) {
    runs = runs_of_job(log, run);
    report.kind = "training";
    title = "Training for ";
    cards = builder.training_report(runs);
    finals = log.final_matches(runs.front());
  } else if (workflow == JobStep::kStudy) {
    runs = runs_of_job(log, run);
    report.kind = "study";
    title = "Study of ";
    cards = builder.study_report(runs);
  } else if (run.is_of_varied_tournament()) {
    runs = runs_of_job(log, run);
    title = "Tournament of ";
    cards = builder.variants_report(runs);
  } else {
    const std::string_view match = run.kind == kImportRun ? "Records of " : "Tournament of ";
    title = run.kind == kSelfPlayRun ? "Self-play of " : match;
    cards = builder.run_report();
  }
  if (run.variant && std::cmp_greater(run.variant->count, kMaxMappedVariants)) {
    report.left_out.push_back(
        fmt::format("the maps of occupancy are left out, since there are more than {} variants",
                    kMaxMappedVariants));
  }
  title += games_heading(registry, runs);
  cards = about_run(run, std::move(cards));
  report.figures = link_figures(cards);

  const auto is_done = [&](const LoggedRun& part) { return is_finished(log, part); };
  report.is_finished = !lacks_a_step(runs) && std::ranges::all_of(runs, is_done) &&
                       (finals.empty() || is_done(finals.back()));
  runs.insert(runs.end(), finals.begin(), finals.end());

  for (const LoggedRun& part : runs) {
    report.runs.push_back(part.id);
    report.games += part.games;
  }
  std::sort(report.runs.begin(), report.runs.end());
  const std::string where =
      runs.size() == 1 ? fmt::format("run {}", run.id)
                       : fmt::format("runs {} to {}", report.runs.front(), report.runs.back());
  if (!report.is_finished) {
    cards = unfinished_notice(runs, report.games) += cards;
  }
  report.html = page(title, fmt::format("{} in {}", count_of(report.games, "game"), where),
                     runs.front(), cards);
  return report;
}

}  // namespace ludolab::lab
