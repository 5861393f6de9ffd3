#pragma once

#include <cstddef>
#include <vector>

#include "ludolab/core/games/composed/expression_compiler.hpp"

namespace ludolab::composed {

/// Compiles the move rules of one phase into `program`, and returns an upper bound on its moves.
std::size_t compile_moves(CompiledRules& rules, ExpressionCompiler& compiler, int phase,
                          Program& program);

}  // namespace ludolab::composed
