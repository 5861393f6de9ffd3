#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "ludolab/core/line.hpp"
#include "ludolab/rl/encoding.hpp"

#include "bindings.hpp"

namespace ludolab::python {

/// Python's `Game`. Its functions need the GIL.
class SharedGame : public std::enable_shared_from_this<SharedGame> {
 public:
  explicit SharedGame(LoadedGame loaded) : loaded_(std::move(loaded)) {}

  [[nodiscard]] const LoadedGame& loaded() const { return loaded_; }
  [[nodiscard]] const AnyGame& rules() const { return *loaded_.rules; }
  /// It is made at the first call, since a game with too many actions can still be played by text.
  const std::shared_ptr<const rl::Encoding>& encoding();

  /// The shape of an array of observations, after any leading dimensions.
  template <class... Sizes>
  py::tuple observation_shape(Sizes... leading) {
    const auto [planes, rows, columns] = encoding()->shape();
    return py::make_tuple(leading..., planes, rows, columns);
  }
  /// Throws an InputError if the arrays of so many positions would be too large.
  std::size_t checked_batch_size(std::string_view name, std::int64_t size);

  bool operator==(const SharedGame& other) const {
    return this == &other || loaded_.full_spec == other.loaded_.full_spec;
  }

 private:
  LoadedGame loaded_;
  std::shared_ptr<const rl::Encoding> encoding_;
};

/// An action, or the text of a move.
using MoveName = std::variant<std::int64_t, std::string>;

/// Python's `State`. Its functions need the GIL.
struct GameState {
  std::shared_ptr<SharedGame> game;
  Line line;

  /// Sorted by action.
  [[nodiscard]] std::vector<rl::LegalMove> legal() const;
  /// Throws an InputError unless the move is legal.
  [[nodiscard]] AnyMove move_of(const MoveName& name) const;
  /// Throws an InputError unless the state is of this game.
  void check_game(const SharedGame& expected) const;
};

}  // namespace ludolab::python
