#include <string>
#include <variant>

#include <fmt/core.h>

#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/games/composed.hpp"
#include "ludolab/catalog/games/families.hpp"
#include "ludolab/catalog/games/shipped_networks.hpp"
#include "ludolab/core/rules/rule_file.hpp"

namespace ludolab {
namespace {

composed::Rules read_classic(const std::string& name, std::span<const Spec::Setting> settings) {
  return std::get<composed::Rules>(
      read_rule_file(embedded_file(fmt::format("rules/{}.toml", name)), {.overrides = settings}));
}

}  // namespace

void add_classics(Registry& registry) {
  for (const std::string name :
       {"connect-four", "gomoku", "hex", "yavalath", "reversi", "breakthrough", "ataxx", "amazons",
        "lines-of-action", "english-draughts", "morris", "oware", "ur"}) {
    const composed::Rules usual = read_classic(name, {});
    registry.add_game({.name = name,
                       .summary = usual.summary,
                       .options = usual.parameters,
                       .load =
                           [name](Options& options) {
                             return load_composed(
                                 read_classic(name, Spec::parse(options.full_spec()).settings));
                           },
                       .trained_networks = shipped_networks(name),
                       .is_replaceable = true});
  }
}

}  // namespace ludolab
