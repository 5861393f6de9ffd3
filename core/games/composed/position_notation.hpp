#pragma once

#include <string>
#include <string_view>

#include "ludolab/core/games/composed/program.hpp"

namespace ludolab::composed {

std::string text_of(const CompiledRules& rules, const WideState& state);
/// Throws an InputError that gives the cause.
WideState parse_position(const CompiledRules& rules, std::string_view text);

/// Returns the piece on a cell. Its kind is kAnyKind if there is none.
Content content_of(const CompiledRules& rules, const WideState& state, Point point);
char letter_of(const CompiledRules& rules, Content piece);

std::string_view reason_text(Reason reason);

}  // namespace ludolab::composed
