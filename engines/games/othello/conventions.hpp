#pragma once

#include "ludolab/engines/conventions.hpp"

namespace ludolab::othello {

/// Othello speaks GTP and NBoard's protocol.
engines::Conventions engine_conventions();

}  // namespace ludolab::othello
