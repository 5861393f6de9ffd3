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

/// Returns the built-in games and searches, plus the example game of docs/examples/pig.hpp.
const Registry& registry();
LoadedGame load(std::string_view spec);

/// Every registered game, and enough variants to set each option and use each board width.
std::vector<std::string> variants();

/// Turns a spec into a valid test name.
std::string identifier(std::string_view spec);
inline const auto kNameBySpec = [](const auto& info) { return identifier(info.param); };

/// An empty `position` means the starting position.
Line line_of(const LoadedGame& game, std::string_view position, std::string_view moves = "");

/// Returns the texts of the legal moves, sorted.
std::vector<std::string> legal_texts(const LoadedGame& game, const AnyState& state);
std::vector<std::string> legal_at(std::string_view spec, std::string_view position);

/// The value of one of seat 0's features.
double feature_at(std::string_view spec, std::string_view position, std::string_view name);

/// Each state of a random game, from the start.
std::vector<AnyState> random_states(const LoadedGame& game, std::uint64_t seed, int max_plies);

/// Returns a new agent's choice in this position, with `lines` principal variations.
Choice<AnyMove> ask(const LoadedGame& game, std::string_view agent, const Line& line,
                    int lines = 1);
Choice<AnyMove> ask(Agent& agent, const Limits& limits, const Line& line, int lines = 1);

}  // namespace ludolab::test
