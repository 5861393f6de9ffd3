#include "ludolab/lab/report/report.hpp"

#include <algorithm>

#include "ludolab/core/spec.hpp"
#include "ludolab/lab/report/cards.hpp"
#include "ludolab/lab/report/page.hpp"
#include "ludolab/lab/report/viewer.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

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

  [[nodiscard]] RunSummary summary_of(const LoggedRun& run) const {
    return {registry, log, run, run.id == chosen.id ? requested : std::set<std::int64_t>()};
  }

  [[nodiscard]] Markup run_report() const {
    const RunSummary summary = summary_of(chosen);
    Viewer viewer(1);
    viewer.add(summary, chosen.game);
    return concatenate({standings_card(summary), viewer.section(), cross_table_card(summary),
                        sprt_card(summary), agents_card(registry, chosen), lengths_card(summary),
                        occupancy_card(summary), weights_card(summary, chosen.players),
                        rules_card(summary)});
  }

  /// The Elo gain in this attempt's latest finished final match, if there is one.
  [[nodiscard]] std::optional<Rating> final_gain(std::span<const LoggedRun> steps) const {
    std::optional<Rating> gain;
    for (const LoggedRun& run : log.final_matches(steps.front())) {
      if (run.games == run.settings.games) {
        gain = scoreboard_of(log, run).standings().ratings().of(0, run.anchor);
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
                        viewer.section(), agents_card(registry, *latest),
                        lengths_card(summary, kSubject), occupancy_card(summary, kSubject),
                        rules_card(summary)});
  }

  [[nodiscard]] Markup study_report(std::span<const LoggedRun> runs) const {
    constexpr std::ptrdiff_t kMaxMappedVariants = 12;
    const std::ptrdiff_t variants =
        std::max<std::ptrdiff_t>(std::ranges::count(runs, kSelfPlayRun, &LoggedRun::kind), 1);
    Viewer viewer(variants);
    Markup by_variant;
    Markup last;
    for (const LoggedRun& run : runs) {
      if (run.kind == kSelfPlayRun) {
        const RunSummary summary = summary_of(run);
        viewer.add(summary, run.game);
        by_variant += lengths_card(summary, ": " + run.game);
        by_variant +=
            variants <= kMaxMappedVariants ? occupancy_card(summary, ": " + run.game) : Markup();
        last = run.id == runs.front().id
                   ? concatenate({weights_card(summary, run.players), rules_card(summary)})
                   : last;
      } else if (run.id == chosen.id && !requested.empty()) {
        viewer.add(summary_of(run), run.game + ", against the rival");
      }
    }
    return concatenate(
        {study_cards(profiles_of(registry, log, runs)), viewer.section(), by_variant, last});
  }
};

/// The runs of the job attempt that `run` belongs to.
std::vector<LoggedRun> attempt_containing(LogReader& log, const LoggedRun& run) {
  std::vector<LoggedRun> found;
  for (std::vector<LoggedRun>& attempt : log.attempts(run.job->key)) {
    if (attempt.front().id <= run.id) {
      found = std::move(attempt);
    }
  }
  return found;
}

}  // namespace

Report make_report(const Registry& registry, LogReader& log, const LoggedRun& run,
                   const std::set<std::int64_t>& requested) {
  const std::string command = run.job ? run.job->workflow : "";
  std::vector<LoggedRun> runs = command == "train" || command == "study"
                                    ? attempt_containing(log, run)
                                    : std::vector<LoggedRun>();
  const ReportBuilder builder{registry, log, run, requested};
  Report report;
  std::string title;
  Markup cards;
  std::vector<LoggedRun> finals;
  if (runs.empty()) {
    runs = {run};
    report.kind = run.kind;
    const std::string_view match = run.kind == kImportRun ? "Records" : "Tournament";
    title = fmt::format("{} of {}", run.kind == kSelfPlayRun ? "Self-play" : match,
                        registry.heading(run.game));
    cards = builder.run_report();
  } else if (command == "train") {
    report.kind = "training";
    title = "Training for " + registry.heading(run.game);
    cards = builder.training_report(runs);
    finals = log.final_matches(runs.front());
  } else {
    report.kind = "study";
    title = "Study of " + registry.heading(runs.front().game == runs.back().game
                                               ? run.game
                                               : Spec::parse(run.game).name);
    cards = builder.study_report(runs);
  }
  runs.insert(runs.end(), finals.begin(), finals.end());

  for (const LoggedRun& part : runs) {
    report.runs.push_back(part.id);
    report.games += part.games;
  }
  std::sort(report.runs.begin(), report.runs.end());
  const std::string where =
      runs.size() == 1 ? fmt::format("run {}", run.id)
                       : fmt::format("runs {} to {}", report.runs.front(), report.runs.back());
  report.html = page(title, fmt::format("{} in {}", count_of(report.games, "game"), where),
                     runs.front(), cards);
  return report;
}

}  // namespace ludolab::lab
