#include "ludolab/workflows/analysis/reproduction.hpp"

#include <algorithm>
#include <utility>

#include "ludolab/catalog/players.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/command_line.hpp"

namespace ludolab {
namespace {

/// The log has a rule file's text and not its path, which only the run's command may show.
std::string game_argument(const Registry& registry, const LoggedRun& run) {
  const auto is_the_game = [&](std::string_view spec) {
    try {
      return registry.load_game(spec).full_spec == registry.load_game(run.game_spec).full_spec;
    } catch (const InputError&) {
      return false;
    }
  };
  if (is_the_game(run.game)) {
    return run.game;
  }
  for (const std::string_view word : split_words(run.command)) {
    if (word.find(".toml") != std::string_view::npos && is_the_game(word)) {
      return std::string(word);
    }
  }
  return run.game_spec.find('\n') == std::string::npos ? run.game_spec
                                                       : Spec::parse(run.game).name + ".toml";
}

}  // namespace

Reproduction::Reproduction(const Registry& registry, const LoggedRun& run, std::string substitute)
    : registry_(registry),
      run_(run),
      game_(game_argument(registry, run)),
      substitute_(std::move(substitute)) {}

std::string Reproduction::agent_for(const PlayerRecord& player, const PlyRecord& search) const {
  if (run_.kind == kImportRun || player.weights_name().starts_with("log:") ||
      Spec::parse(player.spec).name == kPythonAgent) {
    return substitute_;
  }
  // A time would give another search each time, so the limit becomes what this one reached.
  const Spec played = Spec::parse(played_as(registry_, player));
  Spec fixed = played;
  if (std::erase_if(fixed.settings, [](const Spec::Setting& setting) {
        return setting.name == "time" || (setting.name == "tc" && setting.value != "inf");
      }) == 0) {
    return played.text();
  }
  const bool is_engine = is_engine_spec(registry_, player.spec);
  if (is_engine && search.depth > 0) {
    fixed.set({"depth", std::to_string(search.depth)});
  } else if (!is_engine && search.nodes > 0 && search.depth > 1) {
    fixed.set({"nodes", std::to_string(search.nodes)});
  } else {
    return played.text();
  }
  return fixed.text();
}

std::string Reproduction::command(const GameRecord& game, std::size_t ply) const {
  const PlyRecord& search = game.plies[ply];
  std::vector<std::string> words = {
      "analyse", game_, "--agent",
      agent_for(run_.players[game.slot.players[search.mover]], search)};
  if (!game.start_position.empty()) {
    // A position may begin with a dash.
    words.push_back("--position=" + game.start_position);
  }
  if (ply > 0) {
    std::vector<std::string> moves = game.column(&PlyRecord::move);
    moves.resize(ply);
    words.insert(words.end(), {"--moves", join(moves, " ")});
  }
  return command_line_of(words);
}

}  // namespace ludolab
