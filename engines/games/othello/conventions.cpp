#include "ludolab/engines/games/othello/conventions.hpp"

#include <cstdlib>

#include "ludolab/engines/games/othello/nboard.hpp"
#include "ludolab/records/games/othello/discs.hpp"

namespace ludolab::othello {
namespace {

int final_margin(std::string_view position) { return std::abs(DiscCount(position).final_lead()); }

}  // namespace

engines::Conventions engine_conventions() {
  return {.title = "Othello",
          .gtp = {.name = "Othello", .margin = final_margin},
          .own_protocols = {&engines::kNboard, 1}};
}

}  // namespace ludolab::othello
