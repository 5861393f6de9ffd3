#include "ludolab/workflows/analysis/annotate.hpp"

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/workflows/analysis/blunder_file.hpp"

namespace ludolab::cli {
namespace {

constexpr std::size_t kBlundersShown = 10;

Json annotation_json(const AnnotateResult& result) {
  Json blunders = Json::array();
  for (const Blunder& blunder : result.blunders) {
    blunders.push_back({{"game", blunder.game},
                        {"ply", blunder.ply},
                        {"agent", blunder.agent},
                        {"position", blunder.position},
                        {"move", blunder.move},
                        {"best", blunder.best},
                        {"loss", blunder.loss},
                        {"score", blunder.score},
                        {"command", blunder.command}});
  }
  Json players = Json::array();
  for (const PlayerLosses& player : result.players) {
    players.push_back({{"name", player.name},
                       {"moves", player.moves},
                       {"blunders", player.blunders},
                       {"mean_loss", player.mean_loss()}});
  }
  return {{"run", result.run},
          {"judge", result.judge},
          {"games", result.games},
          {"players", players},
          {"blunders", blunders}};
}

/// Reads `3`, `0-9` or a list of those with commas.
void add_games(std::string_view list, std::vector<std::int64_t>& games) {
  constexpr std::int64_t kMostInARange = 1'000'000;
  for (const std::string_view text : split(list, ',')) {
    const std::optional<NumberRange> range = parse_range(text);
    if (!range || range->last - range->first >= kMostInARange) {
      throw InputError(
          fmt::format("--game {} is not a game's number, or a rising range such as 0-9 of up to a "
                      "million games",
                      quote(text)));
    }
    for (std::int64_t more = 0; more <= range->last - range->first; ++more) {
      games.push_back(range->first + more);
    }
  }
}

std::string annotation_text(const AnnotateResult& result, std::size_t shown, double threshold) {
  std::string text;
  for (const Blunder& blunder : std::span(result.blunders).first(shown)) {
    text += fmt::format(
        "Game {}, ply {}: {} played {} and lost {:.3f}\n"
        "  better    {}, with {:.3f}\n{}  position  {}\n  repeat    {}\n\n",
        blunder.game, blunder.ply, blunder.agent, blunder.move, blunder.loss, blunder.best,
        blunder.score,
        blunder.search.score ? "  it saw    " + search_text(blunder.search) + '\n' : "",
        blunder.position, blunder.command);
  }
  Table table("<>>>", {"agent", "moves judged", "blunders", "mean loss"});
  for (const PlayerLosses& player : result.players) {
    table.add({player.name, std::to_string(player.moves), std::to_string(player.blunders),
               fmt::format("{:.4f}", player.mean_loss())});
  }
  return text + fmt::format("{}\nA blunder loses at least {} of the point. Run {}, {}.\n",
                            table.text(), threshold, result.run, count_of(result.games, "game"));
}

struct Annotate {
  AnnotateConfig config;
  std::optional<std::size_t> top;
  std::optional<std::string> out;

  Flags flags() {
    return {
        log_flag(config.log),
        run_flag(config.run, "the run to judge (default: the latest)"),
        text_flag("--agent", "JUDGE", config.agent,
                  fmt::format("the judge, which should be stronger than the players (default: {})",
                              config.agent)),
        real_flag(setting::kThreshold, config.threshold,
                  fmt::format("the least loss of expected result that is a blunder (default: {})",
                              config.threshold)),
        {"--game", "N", "judge only these games, from 0, or a range such as 0-9",
         [this](const std::string& value) { add_games(value, config.games); }, Flag::Values::kMany},
        text_flag("--player", "NAME", config.player, "judge only this agent's moves"),
        switch_flag("--lost", config.only_lost, "judge only the games that --player lost"),
        number_flag("--top", {1, kMostGames}, top,
                    fmt::format("keep only the costliest blunders (default: print {}, and give "
                                "all to --json and --out)",
                                kBlundersShown)),
        text_flag("--out", "FILE", out, "write the blunders as a test suite for 'analyse --file'"),
        number_flag(setting::kSeed, config.seed, "fixes the judge's randomness (default: 0)"),
        threads_flag(config.threads, "games to judge at once (default: all cores)")};
  }

  void run(const Context& context) const {
    std::optional<BlunderFile> file;
    if (out) {
      file.emplace(*out, config.log);
    }
    AnnotateResult result = run_annotate(config, Console(context).runtime());
    const std::size_t found = result.blunders.size();
    result.blunders.resize(std::min(found, top.value_or(found)));
    if (context.json) {
      print_json(context.out, annotation_json(result));
    } else {
      const std::size_t shown = std::min(found, top.value_or(kBlundersShown));
      context.out << annotation_text(result, shown, config.threshold);
      if (shown < found) {
        context.out << fmt::format("These are the costliest {} of {}; --top N shows more.\n", shown,
                                   found);
      }
    }
    if (result.stopped) {
      throw Interrupted(
          fmt::format("interrupted{}; the same command goes on after the games that are judged",
                      out ? " before --out was written" : ""));
    }
    if (file && result.games == 0) {
      warn(context, "no game was judged, so --out is left as it was");
    } else if (file && out) {
      context.err << fmt::format("Wrote {} to {}\n",
                                 count_of(file->write(result.run, result.blunders), "position"),
                                 quote(*out));
    }
  }
};

}  // namespace

Command annotate_command() {
  return make_command<Annotate>("annotate", "Have a judge list the blunders of a run",
                                "annotate --agent auto:nodes=20000 --game 0 --top 3");
}

}  // namespace ludolab::cli
