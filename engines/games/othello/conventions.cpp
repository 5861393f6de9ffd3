#include "ludolab/engines/games/othello/conventions.hpp"

#include <cstdlib>

#include "ludolab/engines/games/othello/nboard.hpp"
#include "ludolab/records/games/othello/discs.hpp"

namespace ludolab::othello {
namespace {

/// The empty cells count for the winner.
int final_margin(std::string_view position) {
  const DiscCount discs(position);
  return std::abs(discs.black - discs.white) + discs.empty;
}

}  // namespace

engines::Conventions engine_conventions() {
  return {.title = "Othello",
          .gtp = {.name = "Othello", .margin = final_margin},
          .own_protocols = {&engines::kNboard, 1}};
}

}  // namespace ludolab::othello
