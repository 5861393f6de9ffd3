#include "ludolab/lab/report/report.hpp"

#include <algorithm>

#include "ludolab/core/spec.hpp"
#include "ludolab/lab/report/cards.hpp"
#include "ludolab/lab/report/page.hpp"
#include "ludolab/lab/report/viewer.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

Markup one_after_another(std::initializer_list<Markup> parts) {
  Markup all;
  for (const Markup& part : parts) {
    all += part;
  }
  return all;
}

/// Chooses and orders the cards for each kind of work.
struct Editor {
  const Registry& registry;
  LogReader& log;
  const LoggedRun& chosen;
  const std::set<std::int64_t>& asked;

  [[nodiscard]] Digest digest_of(const LoggedRun& run) const {
    return {registry, log, run, run.id == chosen.id ? asked : std::set<std::int64_t>()};
  }

  [[nodiscard]] Markup on_a_run() const {
    const Digest digest = digest_of(chosen);
    Viewer viewer(1);
    viewer.add(digest, chosen.game);
    return one_after_another({standings_card(digest), viewer.section(), cross_table_card(digest),
                              sprt_card(digest), agents_card(registry, chosen),
                              lengths_card(digest), occupancy_card(digest),
                              weights_card(digest, chosen.players), rules_card(digest)});
  }

  /// From the last final match of this attempt, if it has one.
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
  [[nodiscard]] Markup on_training(std::span<const LoggedRun> runs) const {
    std::vector<TrainingTest> tests;
    std::vector<PlayerRecord> ends(2, runs.front().players.front());
    const LoggedRun* latest = &runs.front();
    Viewer viewer(2);
    for (const LoggedRun& run : runs) {
      if (run.sprt && run.games >= 2) {
        tests.emplace_back(run.job->step / 2 + 1, digest_of(run));
        ends.back() =
            tests.back().verdict == Sprt::Verdict::kH1 ? run.players.front() : ends.back();
      } else if (!run.sprt && run.games > 0) {
        latest = &run;
      }
    }
    ends.front().name = "the first incumbent";
    ends.back().name = "the last incumbent";
    const Digest digest = digest_of(*latest);
    if (chosen.job->step == JobStep::kFinalMatch) {
      viewer.add(digest_of(chosen), "The final match");
    } else if (chosen.id != latest->id) {
      viewer.add(digest_of(chosen), fmt::format("Round {}, {}", chosen.job->step / 2 + 1,
                                                chosen.sprt ? "test" : "self-play"));
    }
    viewer.add(digest, fmt::format("Round {}, self-play", latest->job->step / 2 + 1));
    constexpr std::string_view kSubject = " in the last self-play";
    return one_after_another({training_cards(tests, final_gain(runs)), weights_card(digest, ends),
                              viewer.section(), agents_card(registry, *latest),
                              lengths_card(digest, kSubject), occupancy_card(digest, kSubject),
                              rules_card(digest)});
  }

  [[nodiscard]] Markup on_a_study(std::span<const LoggedRun> runs) const {
    constexpr std::ptrdiff_t kMostMapped = 12;
    const std::ptrdiff_t variants =
        std::max<std::ptrdiff_t>(std::ranges::count(runs, kSelfPlayRun, &LoggedRun::kind), 1);
    Viewer viewer(variants);
    Markup by_variant;
    Markup last;
    for (const LoggedRun& run : runs) {
      if (run.kind == kSelfPlayRun) {
        const Digest digest = digest_of(run);
        viewer.add(digest, run.game);
        by_variant += lengths_card(digest, ": " + run.game);
        by_variant += variants <= kMostMapped ? occupancy_card(digest, ": " + run.game) : Markup();
        last = run.id == runs.front().id
                   ? one_after_another({weights_card(digest, run.players), rules_card(digest)})
                   : last;
      } else if (run.id == chosen.id && !asked.empty()) {
        viewer.add(digest_of(run), run.game + ", against the rival");
      }
    }
    return one_after_another(
        {study_cards(profiles_of(registry, log, runs)), viewer.section(), by_variant, last});
  }
};

/// The attempt at its job that a run belongs to.
std::vector<LoggedRun> job_around(LogReader& log, const LoggedRun& run) {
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
                   const std::set<std::int64_t>& asked) {
  const std::string command = run.job && !run.job->args.empty() ? run.job->args.front() : "";
  std::vector<LoggedRun> runs =
      command == "train" || command == "study" ? job_around(log, run) : std::vector<LoggedRun>();
  const Editor editor{registry, log, run, asked};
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
    cards = editor.on_a_run();
  } else if (command == "train") {
    report.kind = "training";
    title = "Training for " + registry.heading(run.game);
    cards = editor.on_training(runs);
    finals = log.final_matches(runs.front());
  } else {
    report.kind = "study";
    title = "Study of " + registry.heading(runs.front().game == runs.back().game
                                               ? run.game
                                               : Spec::parse(run.game).name);
    cards = editor.on_a_study(runs);
  }
  runs.insert(runs.end(), finals.begin(), finals.end());
  std::ranges::sort(runs, {}, &LoggedRun::id);
  for (const LoggedRun& part : runs) {
    report.runs.push_back(part.id);
    report.games += part.games;
  }
  const std::string where = runs.size() == 1
                                ? fmt::format("run {}", run.id)
                                : fmt::format("runs {} to {}", runs.front().id, runs.back().id);
  report.html = page(title, fmt::format("{} in {}", count_of(report.games, "game"), where),
                     runs.front(), cards);
  return report;
}

}  // namespace ludolab::lab
