#include <iostream>

#include <unistd.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/results.hpp"
#include "ludolab/core/error.hpp"
#include "ludolab/selfplay/log_reader.hpp"
#include "ludolab/selfplay/position_export.hpp"

namespace ludolab::cli {
namespace {

Json game_json(const LoggedRun& run, const GameRecord& game) {
  Json agents = Json::array();
  for (const int player : game.slot.players) {
    agents.push_back(run.players[player].name);
  }
  return {{"game", run.game},
          {"index", game.slot.index},
          {"agents", agents},
          {"moves", game.column(&PlyRecord::move)},
          {"winners", game.outcome().winning_seats()},
          {"reason", game.reason},
          {"final_position", game.final_position},
          {"opening_plies", game.opening_plies},
          {"start_position", or_null(game.start_position)},
          {"forfeit", or_null(game.forfeit)},
          {"fault", or_null(game.fault)},
          {"seed", game.seed}};
}

Json search_json(const GameRecord& game) {
  Json scores = Json::array();
  for (const PlyRecord& ply : game.plies) {
    scores.push_back(or_null(ply.score));
  }
  return {{"movers", game.column(&PlyRecord::mover)},
          {"scores", scores},
          {"depths", game.column(&PlyRecord::depth)},
          {"nodes", game.column(&PlyRecord::nodes)},
          {"microseconds", game.column(&PlyRecord::microseconds)}};
}

struct Export {
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run_id;
  std::string format = "jsonl";
  bool with_search = false;

  Flags flags() {
    return {
        log_flag(log), run_flag(run_id, "(default: the latest)"),
        choice_flag("--format", {"jsonl", "standings", "positions", "npz"}, format,
                    "jsonl (default): the games; standings, positions: CSV; npz: for NumPy"),
        switch_flag("--with-search", with_search, "add each ply's score, depth, nodes and time")};
  }

  void run(const Context& context) const {
    LogReader reader(log);
    const LoggedRun logged = reader.run(run_id);
    if (format == "jsonl") {
      write_games(context, reader, logged);
    } else if (format != "standings") {
      write_positions(context, reader, logged);
    } else if (context.json) {
      print_json(context.out, results_json(logged, scoreboard_of(reader, logged)));
    } else {
      context.out << standings_csv(logged, scoreboard_of(reader, logged));
    }
  }

  void write_positions(const Context& context, LogReader& reader, const LoggedRun& logged) const {
    if (context.json) {
      throw InputError("--format " + format + " is no JSON, and takes no --json");
    }
    if (format == "npz" && &context.out == &std::cout && isatty(STDOUT_FILENO) != 0) {
      throw InputError("--format npz is binary; send it to a file, as in > positions.npz");
    }
    const LoadedGame game = context.registry.load_game(logged.game_spec);
    const PositionExport positions{reader, logged, *game.rules, *game.features};
    format == "npz" ? positions.write_npz(context.out) : positions.write_csv(context.out);
  }

  void write_games(const Context& context, LogReader& reader, const LoggedRun& logged) const {
    Json all = Json::array();
    reader.for_each_game(logged, [&](const GameRecord& game) {
      Json line = game_json(logged, game);
      if (with_search) {
        line.update(search_json(game));
      }
      if (context.json) {
        all.push_back(std::move(line));
      } else {
        print_json(context.out, line);
      }
    });
    if (context.json) {
      print_json(context.out, {{"run", logged.id}, {"games", all}});
    }
  }
};

}  // namespace

Command export_command() {
  return make_command<Export>("export",
                              "Write a run's games, positions or standings to standard output",
                              "export --run 1 --format jsonl");
}

}  // namespace ludolab::cli
