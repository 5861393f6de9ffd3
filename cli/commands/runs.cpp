#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/selfplay/log/run_settings_json.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

Json run_json(const LoggedRun& run) {
  Json agents = Json::array();
  for (const PlayerRecord& player : run.players) {
    agents.push_back({{"name", player.name},
                      {"spec", player.spec},
                      {"weights", or_null(player.weights_name())},
                      {"weights_hash", or_null(player.weights_hash)},
                      {"engine_name", or_null(player.engine_name)},
                      {"engine_files", player.engine_files}});
  }
  return {{"run", run.id},
          {"kind", run.kind},
          {"game", run.game},
          {"games", run.games},
          {"planned", run.is_open_ended() ? Json() : Json(run.settings.games)},
          {"game_spec", run.game_spec},
          {"agents", agents},
          {"seed", run.settings.seed},
          {"opening_plies", run.settings.opening_plies},
          {"max_plies", run.settings.max_plies},
          {"threads", run.settings.threads},
          {"settings", Json::parse(settings_json(run))},
          {"command", run.command},
          {"folder", run.folder},
          {"version", run.version},
          {"processor", run.processor},
          {"started", run.started},
          {"notes", run.notes}};
}

std::string list_text(const Registry& registry, const std::vector<LoggedRun>& runs) {
  Table table("><<<><", {"run", "started", "kind", "game", "games", "agents"});
  for (const LoggedRun& run : runs) {
    table.add({std::to_string(run.id), run.started, run.kind, registry.heading(run.game),
               run.is_open_ended() ? fmt::format("{}", run.games)
                                   : fmt::format("{}/{}", run.games, run.settings.games),
               run.kind == kImportRun ? count_of(std::ssize(run.players), "name")
                                      : join(names_of(run.players), " ")});
  }
  return table.text();
}

std::string details_text(const LoggedRun& run) {
  Table table("<<");
  table.add({"command", run.command});
  const bool is_composed = is_rule_file_text(run.game_spec);
  table.add({"game", is_composed ? run.game : Spec::parse(run.game_spec).brief().text()});
  for (const PlayerRecord& player :
       std::span(run.players).first(run.kind == kImportRun ? 0 : run.players.size())) {
    table.add({"agent",
               player.spec +
                   (player.weights_hash.empty() ? "" : " (weights " + player.weights_hash + ")")});
    if (!player.engine_name.empty()) {
      table.add({"engine", player.engine_name});
    }
  }
  table.add({"settings", fmt::format("--seed {} --opening-plies {} --max-plies {} --threads {}",
                                     run.settings.seed, run.settings.opening_plies,
                                     run.settings.max_plies, run.settings.threads)});
  table.add({"version", run.version});
  table.add({"processor", run.processor});
  for_each_line(run.notes, [&](std::string_view note, int /*number*/) {
    table.add({"note", std::string(note)});
  });
  return table.text() + (is_composed ? '\n' + run.game_spec : "");
}

struct Runs {
  std::string log = kDefaultLog;
  std::optional<std::int64_t> run_id;

  Flags flags() {
    return {log_flag(log),
            run_flag(run_id, "show only this run, with the settings needed to repeat it")};
  }

  void run(const Context& context) const {
    LogReader reader(log);
    const std::vector<LoggedRun> runs = run_id ? std::vector{reader.run(run_id)} : reader.runs();
    if (context.json) {
      Json list = Json::array();
      for (const LoggedRun& logged : runs) {
        list.push_back(run_json(logged));
      }
      print_json(context.out, {{"runs", list}});
    } else {
      context.out << list_text(context.registry, runs)
                  << (run_id ? '\n' + details_text(runs.front()) : "");
    }
  }
};

}  // namespace

Command runs_command() {
  return make_command<Runs>("runs", "List the runs in a log", "runs --run 1");
}

}  // namespace ludolab::cli
