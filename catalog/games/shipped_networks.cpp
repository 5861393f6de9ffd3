#include "ludolab/catalog/games/shipped_networks.hpp"

#include <fmt/core.h>

#include "ludolab/catalog/embedded.hpp"
#include "ludolab/core/game.hpp"

namespace ludolab {

std::map<std::string, std::string_view> shipped_networks(const std::string& game) {
  std::map<std::string, std::string_view> networks;
  const auto add_if_shipped = [&](const std::string& stem) {
    const std::string_view bytes =
        embedded_file(fmt::format("weights/networks/{}.safetensors", stem));
    if (!bytes.empty()) {
      networks.emplace(stem + "-nnue", bytes);
    }
  };
  add_if_shipped(game);
  for (int seats = 2; seats <= kMaxSeats; ++seats) {
    add_if_shipped(fmt::format("{}-{}", game, seats));
  }
  return networks;
}

}  // namespace ludolab
