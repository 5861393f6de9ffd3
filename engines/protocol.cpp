#include "ludolab/engines/protocol.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::engines {
namespace {

constexpr std::array<Protocol, 6> kProtocols = {{
    {"uci", "UCI", "xiangqi", "uci:time=100ms", drive_uci, serve_uci},
    {"ucci", "UCCI", "xiangqi", "ucci:time=100ms", drive_ucci, serve_ucci},
    {"xboard", "XBoard's protocol", "xiangqi", "xboard:time=100ms", drive_xboard, serve_xboard},
    {"gtp", "GTP", "othello", "gtp", drive_gtp, serve_gtp},
    {"nboard", "NBoard's protocol", "othello", "nboard:depth=6", drive_nboard, serve_nboard},
    {"ugi", "UGI", "", "ugi:time=100ms", drive_ugi, serve_ugi},
}};

}  // namespace

void Protocol::check_suits(std::string_view game_spec) const {
  const std::string asked = Spec::parse(game_spec).name;
  std::vector<std::string_view> suitable;
  for (const Protocol& protocol : kProtocols) {
    if (protocol.game.empty() || protocol.game == asked) {
      suitable.push_back(protocol.name);
    }
  }
  if (std::ranges::count(suitable, name) == 0) {
    throw InputError(fmt::format("{} is a protocol for {}, and does not suit {}; these do: {}",
                                 name, game, game_spec, fmt::join(suitable, ", ")));
  }
}

std::span<const Protocol> protocols() { return kProtocols; }

const Protocol* find_protocol(std::string_view name) {
  const auto* const found = std::ranges::find(kProtocols, name, &Protocol::name);
  return found == kProtocols.end() ? nullptr : &*found;
}

}  // namespace ludolab::engines
