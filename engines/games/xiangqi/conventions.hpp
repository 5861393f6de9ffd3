#pragma once

#include "ludolab/engines/conventions.hpp"

namespace ludolab::xiangqi {

/// Xiangqi speaks UCI, UCCI and XBoard's protocol.
engines::Conventions engine_conventions();

}  // namespace ludolab::xiangqi
