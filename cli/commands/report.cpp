#include "ludolab/lab/report/report.hpp"

#include <set>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/workflows/output_file.hpp"

namespace ludolab::cli {
namespace {

constexpr std::size_t kMaxRequestedGames = 100;

struct WriteReport {
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run_id;
  std::string out;
  std::vector<std::string> views;

  Flags flags() {
    return {
        required(text_flag("--out", "FILE", out, "the HTML file to write")), log_flag(log),
        run_flag(run_id,
                 "the run (default: the latest); a training or study step selects its whole job"),
        list_flag("--view", "N", views, "games of the run to put first in the viewer, from 0")};
  }

  void run(const Context& context) const {
    const OutputFile page("--out", out, OutputFile::Kind::kReport, {log});
    LogReader reader(log);
    const LoggedRun logged = reader.run(run_id);
    if (views.size() > kMaxRequestedGames) {
      throw InputError(
          fmt::format("--view takes up to {} games, not {}", kMaxRequestedGames, views.size()));
    }
    std::set<std::int64_t> requested;
    for (const std::string& view : views) {
      requested.insert(
          std::stoll(Option::integer("--view", {0, logged.games - 1}, {}, "").canonical(view)));
    }
    const lab::Report report = lab::make_report(context.registry, reader, logged, requested);
    page.write(report.html);
    if (context.json) {
      print_json(
          context.out,
          {{"kind", report.kind}, {"runs", report.runs}, {"games", report.games}, {"out", out}});
    } else {
      context.out << fmt::format("Wrote {}: {}, {}\n", quote(out), report.kind,
                                 count_of(report.games, "game"));
    }
  }
};

}  // namespace

Command report_command() {
  return make_command<WriteReport>(
      "report", "Write an HTML report on a tournament, a training run or a study",
      "report --run 1 --out report.html");
}

}  // namespace ludolab::cli
