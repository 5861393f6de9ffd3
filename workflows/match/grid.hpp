#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

// The grids of option values behind --sweep and --vary. `flag` names one of them in errors.

struct GridAxis {
  std::string option;
  std::vector<std::string> values;
};

using GridPoint = std::vector<Spec::Setting>;

/// Parses OPTION=A,B,...
GridAxis parse_axis(std::string_view flag, std::string_view text);

/// Returns the Cartesian product of the axes, in which the last option changes fastest. Throws an
/// InputError for an option that comes twice, and for too many points.
std::vector<GridPoint> grid_of(std::string_view flag, std::span<const GridAxis> axes);

/// A game with one combination of the values of --vary.
struct VariedGame {
  GridPoint options;
  LoadedGame game;

  /// Runs `work`, and names this variant in the message of an InputError from it.
  template <class Work>
  auto naming_errors(const Work& work) const {
    return options.empty()
               ? work()
               : with_context("with " + printable(Spec{"", options}.text().substr(1)), work);
  }
};

/// Loads the game for each point of the axes OPTION=A,B,..., or once if there is no axis. Throws an
/// InputError if two variants have the same rules.
std::vector<VariedGame> load_variants(std::span<const std::string> axes,
                                      const std::function<LoadedGame(const GridPoint&)>& load);

}  // namespace ludolab
