#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/interactive_game.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/workflows/command_line.hpp"

namespace ludolab::cli {
namespace {

bool is_a_saved_game(const std::string& path) {
  try {
    SavedGame::read(path);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

struct Play : PositionArgs {
  InteractiveGame::Setup setup{.hint_agent = "auto"};
  std::optional<std::string> saved_path;
  std::optional<std::uint64_t> seed;

  Flags flags() {
    Flags all = position_flags(
        {list_flag("--agent", "AGENT", setup.agents,
                   "'human' or an agent for each seat (default: a human, and then auto)"),
         text_flag("--hint", "AGENT", setup.hint_agent,
                   "the agent that gives hints (default: auto)"),
         text_flag("--save", "FILE", setup.file, "save the game to this file after each move"),
         text_flag("--continue", "FILE", saved_path,
                   "continue a saved game, and keep saving to its file"),
         seed_flag(seed)});
    all.front().required = false;
    return all;
  }

  void take_up(const Registry& registry, const SavedGame& saved) {
    if (position || !moves.empty()) {
      throw InputError("--continue has its own position and moves");
    }
    if (!game.empty() &&
        registry.load_game(game).full_spec != registry.load_game(saved.game).full_spec) {
      throw InputError(fmt::format("{} is a game of {}, not of {}", quote(*saved_path),
                                   registry.load_game(saved.game).spec, quote(game)));
    }
    for (const std::string& agent :
         setup.agents.empty() ? saved.agents : std::vector<std::string>()) {
      if (is_engine_spec(registry, agent)) {
        throw InputError(fmt::format(
            "a saved game starts no program; to play {}, give each seat's --agent", quote(agent)));
      }
      setup.agents.push_back(agent);
    }
    game = saved.game;
    position = saved.position.empty() ? std::nullopt : std::optional(saved.position);
    moves = join(saved.moves, " ");
    seed = seed.value_or(saved.seed);
    setup.resigned = saved.resigned;
    setup.file = setup.file.value_or(*saved_path);
  }

  void fill_seats(const LoadedGame& loaded) {
    std::vector<std::string>& agents = setup.agents;
    const int seats = loaded.rules->seats();
    if (std::ssize(agents) > seats) {
      throw InputError(fmt::format("{} has {}, and there are {} agents", loaded.spec,
                                   count_of(seats, "seat"), agents.size()));
    }
    if (std::ssize(agents) < seats && std::ranges::none_of(agents, [](const std::string& agent) {
          return Spec::parse(agent).name == kHuman;
        })) {
      agents.emplace(agents.begin(), kHuman);
    }
    agents.resize(seats, "auto");
  }

  [[nodiscard]] Json json_of(const LoadedGame& loaded, const InteractiveGame& session) const {
    const Line seen = session.seen();
    const std::optional<Seat> resigned = session.resigned();
    Json result = position_json(loaded, seen);
    result.update({{"moves", move_texts(*loaded.rules, seen.moves())},
                   {"seed", setup.seed},
                   {"resigned", resigned ? Json(*resigned) : Json()}});
    if (const std::optional<Outcome>& ruling = session.ruling()) {
      result.update({{"to_move", Json()},
                     {"legal", Json::array()},
                     {"over", true},
                     {"winners", ruling->winning_seats()},
                     {"reason", ruling->reason}});
    }
    return result;
  }

  void run(const Context& context) {
    if (setup.file && setup.file != saved_path && std::filesystem::exists(*setup.file)) {
      throw InputError(
          fmt::format("--save {} exists; --continue resumes a saved game", quote(*setup.file)));
    }
    if (saved_path) {
      take_up(context.registry, SavedGame::read(*saved_path));
    } else if (game.empty()) {
      throw InputError("GAME or --continue is required; see 'ludolab play --help'");
    } else if (game.ends_with(".toml") && is_a_saved_game(game)) {
      throw InputError(fmt::format("{} is a saved game, not a rule file; to go on with it: {}",
                                   quote(game), command_line_of({"play", "--continue", game})));
    }
    const LoadedGame loaded = context.registry.load_game(game);
    const auto start = [&] {
      Line line = line_in(context, loaded);
      if (setup.resigned && setup.resigned != line.to_move()) {
        throw InputError(fmt::format("seat {} resigned, but is not to move", *setup.resigned));
      }
      return line;
    };
    fill_seats(loaded);
    setup.seed = seed_or_fresh(seed);
    InteractiveGame session(
        context.registry, loaded,
        saved_path ? with_context("saved game " + quote(*saved_path), start) : start(), setup,
        context.in, context.json ? context.err : context.out);
    session.play();
    if (context.json) {
      print_json(context.out, json_of(loaded, session));
    }
  }
};

}  // namespace

Command play_command() {
  return make_command<Play>("play", "Play a game in the terminal",
                            "play othello --agent human --agent auto:time=100ms");
}

}  // namespace ludolab::cli
