#include <iostream>

#include <fmt/core.h>
#include <unistd.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/results.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/records/game_export.hpp"
#include "ludolab/records/logged_book.hpp"
#include "ludolab/records/position_export.hpp"
#include "ludolab/selfplay/log/job_runs.hpp"
#include "ludolab/util/join.hpp"

namespace ludolab::cli {
namespace {

/// The notations that `--notation` chooses among.
struct NotationChoices {
  explicit NotationChoices(const Registry& registry) {
    std::vector<std::string> help_by_game;
    for (const GameKind& kind : registry.games()) {
      std::vector<std::string> own = names_of(kind.record_conventions.pgn.notations);
      if (own.size() > 1) {
        names.insert(names.end(), own.begin(), own.end());
        titles.emplace_back(kind.record_conventions.title);
        own.front() += " (default)";
        help_by_game.push_back(fmt::format("for {} in pgn: {}", titles.back(), list_of(own, "or")));
      }
    }
    help = join(help_by_game, "; ");
  }

  std::vector<std::string> names;
  std::vector<std::string> titles;  ///< the games that have several notations
  std::string help;
};

bool has_notation(const Registry& registry, std::string_view game, std::string_view notation) {
  for (const GameKind& kind : registry.games()) {
    for (const records::Notation& own : kind.record_conventions.pgn.notations) {
      if (kind.name == game.substr(0, game.find(':')) && own.name == notation) {
        return true;
      }
    }
  }
  return false;
}

struct Export {
  const Registry& registry;
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run_id;
  std::string format = "jsonl";
  bool with_search = false;
  std::string notation;
  std::optional<int> opening_plies;

  Flags flags() {
    std::vector<std::string> formats;
    std::vector<std::string> others;
    for (const records::Format& known : registry.formats()) {
      if (known.is_writable()) {
        (known.holds_games() ? formats : others).emplace_back(known.name);
      }
    }
    others.insert(others.end(), {"book", "standings", "positions", "npz"});
    const std::string help = fmt::format("the games as {} (default: jsonl); or {}",
                                         list_of(formats, "or"), list_of(others, "or"));
    formats.insert(formats.end(), others.begin(), others.end());
    Flags all = {log_flag(log), run_flag(run_id, "the run to export (default: the latest)"),
                 choice_flag("--format", formats, format, help),
                 switch_flag("--with-search", with_search,
                             "for jsonl and pgn: add each ply's score, depth and time")};
    if (const NotationChoices notations(registry); !notations.names.empty()) {
      all.push_back(choice_flag("--notation", notations.names, notation, notations.help));
    }
    all.push_back(
        number_flag("--opening-plies", {1, 1000}, opening_plies,
                    "for book: plies taken from each game (default: 8, or all if unfinished)"));
    return all;
  }

  /// Returns null if `format` is not a game record format.
  [[nodiscard]] const records::Format* record_format() const {
    for (const records::Format& known : registry.formats()) {
      if (known.name == format) {
        return &known;
      }
    }
    return nullptr;
  }

  void check_flags(const Context& context, const LoggedRun& logged) const {
    if (context.json && format != "jsonl" && format != "standings") {
      throw InputError("--format " + format + " is not JSON, and takes no --json");
    }
    const bool is_binary =
        record_format() == nullptr ? format == "npz" : record_format()->is_binary;
    if (is_binary && &context.out == &std::cout && isatty(STDOUT_FILENO) != 0) {
      throw InputError("--format " + format + " is binary; send it to a file, with > FILE");
    }
    if (!notation.empty() && (format != "pgn" || !has_notation(registry, logged.game, notation))) {
      throw InputError(fmt::format("--notation is for {} with --format pgn",
                                   list_of(NotationChoices(registry).titles)));
    }
    if (with_search && format != "jsonl" && format != "pgn") {
      throw InputError("--with-search is for --format jsonl and pgn");
    }
    if (opening_plies && format != "book") {
      throw InputError("--opening-plies is for --format book");
    }
  }

  void write_standings(const Context& context, LogReader& reader, const LoggedRun& logged) const {
    const bool all_variants = logged.is_of_varied_tournament() && !run_id;
    std::vector<ScoredRun> runs;
    for (const LoggedRun& run : all_variants ? runs_of_job(reader, logged) : std::vector{logged}) {
      if (runs.empty() || run.games > 0) {
        runs.push_back({run, scoreboard_of(reader, run)});
      }
    }
    if (context.json) {
      print_json(context.out, exported_results_json(runs, all_variants));
    } else {
      context.out << standings_csv(runs);
    }
  }

  void run(const Context& context) const {
    LogReader reader(log);
    LoggedRun logged = format == "standings"
                           ? reader.run(run_id)
                           : run_or_latest(reader, run_id, [&](const std::string& note) {
                               context.err << note << '\n';
                             });
    check_flags(context, logged);
    if (format == "standings") {
      return write_standings(context, reader, logged);
    }
    // A format that needs no rules can also export a game that is not in this program's registry.
    const bool needs_rules = record_format() == nullptr || record_format()->needs_rules;
    const LoadedGame game = needs_rules ? registry.load_game(logged.game_spec) : LoadedGame();
    if (format == "positions" || format == "npz") {
      const PositionExport positions{reader, logged, *game.rules, *game.features};
      format == "npz" ? positions.write_npz(context.out) : positions.write_csv(context.out);
    } else if (format == "book") {
      write_logged_book(*game.rules, reader, logged, opening_plies, context.out);
    } else {
      logged.tags = reader.tag_summary(logged);
      const records::GameBinding binding = registry.record_binding(game);
      const records::GameExport games{reader, logged, binding, notation, with_search};
      context.json ? games.write_json(context.out) : games.write(format, context.out);
      if (const std::vector<std::string> tags = games.tags_left_out(format); !tags.empty()) {
        warn(context, fmt::format("{} has no place for these tags: {}", format,
                                  printable(join(tags, ", "))));
      }
    }
  }
};

}  // namespace

Command export_command(const Registry& registry) {
  return make_command<Export>(
      "export", "Write a run's games, openings, positions or standings to standard output",
      "export --run 1 --format jsonl", registry);
}

}  // namespace ludolab::cli
