#include "ludolab/engines/protocols.hpp"

#include <array>

namespace ludolab::engines {
namespace {

/// A protocol that any game can speak by filling in its conventions.
struct SharedProtocol {
  Protocol protocol;
  bool (*is_spoken)(const Conventions&);
};

constexpr auto kSharedProtocols = std::to_array<SharedProtocol>({
    {{"uci", "UCI", "uci:time=100ms", drive_uci, serve_uci},
     [](const Conventions& game) { return !game.uci.variant.empty(); }},
    {{"ucci", "UCCI", "ucci:time=100ms", drive_ucci, serve_ucci},
     [](const Conventions& game) { return game.uci.speaks_ucci; }},
    {{"xboard", "XBoard's protocol", "xboard:time=100ms", drive_xboard, serve_xboard},
     [](const Conventions& game) { return !game.xboard.variant.empty(); }},
    {{"gtp", "GTP", "gtp", drive_gtp, serve_gtp},
     [](const Conventions& game) { return !game.gtp.name.empty(); }},
});

constexpr Protocol kUgi = {"ugi", "UGI", "ugi:time=100ms", drive_ugi, serve_ugi};

void add_speaker(std::vector<RegisteredProtocol>& all, const Protocol& protocol,
                 std::string_view game) {
  for (RegisteredProtocol& known : all) {
    if (known.name == protocol.name) {
      known.games.emplace_back(game);
      return;
    }
  }
  all.push_back({protocol, {std::string(game)}});
}

}  // namespace

std::vector<RegisteredProtocol> protocols_of(std::span<const NamedConventions> games) {
  std::vector<RegisteredProtocol> all;
  for (const auto& [protocol, is_spoken] : kSharedProtocols) {
    for (const auto& [game, conventions] : games) {
      if (is_spoken(*conventions)) {
        add_speaker(all, protocol, game);
      }
    }
  }
  for (const auto& [game, conventions] : games) {
    for (const Protocol& protocol : conventions->own_protocols) {
      add_speaker(all, protocol, game);
    }
  }
  all.push_back({kUgi, {}});
  return all;
}

}  // namespace ludolab::engines
