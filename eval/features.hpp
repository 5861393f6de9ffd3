#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "ludolab/core/game.hpp"

namespace ludolab {

/// One term of a linear evaluation, measured for one seat. Weights files refer to a feature by
/// name, so a released feature keeps its name and its meaning.
struct Feature {
  std::string_view name;
  double untuned;  ///< its starting weight
  std::string_view help;
};

/// A table of sparse features under one name, such as a piece-square or n-tuple table. Its weights
/// start at 0. A released table keeps its size and its order.
struct FeatureTable {
  std::string_view name;
  std::size_t size;
  std::string_view help;
};

/// Optional: `phase_scale()` returns what `progress` measures, which labels the phases.
struct PhaseScale {
  std::string_view unit = "%";  ///< follows a number, as in "8 discs"
  std::string_view meaning = "the game's progress";
  double first = 0;   ///< the measure at progress 0
  double last = 100;  ///< and at progress 1
};

/// One of the things by which a table is indexed, such as the kind of piece.
struct TableAxis {
  /// A table with an axis of rows and one of columns is printed as grids.
  enum class Role { kOther, kRows, kRowsUpward, kColumns };

  std::string name;
  std::vector<std::string> labels;
  Role role = Role::kOther;
};

/// Optional: `shape_of(table)` returns what a table's entries mean. Without axes, they are
/// numbered.
struct TableShape {
  std::vector<TableAxis> axes;
  /// The entry, if any, for each combination of labels in row-major order. If this is empty, that
  /// order is the table's own.
  std::vector<std::optional<std::size_t>> entries{};
};

/// A feature's index. A name that is not declared does not compile.
consteval std::size_t index_of(std::span<const Feature> features, std::string_view name) {
  for (std::size_t index = 0; index < features.size(); ++index) {
    if (features[index].name == name) {
      return index;
    }
  }
  throw std::logic_error("no such feature");
}

/// The index of a table's first entry, among the entries of all the tables.
constexpr std::size_t start_of(std::span<const FeatureTable> tables, std::string_view name) {
  std::size_t start = 0;
  for (const FeatureTable& table : tables) {
    if (table.name == name) {
      return start;
    }
    start += table.size;
  }
  throw std::logic_error("no such table");
}

/// `emit` calls `add(index, value)` for the features of one seat that are not zero, in any state
/// where the game is not over.
template <class F, class G>
concept EmitsFeatures = Game<G> && requires(const F& features, const StateOf<G>& state,
                                            void (*add)(std::size_t, double)) {
  { features.declared() } -> std::convertible_to<std::span<const Feature>>;
  features.emit(state, Seat{}, add);
};

/// A game's features. It may also have `prior`, as an Evaluator may.
template <class F, class G>
concept FeatureSet = EmitsFeatures<F, G> && std::constructible_from<F, const G&>;

/// Optional: tables, and a tapered evaluation, whose weights are interpolated between phases as
/// `progress` goes from 0 to 1. `look_up` calls `count(entry, times)` for one seat's active
/// entries.
template <class F, class G>
concept HasTables =
    requires(const F& features, const StateOf<G>& state, void (*count)(std::size_t, int)) {
      requires F::kPhases >= 2;
      { features.tables() } -> std::convertible_to<std::span<const FeatureTable>>;
      { features.progress(state) } -> std::same_as<double>;
      features.look_up(state, Seat{}, count);
    };

/// Optional: `at` does the work that the seats' features share, and returns an object whose `emit`
/// and `look_up` serve that state.
template <class F, class State>
decltype(auto) features_at(const F& features, [[maybe_unused]] const State& state) {
  if constexpr (requires { features.at(state); }) {
    return features.at(state);
  } else {
    return features;
  }
}

template <class F, Game G>
using FeaturesAt = std::remove_cvref_t<decltype(features_at(std::declval<const F&>(),
                                                            std::declval<const StateOf<G>&>()))>;

template <Game G, FeatureSet<G> F>
double progress_of([[maybe_unused]] const F& features, [[maybe_unused]] const StateOf<G>& state) {
  if constexpr (HasTables<F, G>) {
    return features.progress(state);
  } else {
    return 0;
  }
}

}  // namespace ludolab
