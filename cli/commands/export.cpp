#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/results.hpp"
#include "ludolab/records/formats.hpp"
#include "ludolab/records/logged_book.hpp"
#include "ludolab/records/position_export.hpp"

namespace ludolab::cli {
namespace {

void check_every_game_has_a_result(LogReader& reader, const LoggedRun& run) {
  std::int64_t unfinished = 0;
  reader.for_each_game(run, [&](const GameRecord& record) {
    unfinished += record.reason == kUnfinishedReason ? 1 : 0;
  });
  if (unfinished > 0) {
    throw InputError(
        fmt::format("WTHOR gives every game a result, and run {} has {} without one; pgn and "
                    "transcript can hold those",
                    run.id, count_of(unfinished, "game")));
  }
}

struct Export {
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run_id;
  std::string format = "jsonl";
  bool with_search = false;
  std::string notation;
  std::optional<int> opening_plies;

  Flags flags() {
    std::vector<std::string> formats = names_of(records::all_formats());
    const std::string help =
        "the games as " + list_of(formats, "or") +
        " (default: jsonl); or wthor-players, book, standings, positions or npz";
    formats.insert(formats.end(), {"wthor-players", "book", "standings", "positions", "npz"});
    return {log_flag(log),
            run_flag(run_id, "(default: the latest)"),
            choice_flag("--format", formats, format, help),
            switch_flag("--with-search", with_search,
                        "for jsonl and pgn: add each ply's score, depth and time"),
            choice_flag("--notation", {"iccs", "wxf", "chinese", "algebraic"}, notation,
                        "for Xiangqi in pgn: iccs (default), wxf, chinese or algebraic"),
            number_flag("--opening-plies", {1, 1000}, opening_plies,
                        "for book: from each game (default: 8, or all of an unfinished one)")};
  }

  void check_flags(const Context& context, const LoggedRun& logged) const {
    if (context.json && format != "jsonl" && format != "standings") {
      throw InputError("--format " + format + " is no JSON, and takes no --json");
    }
    if ((format == "npz" || format.starts_with("wthor")) && &context.out == &std::cout &&
        isatty(STDOUT_FILENO) != 0) {
      throw InputError("--format " + format + " is binary; send it to a file, with > FILE");
    }
    if (!notation.empty() && (format != "pgn" || logged.game != "xiangqi")) {
      throw InputError("--notation is for Xiangqi with --format pgn");
    }
    if (with_search && format != "jsonl" && format != "pgn") {
      throw InputError("--with-search is for --format jsonl and pgn");
    }
    if (opening_plies && format != "book") {
      throw InputError("--opening-plies is for --format book");
    }
  }

  void run(const Context& context) const {
    LogReader reader(log);
    const LoggedRun logged = reader.run(run_id);
    check_flags(context, logged);
    if (format == "standings") {
      const Scoreboard board = scoreboard_of(reader, logged);
      return context.json ? print_json(context.out, results_json(logged, board))
                          : void(context.out << standings_csv(logged, board));
    }
    // These two need no rules, and so also serve a game that only another program has.
    const LoadedGame game = format == "jsonl" || format == "csv"
                                ? LoadedGame()
                                : context.registry.load_game(logged.game_spec);
    if (format == "positions" || format == "npz") {
      const PositionExport positions{reader, logged, *game.rules, *game.features};
      format == "npz" ? positions.write_npz(context.out) : positions.write_csv(context.out);
    } else if (format == "book") {
      write_logged_book(*game.rules, reader, logged, opening_plies, context.out);
    } else if (format == "wthor-players") {
      context.out << records::wthor_players(logged);
    } else {
      write_games(context, reader, logged, game);
    }
  }

  void write_games(const Context& context, LogReader& reader, const LoggedRun& logged,
                   const LoadedGame& game) const {
    const records::Format& chosen = records::find_format(format);
    chosen.check_suits(game);
    if (format == "wthor") {
      check_every_game_has_a_result(reader, logged);
    }
    context.out << (context.json ? fmt::format(R"({{"run":{},"games":[)", logged.id) : "")
                << (chosen.heading != nullptr ? chosen.heading(logged) : "");
    std::string refusal;

    reader.for_each_game(logged, [&](const GameRecord& record) {
      // A run that is still playing has more games than its heading counts.
      if (record.slot.index >= logged.games || !refusal.empty()) {
        return;
      }

      try {
        const std::string text =
            chosen.write({game, logged, record,
                          notation.empty() ? std::string_view("iccs") : notation, with_search});
        context.out << (context.json && record.slot.index > 0 ? "," : "")
                    << (context.json ? trim(text) : text);
      } catch (const InputError& error) {
        refusal = error.what();
      }
    });
    if (!refusal.empty()) {
      throw InputError(refusal);
    }
    context.out << (context.json ? "]}\n" : "");
  }
};

}  // namespace

Command export_command() {
  return make_command<Export>(
      "export", "Write a run's games, openings, positions or standings to standard output",
      "export --run 1 --format jsonl");
}

}  // namespace ludolab::cli
