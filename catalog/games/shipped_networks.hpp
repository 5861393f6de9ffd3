#pragma once

#include <map>
#include <string>
#include <string_view>

namespace ludolab {

/// Returns a built-in game's files in weights/networks, as `GameKind::trained_networks` takes them.
/// `GAME-nnue` is for its usual number of seats, and `GAME-SEATS-nnue` for another.
std::map<std::string, std::string_view> shipped_networks(const std::string& game);

}  // namespace ludolab
