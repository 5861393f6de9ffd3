#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/catalog/players.hpp"
#include "ludolab/catalog/registry.hpp"
#include "ludolab/catalog/sample_positions.hpp"
#include "ludolab/core/line.hpp"

namespace ludolab::test {

/// The built-in games and searches, and the manual's example of a game.
const Registry& registry();
LoadedGame load(std::string_view spec);

/// Every registered game, and enough variants to set each option and use each board width.
std::vector<std::string> variants();

/// A spec as a test's name.
std::string identifier(std::string_view spec);
inline const auto kNameBySpec = [](const auto& info) { return identifier(info.param); };

/// An empty `position` is the start.
Line line_of(const LoadedGame& game, std::string_view position, std::string_view moves = "");

/// Sorted.
std::vector<std::string> legal_texts(const LoadedGame& game, const AnyState& state);
std::vector<std::string> legal_at(std::string_view spec, std::string_view position);

/// Each state of a random game, from the start.
std::vector<AnyState> random_states(const LoadedGame& game, std::uint64_t seed, int max_plies);

/// What a fresh agent answers, with `lines` variations.
Choice<AnyMove> ask(const LoadedGame& game, std::string_view agent, const Line& line,
                    int lines = 1);
Choice<AnyMove> ask(Agent& agent, const Limits& limits, const Line& line, int lines = 1);

}  // namespace ludolab::test
