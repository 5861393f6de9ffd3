#include "ludolab/lab/report/report.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <set>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table_export.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text_file.hpp"
#include "ludolab/workflows/output_file.hpp"

namespace ludolab::cli {
namespace {

constexpr std::size_t kMaxRequestedGames = 100;

/// A file of --figures. It replaces only a chart or a table that a report saved.
struct FigureOutput : OutputFile {
  FigureOutput(const std::string& path, const std::string& text,
               const std::vector<std::string>& others)
      : OutputFile("--figures", path, std::bind_front(check_can_replace_figure, text), others) {}
};

struct WriteReport {
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run_id;
  std::optional<std::string> out;
  std::optional<std::string> folder;
  std::vector<std::string> only;
  std::vector<std::string> views;

  Flags flags() {
    return {
        text_flag("--out", "FILE", out, "the HTML file to write"),
        text_flag("--figures", "FOLDER", folder,
                  "save each chart there as SVG, and each table as CSV, Markdown and LaTeX"),
        list_flag("--only", "FILE", only, "with --figures, save only these, as in standings.tex"),
        log_flag(log),
        run_flag(run_id,
                 "the run (default: the latest); a step of training, a study or --vary selects its "
                 "whole job"),
        list_flag("--view", "N", views, "games of the run to put first in the viewer, from 0")};
  }

  void check_flags() const {
    if (!out && !folder) {
      throw InputError("report needs --out FILE, --figures FOLDER or both");
    }
    if (!only.empty() && !folder) {
      throw InputError("--only is for --figures");
    }
    if (!views.empty() && !out) {
      throw InputError("--view is for the page, so it needs --out");
    }
  }

  [[nodiscard]] std::vector<lab::FigureFile> chosen(std::vector<lab::FigureFile> figures) const {
    const std::vector<std::string> names = names_of(figures);
    for (const std::string& name : only) {
      if (std::ranges::count(names, name) == 0) {
        throw InputError(
            fmt::format("--only {} is not in this report; {}", quote(name),
                        names.empty() ? "it has no figure yet" : suggest(name, names)));
      }
    }
    std::erase_if(figures, [&](const lab::FigureFile& figure) {
      return !only.empty() && std::ranges::count(only, figure.name) == 0;
    });
    return figures;
  }

  /// Returns the files' paths. It writes none of them unless it may write all.
  [[nodiscard]] std::vector<std::string> save(const std::vector<lab::FigureFile>& figures) const {
    std::error_code error;
    std::filesystem::create_directories(*folder, error);
    if (error) {
      throw InputError(
          fmt::format("--figures {} cannot be a folder: {}", quote(*folder), error.message()));
    }
    std::vector<FigureOutput> files;
    files.reserve(figures.size());
    for (const lab::FigureFile& figure : figures) {
      const std::string path = std::filesystem::path(*folder) / figure.name;
      if (out && is_same_file(*out, path)) {
        throw InputError(fmt::format("--out {} is also a file of --figures", quote(*out)));
      }
      files.emplace_back(path, figure.text, std::vector{log});
    }
    std::vector<std::string> paths;
    for (const FigureOutput& file : files) {
      file.write(figures[paths.size()].text);
      paths.push_back(file.path());
    }
    return paths;
  }

  void print(const Context& context, const lab::Report& report,
             const std::vector<std::string>& figures) const {
    if (context.json) {
      return print_json(context.out, {{"kind", report.kind},
                                      {"runs", report.runs},
                                      {"games", report.games},
                                      {"out", out ? Json(*out) : Json()},
                                      {"figures", figures},
                                      {"finished", report.is_finished}});
    }
    for (const std::string& path : figures) {
      context.out << printable(path) << '\n';
    }
    std::vector<std::string> written;
    if (out) {
      written.push_back(quote(*out));
    }
    if (folder) {
      written.push_back(
          fmt::format("{} in {}", count_of(std::ssize(figures), "file"), quote(*folder)));
    }
    context.out << fmt::format("Wrote {}: {}, {}{}\n", list_of(written), report.kind,
                               count_of(report.games, "game"),
                               report.is_finished ? "" : ", unfinished");
  }

  void run(const Context& context) const {
    std::optional<OutputFile> page;
    if (out) {
      page.emplace("--out", *out, OutputFile::Kind::kReport, std::vector{log});
    }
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
    if (folder) {
      for (const std::string& message : report.left_out) {
        warn(context, message);
      }
    }
    const std::vector<std::string> figures =
        folder ? save(chosen(report.figures)) : std::vector<std::string>();
    if (page) {
      page->write(report.html);
    }
    print(context, report, figures);
  }
};

}  // namespace

Command report_command() {
  return make_command<WriteReport>("report",
                                   "Write an HTML report on a run, or save its charts and tables",
                                   "report --run 1 --out report.html");
}

}  // namespace ludolab::cli
