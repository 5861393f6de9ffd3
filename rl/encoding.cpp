#include "ludolab/rl/encoding.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"

namespace ludolab::rl {
namespace {

Route image_of(Route route, const CellMap& map) {
  for (int* const cell : {&route.from, &route.to, &route.chosen}) {
    *cell = *cell == kNone ? kNone : map[*cell];
  }
  return route;
}

std::vector<Route> distinct_routes(std::span<const std::vector<PossibleMove>> lists) {
  std::vector<Route> routes;
  for (const std::vector<PossibleMove>& moves : lists) {
    std::ranges::transform(moves, std::back_inserter(routes), &PossibleMove::route);
  }
  std::sort(routes.begin(), routes.end());
  routes.erase(std::unique(routes.begin(), routes.end()), routes.end());
  return routes;
}

int rank_of(const Route& route, const std::vector<Route>& routes) {
  const auto found = std::lower_bound(routes.begin(), routes.end(), route);
  return found != routes.end() && *found == route ? static_cast<int>(found - routes.begin())
                                                  : kNone;
}

std::string text_of(const PlaneName& name, int seats) {
  std::string text = name.owner == kNone ? ""
                     : name.owner == 0   ? "own "
                     : seats == 2        ? "enemy "
                                         : fmt::format("enemy {} ", name.owner);
  text += name.what;
  return name.number == kNone ? text : fmt::format("{} {}", text, name.number);
}

}  // namespace

void check_action_count(std::size_t moves) {
  if (moves > kMostActions) {
    throw InputError(fmt::format(
        "the game has too many possible moves for an action space; the limit is {}", kMostActions));
  }
}

Encoding::Encoding(std::shared_ptr<const AnyGame> game, Scheme scheme)
    : game_(std::move(game)),
      scheme_(std::move(scheme)),
      seats_(game_->seats()),
      has_secrets_(game_->has_secrets()),
      max_moves_(game_->max_moves()),
      squares_(static_cast<std::size_t>(scheme_.rows) * scheme_.columns) {
  number_actions();
  name_planes();
}

void Encoding::number_actions() {
  std::vector<std::vector<PossibleMove>> lists;
  for (Seat mover = kChance; mover < seats_; ++mover) {
    for (PossibleMove& possible : lists.emplace_back(scheme_.possible_moves(mover))) {
      possible.route = image_of(possible.route, scheme_.views[std::max(mover, 0)]);
    }
  }
  routes_ = distinct_routes(std::span(lists).subspan(1));
  const std::vector<Route> outcomes = distinct_routes(std::span(lists).first(1));
  actions_ = routes_.size() + outcomes.size();
  check_action_count(actions_);
  for (const std::vector<PossibleMove>& moves : lists) {
    const bool is_chance = tables_.empty();
    ActionTable& table = tables_.emplace_back(moves.size());
    for (const auto& [move, route] : moves) {
      table.insert(move, is_chance ? static_cast<int>(routes_.size()) + rank_of(route, outcomes)
                                   : rank_of(route, routes_));
    }
  }
}

void Encoding::name_planes() {
  std::vector<float> scratch(squares_);
  std::vector<PlaneName> names;
  PlaneWriter planes(scratch, scheme_.views[0], 0, seats_, &names);
  write_planes(game_->start(), planes);
  for (const PlaneName& name : names) {
    plane_names_.push_back(text_of(name, seats_));
  }
}

std::array<std::size_t, 3> Encoding::shape() const {
  return {plane_names_.size(), static_cast<std::size_t>(scheme_.rows),
          static_cast<std::size_t>(scheme_.columns)};
}

std::span<const AnyMove> Encoding::moves(const AnyState& state) const {
  thread_local std::vector<AnyMove> buffer;
  if (buffer.size() < max_moves_) {
    buffer.resize(max_moves_);
  }
  return {buffer.data(), game_->moves(state, buffer.data())};
}

void Encoding::list_legal(const AnyState& state, Seat mover, std::vector<LegalMove>& legal) const {
  legal.clear();
  for (const AnyMove move : moves(state)) {
    legal.push_back({move, action_of(mover, move)});
  }
}

void Encoding::observe(const AnyState& state, Seat viewer, std::span<float> observation) const {
  std::ranges::fill(observation, 0.0F);
  PlaneWriter planes(observation.first(squares_), scheme_.views[viewer], viewer, seats_);
  if (has_secrets_) {
    write_planes(game_->view(state, viewer), planes);
  } else {
    write_planes(state, planes);
  }
}

void Encoding::write_planes(const AnyState& state, PlaneWriter& planes) const {
  const Seat turn = scheme_.write_planes(state, planes);
  for (int later = 0; later + 1 < seats_; ++later) {
    planes.add("turn", later).fill_if(planes.seat(later) == turn);
  }
  for (Seat seat = 1; seat < seats_ && scheme_.seats_differ; ++seat) {
    planes.add("is seat", kNone, seat).fill_if(planes.seat(0) == seat);
  }
}

void Encoding::refuse(AnyMove move) const {
  throw std::logic_error(fmt::format("the move {} has no action", game_->move_text(move)));
}

std::vector<Symmetry> Encoding::symmetries() const {
  std::vector<int> identity(squares_);
  std::iota(identity.begin(), identity.end(), 0);
  std::vector<Symmetry> found = {*with_actions(identity)};
  for (const CellMap& symmetry : scheme_.symmetries) {
    const std::vector<int> squares = square_images(symmetry, 0);
    bool is_shared = squares != identity;
    for (Seat seat = 1; seat < seats_; ++seat) {
      is_shared = is_shared && std::ranges::any_of(scheme_.symmetries, [&](const CellMap& other) {
                    return square_images(other, seat) == squares;
                  });
    }
    if (std::optional<Symmetry> whole = is_shared ? with_actions(squares) : std::nullopt) {
      found.push_back(*std::move(whole));
    }
  }
  return found;
}

std::vector<int> Encoding::square_images(const CellMap& symmetry, Seat viewer) const {
  const CellMap& view = scheme_.views[viewer];
  std::vector<int> squares(squares_);
  std::iota(squares.begin(), squares.end(), 0);
  for (std::size_t cell = 0; cell < view.size(); ++cell) {
    if (view[cell] != kNone) {
      squares[view[cell]] = view[symmetry[cell]];
    }
  }
  return squares;
}

std::optional<Symmetry> Encoding::with_actions(std::vector<int> squares) const {
  std::vector<int> images(actions_);
  std::iota(images.begin(), images.end(), 0);
  std::ranges::transform(routes_, images.begin(), [&](const Route& route) {
    return rank_of(image_of(route, squares), routes_);
  });
  if (std::ranges::count(images, kNone) > 0) {
    return std::nullopt;
  }
  return Symmetry{std::move(squares), std::move(images)};
}

}  // namespace ludolab::rl
