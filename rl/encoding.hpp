#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ludolab/rl/action_table.hpp"
#include "ludolab/rl/scheme.hpp"

namespace ludolab::rl {

inline constexpr std::size_t kMostActions = 4'000'000;

struct LegalMove {
  AnyMove move;
  int action;
};

/// A symmetry of the game, which holds for every seat's view.
struct Symmetry {
  std::vector<int> squares;  ///< by square of a plane, its image
  std::vector<int> actions;  ///< by action, its image
};

/// A game as a policy and value network sees it: planes of numbers, and a fixed set of actions.
/// Both are from the point of view of a seat, so that all seats can share one network. The outcomes
/// of chance are the last actions.
class Encoding {
 public:
  /// Throws an InputError if the game has more than kMostActions.
  Encoding(std::shared_ptr<const AnyGame> game, Scheme scheme);

  [[nodiscard]] const AnyGame& game() const { return *game_; }
  [[nodiscard]] int seats() const { return seats_; }
  [[nodiscard]] std::size_t actions() const { return actions_; }

  /// Planes, rows and columns.
  [[nodiscard]] std::array<std::size_t, 3> shape() const;
  [[nodiscard]] std::size_t observation_size() const { return plane_names_.size() * squares_; }
  [[nodiscard]] const std::vector<std::string>& plane_names() const { return plane_names_; }

  /// The first is the identity.
  [[nodiscard]] std::vector<Symmetry> symmetries() const;

  /// `mover` is a seat or kChance.
  [[nodiscard]] int action_of(Seat mover, AnyMove move) const {
    const int action = tables_[mover - kChance].find(move);
    if (action == kNone) [[unlikely]] {
      refuse(move);
    }
    return action;
  }

  /// Lists the legal moves or chance outcomes, which are valid until this thread's next call.
  [[nodiscard]] std::span<const AnyMove> moves(const AnyState& state) const;
  /// Replaces `legal` by the moves of `mover`, who is to move, in the game's own order.
  void list_legal(const AnyState& state, Seat mover, std::vector<LegalMove>& legal) const;

  /// Writes what `viewer` can see of a position.
  void observe(const AnyState& state, Seat viewer, std::span<float> observation) const;

 private:
  [[noreturn]] void refuse(AnyMove move) const;
  void number_actions();
  void name_planes();
  void write_planes(const AnyState& state, PlaneWriter& planes) const;
  [[nodiscard]] std::vector<int> square_images(const CellMap& symmetry, Seat viewer) const;
  [[nodiscard]] std::optional<Symmetry> with_actions(std::vector<int> squares) const;

  std::shared_ptr<const AnyGame> game_;
  Scheme scheme_;
  int seats_;
  bool has_secrets_;
  std::size_t max_moves_;
  std::size_t squares_;
  std::size_t actions_ = 0;
  std::vector<Route> routes_;        ///< in squares, by action of a seat
  std::vector<ActionTable> tables_;  ///< of chance, and then by seat
  std::vector<std::string> plane_names_;
};

/// Throws an InputError if so many moves exceed kMostActions.
void check_action_count(std::size_t moves);

}  // namespace ludolab::rl
