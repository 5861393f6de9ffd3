#include <functional>

#include "ludolab/core/games/carcassonne/finale.hpp"
#include "ludolab/rl/games/schemes.hpp"

namespace ludolab::carcassonne {
namespace {

std::vector<rl::PossibleMove> possible_moves(const Finale& game, Seat mover) {
  using Move = Finale::Move;
  std::vector<rl::PossibleMove> moves;
  for (int place = 0; place < std::ssize(game.map().places()); ++place) {
    if (mover != kChance || (game.has_chance() && game.map().ground().has(place))) {
      moves.push_back({encode(Move::of(Move::Kind::kPlace, 0, place)), {.to = place}});
    }
    (mover == kChance ? Places() : game.map().places()[place].neighbours).for_each([&](int to) {
      moves.push_back({encode(Move::of(Move::Kind::kStep, place, to)), {1, place, to}});
    });
  }
  if (mover != kChance) {
    moves.push_back({encode(Move::of(Move::Kind::kPass)), {.kind = 2}});
  }
  return moves;
}

void write_meeples(const Finale::State& state, int owner, rl::PlaneWriter& planes) {
  const auto& meeples = state.meeples[planes.seat(owner)];
  const rl::Plane places = planes.add("meeples", owner);
  for (const Meeple& meeple : meeples) {
    places[meeple.place] += meeple.in_play() ? 1 : 0;
  }
  for (int colour = 0; colour < kPlebColours; ++colour) {
    const rl::Plane trains = planes.add("trains of colour", owner, colour);
    for (const Meeple& meeple : meeples) {
      trains[meeple.place] += meeple.in_play() ? meeple.train.plebs[colour] : 0;
    }
    planes.add("saved of colour", owner, colour)
        .fill(state.saved(planes.seat(owner)).plebs[colour], kPlebsOfAColour);
  }
}

Seat write_planes(const Finale& game, const AnyState& any, rl::PlaneWriter& planes) {
  const auto& state = any.as<Finale::State>();
  write_meeples(state, 0, planes);
  write_meeples(state, 1, planes);
  for (int colour = 0; colour < kPlebColours; ++colour) {
    planes.add("plebs of colour", rl::kNone, colour).mark(state.plebs[colour]);
  }
  planes.add("cities").mark(game.map().cities());
  planes.add("free cities").mark(state.free_cities);
  planes.add("placing plebs").fill_if(game.places_a_pleb(state));
  planes.add("stepping").fill_if(state.ply >= game.first_step_ply());
  planes.add("plies").fill(state.ply, game.last_ply());
  return game.to_move(state);
}

}  // namespace
}  // namespace ludolab::carcassonne

// A map is a graph, so a plane is one row of its places.
ludolab::rl::Scheme ludolab::rl::carcassonne_scheme(const carcassonne::Finale& game) {
  const auto places = static_cast<int>(game.map().places().size());
  return {.rows = 1,
          .columns = places,
          .views = std::vector(2, rectangle_view(1, places, places)),
          .seats_differ = true,
          .possible_moves = std::bind_front(carcassonne::possible_moves, std::cref(game)),
          .write_planes = std::bind_front(carcassonne::write_planes, std::cref(game))};
}
