#pragma once

#include <vector>

#include "reference/composed/geometry.hpp"
#include "reference/composed/position.hpp"

namespace ludolab::reference::language {

/// A scene as one seat sees it. It gives the values of expressions by walking their trees.
class View {
 public:
  View(const Geometry& board, const Scene& scene, Seat seat)
      : board_(board), scene_(scene), seat_(seat) {}

  [[nodiscard]] Cells cells(const composed::Expression& expression) const;
  [[nodiscard]] int number(const composed::Expression& expression) const;
  [[nodiscard]] bool holds(const composed::Expression& expression) const;
  [[nodiscard]] const Directions& directions(const composed::Expression& expression) const {
    return board_.directions(expression, seat_);
  }

  [[nodiscard]] Cells occupied() const;
  [[nodiscard]] Cells empty() const { return all_but(occupied()); }
  [[nodiscard]] Cells owned_by(Seat owner) const;
  [[nodiscard]] Cells of_kind(int kind) const;

 private:
  using Arguments = std::vector<composed::Expression>;

  [[nodiscard]] View next_seat() const {
    return {board_, scene_, (seat_ + 1) % board_.rules().seats()};
  }

  [[nodiscard]] Cells all_but(const Cells& some) const;
  [[nodiscard]] Cells fixed_cells(const composed::Expression& expression) const;
  /// The cells whose row, column or rank, of which there are `count`, is in the arguments' range.
  template <class Coordinate>
  [[nodiscard]] Cells band(const Arguments& range, int count, Coordinate coordinate) const;
  [[nodiscard]] Cells nth(const composed::Expression& track, int place) const;
  [[nodiscard]] Cells rim() const;
  [[nodiscard]] Cells edge(const Directions& ways) const;
  [[nodiscard]] Cells holding(int least, int most) const;
  [[nodiscard]] Cells beside(const Cells& some, const Directions& ways) const;
  [[nodiscard]] Cells around(const Cells& some, const Directions& ways) const;
  [[nodiscard]] Cells sight(const Cells& some, const Directions& ways) const;
  [[nodiscard]] Cells group(const Cells& some, const Cells& among, const Directions& ways) const;
  [[nodiscard]] std::vector<Cells> groups(Cells some, const Directions& ways) const;
  [[nodiscard]] Cells surrounded(const Cells& some, const Directions& ways) const;
  [[nodiscard]] Cells completing(const Arguments& arguments) const;
  /// For each cell, the runs that it flanks.
  [[nodiscard]] std::vector<Cells> flanked_from(const Cells& starts,
                                                const Arguments& arguments) const;
  [[nodiscard]] Cells flanked(const Arguments& arguments) const;
  [[nodiscard]] Cells flanking(const Arguments& arguments) const;
  [[nodiscard]] Cells mirrored(const Cells& some) const;
  [[nodiscard]] int seeds(const Cells& some) const;
  [[nodiscard]] int hand(const Arguments& kind) const;
  [[nodiscard]] bool connects(const Arguments& arguments) const;

  const Geometry& board_;
  const Scene& scene_;
  Seat seat_;
};

}  // namespace ludolab::reference::language
