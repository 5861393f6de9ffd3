#include "ludolab/workflows/match/grid.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace ludolab {

GridAxis parse_axis(std::string_view flag, std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("{} {} is not of the form OPTION=A,B,..., as in {}", flag,
                                 quote(text), flag == "--vary" ? "size=8,10" : "depth=2,4"));
  }
  GridAxis axis{std::string(trim(text.substr(0, equals)))};
  for (const std::string_view value : split(text.substr(equals + 1), ',')) {
    axis.values.emplace_back(trim(value));
  }
  return axis;
}

std::vector<GridPoint> grid_of(std::string_view flag, std::span<const GridAxis> axes) {
  constexpr std::size_t kMostPoints = 100;
  std::vector<GridPoint> grid(1);
  for (const GridAxis& axis : axes) {
    if (axis.values.empty()) {
      throw InputError(fmt::format("{} needs at least one value", flag));
    }
    if (std::ranges::any_of(grid.front(), [&](const Spec::Setting& setting) {
          return equal_ignoring_case(setting.name, axis.option);
        })) {
      throw InputError(fmt::format("{} has the option {} twice", flag, quote(axis.option)));
    }
    if (grid.size() * axis.values.size() > kMostPoints) {
      throw InputError(fmt::format("{} makes more than the limit of {} {}", flag, kMostPoints,
                                   flag == "--vary" ? "variants" : "agents"));
    }
    for (const GridPoint& point : std::exchange(grid, {})) {
      for (const std::string& value : axis.values) {
        grid.emplace_back(point).push_back({axis.option, value});
      }
    }
  }
  return grid;
}

std::vector<VariedGame> load_variants(std::span<const std::string> axes,
                                      const std::function<LoadedGame(const GridPoint&)>& load) {
  std::vector<GridAxis> parsed;
  for (const std::string& text : axes) {
    GridAxis& axis = parsed.emplace_back(parse_axis("--vary", text));
    axis.option = lowercase(axis.option);
  }
  std::vector<VariedGame> variants;
  for (const GridPoint& point : grid_of("--vary", parsed)) {
    VariedGame variant{point};
    variant.game = variant.naming_errors([&] { return load(point); });
    if (std::ranges::any_of(variants, [&](const VariedGame& earlier) {
          return earlier.game.full_spec == variant.game.full_spec;
        })) {
      throw InputError(fmt::format("--vary gives the rules of {} twice", variant.game.spec));
    }
    variants.push_back(std::move(variant));
  }
  return variants;
}

}  // namespace ludolab
