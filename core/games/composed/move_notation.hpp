#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ludolab/core/games/composed/program.hpp"

namespace ludolab::composed {

std::string text_of(const CompiledRules& rules, Move move);

/// Returns the one of a state's `legal` moves that `text` spells, in full or by a shorthand.
std::optional<Move> find_move(const CompiledRules& rules, const WideState& state,
                              std::span<const Move> legal, std::string_view text);

/// Whether two rules' moves between the same cells have the same text, but for any choice.
bool are_written_alike(const Rules& rules, const MoveRule& one, const MoveRule& other);

bool captures_anything(const Effect& effect);

}  // namespace ludolab::composed
