#include <map>

#include "ludolab/eval/games/tab/tables.hpp"
#include "ludolab/eval/linear/table_shape.hpp"

namespace ludolab::tab {

[[gnu::cold]] TableShape Tables::shape_of(const FeatureTable& table) const {
  const TableAxis turn{
      "turn",
      {"its own, to throw", "the enemy's, to throw", "its own, to move", "the enemy's, to move"}};
  if (table.name == "cells") {
    const Track& track = tab_.track();
    const TableAxis kind{"stack", {"has not invaded", "has invaded", "frozen in the enemy base"}};
    TableShape shape{board_axes(track.rows(), track.columns())};
    shape.axes.insert(shape.axes.begin(), {kind, turn});
    for (int grid = 0; grid < std::ssize(kind.labels) * kTurns; ++grid) {
      for (int place = 0; place < track.rows() * track.columns(); ++place) {
        const int cell = track.cell_of({place % track.columns(), place / track.columns()});
        shape.entries.emplace_back((grid / kTurns * kCells + cell) * kTurns + grid % kTurns);
      }
    }
    return shape;
  }
  const TableAxis throws = subsets_axis("throws", {"1", "2", "3", "4", "6"});
  const std::map<std::string_view, std::vector<TableAxis>> axes = {
      {"forces",
       {as_rows(capped_axis("pieces", 0, kMost)), as_columns(capped_axis("enemy pieces", 0, kMost)),
        turn}},
      {"home",
       {as_rows(capped_axis("unconverted", 0, kMost)), as_columns(capped_axis("converted", 0, 3)),
        capped_axis("invaders", 0, 2), turn}},
      {"targets",
       {as_columns({"target", {"unconverted", "single", "stack"}}), as_rows(throws), turn}},
      {"hits", {as_columns(capped_axis("enemy pieces", 1, 4)), as_rows(throws), turn}},
      {"beyond", {{"cells ahead", {"5", "7"}}, turn}},
      {"runners",
       {as_rows(capped_axis("stacks", 0, 7)), as_columns(capped_axis("enemy stacks", 0, 7)),
        turn}}};
  return {axes.at(table.name)};
}

}  // namespace ludolab::tab
