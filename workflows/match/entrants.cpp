#include "ludolab/workflows/match/entrants.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include <fmt/core.h>

#include "ludolab/engines/dialogue_log.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/cores.hpp"
#include "ludolab/workflows/output_file.hpp"

namespace ludolab {

PlayerSetup setup_with_dialogue(const Registry& registry, std::span<const std::string> agents,
                                const std::optional<std::string>& dialogue,
                                const std::string& log) {
  if (!dialogue) {
    return {};
  }
  const OutputFile file("--log", *dialogue, OutputFile::Kind::kDialogue, {log});
  if (std::ranges::none_of(
          agents, [&](const std::string& agent) { return is_engine_spec(registry, agent); })) {
    throw InputError("--log is for other engines, and no agent is one");
  }
  return {.dialogue_log = std::make_shared<engines::DialogueLog>(file.path())};
}

void warn_about_players(const Runtime& runtime, std::span<const Player> players, int threads) {
  for (const Player& player : players) {
    for (const std::string& warning : player.warnings) {
      runtime.warn(fmt::format("{} {}", quote(player.name), warning));
    }
  }
  const int busy = threads * std::ranges::max_element(players, {}, &Player::threads)->threads;
  if (busy > available_cores()) {
    runtime.warn(
        fmt::format("{} threads exceed the {} here, which distorts searches limited by time", busy,
                    count_of(available_cores(), "core")));
  }
}

Anchor parse_anchor(std::string_view text, std::span<const std::string> names) {
  constexpr double kHighestAnchor = 100'000;
  // A name may itself end in =NUMBER, as in mcts:playouts=100.
  const std::size_t equals = text.rfind('=');
  const bool is_a_name = std::ranges::count(names, text) > 0 || equals == std::string_view::npos;
  const std::string_view name = is_a_name ? text : text.substr(0, equals);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError(
        fmt::format("--anchor {} names no player; {}", quote(text), suggest(text, names)));
  }
  const auto elo = is_a_name ? 0 : parse_real(text.substr(equals + 1));
  if (!elo || std::abs(*elo) > kHighestAnchor) {
    throw InputError(
        fmt::format("in --anchor {}, what follows the name is not an Elo rating", quote(text)));
  }
  return {static_cast<int>(found - names.begin()), *elo};
}

}  // namespace ludolab
