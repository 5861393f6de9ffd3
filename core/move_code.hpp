#pragma once

#include <cstdint>
#include <cstring>

#include "ludolab/core/game.hpp"

namespace ludolab {

/// Any game's move as an integer. It means something only to that game in this build.
enum class AnyMove : std::uint32_t {};

template <PlainMove M>
AnyMove encode(M move) {
  AnyMove code{};
  std::memcpy(&code, &move, sizeof move);
  return code;
}

template <PlainMove M>
M decode(AnyMove code) {
  M move;
  std::memcpy(&move, &code, sizeof move);
  return move;
}

}  // namespace ludolab
