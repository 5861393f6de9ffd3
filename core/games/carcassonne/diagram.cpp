#include <fmt/core.h>

#include "ludolab/core/games/carcassonne/finale.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::carcassonne {
namespace {

constexpr std::string_view kSeatSigns = "XO";

char ground_sign(const Finale::State& state, int place, bool is_a_monastery) {
  for (Seat seat = 0; seat < 2; ++seat) {
    if (Finale::meeple_at(state.meeples[seat], place) != nullptr) {
      return kSeatSigns[seat];
    }
  }
  for (int colour = 0; colour < kPlebColours; ++colour) {
    if (state.plebs[colour].has(place)) {
      return kPlebLetters[colour];
    }
  }
  return is_a_monastery ? '+' : '.';
}

/// Returns a sign for each of a tile's one or two fields, the northern or western first.
std::string middle_text(const Map& map, const Finale::State& state, Point point) {
  const std::string& tile = map.layout().at(point);
  std::string text;
  int last = -1;
  for (const int side : {0, 3, 1, 2}) {
    if (!tile.empty() && !is_city(tile[side]) && map.ground_at(point, side) != last) {
      last = map.ground_at(point, side);
      text += ground_sign(state, last, tile.ends_with('*'));
    }
  }
  return text.empty() && !tile.empty() ? "#" : text;
}

/// The road or city that crosses a side of a place, as seen from either tile.
std::string edge_text(const Map& map, Point point, int side) {
  if (map.layout().at(point).empty()) {
    point = point + kSideSteps[side];
    side = opposite(side);
  }
  const std::string& tile = map.layout().at(point);
  if (tile.empty() || tile[side] == 'f') {
    return "";
  }
  const std::string& name = map.places()[map.road_or_city_at(point, side)].name;
  return (tile[side] == 'r' ? 'R' : 'C') + name.substr(name.find_first_of("123456789"));
}

std::string meeple_list(const Map& map, std::span<const Meeple> meeples, Meeple::Status status) {
  std::vector<std::string> items;
  for (const Meeple& meeple : meeples) {
    if (meeple.status == status) {
      const std::string train = meeple.train.letters();
      items.push_back(map.places()[meeple.place].name + (train.empty() ? "" : " with " + train));
    }
  }
  std::ranges::sort(items);
  return items.empty() ? "none" : join(items, ", ");
}

}  // namespace

std::string Finale::diagram(const State& state) const {
  const Layout& layout = map_.layout();
  const auto line = [&](std::string_view label, const auto& west, const auto& middle) {
    std::string text = fmt::format("{:>2} ", label);
    for (int column = 0; column <= layout.columns(); ++column) {
      text +=
          fmt::format("{:^3}{:^3}", west(column), column < layout.columns() ? middle(column) : "");
    }
    return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
  };
  const auto nothing = [](int /*column*/) { return ""; };
  std::string text;
  for (int row = layout.rows() - 1; row >= -1; --row) {
    text += line("", nothing, [&](int column) { return edge_text(map_, {column, row}, 0); });
    text += row < 0 ? line("", nothing, column_text)
                    : line(
                          std::to_string(row + 1),
                          [&](int column) {
                            return edge_text(map_, {column, row}, 3);
                          },
                          [&](int column) {
                            return middle_text(map_, state, {column, row});
                          });
  }
  for (Seat seat = 0; seat < 2; ++seat) {
    text += fmt::format("Seat {} ({}) in play: {}\n  safe: {}\n", seat, kSeatSigns[seat],
                        meeple_list(map_, state.meeples[seat], Meeple::Status::kInPlay),
                        meeple_list(map_, state.meeples[seat], Meeple::Status::kSafe));
  }
  if (state.ply >= first_step_ply()) {
    return text + standing(state) + '\n';
  }
  return text + (!places_a_pleb(state)
                     ? "To be placed: a meeple\n"
                     : fmt::format("To be placed: a pleb {}\n",
                                   kPlebLetters[(state.ply - first_pleb_ply()) % kPlebColours]));
}

std::string Finale::standing(const State& state) {
  return fmt::format("Score: {} to {}.", state.saved(0).score(), state.saved(1).score());
}

}  // namespace ludolab::carcassonne
