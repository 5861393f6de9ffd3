#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ludolab/cli/json.hpp"
#include "ludolab/eval/linear/table_shape.hpp"
#include "ludolab/lab/report/data_table.hpp"

namespace ludolab::cli {

/// Presents one table of full weights, without the entries that are 0 in every phase.
class WeightTableView {
 public:
  /// All three must outlive this. `top` keeps that many of the highest entries and of the lowest.
  WeightTableView(const AnyFeatures& features, const FeatureTable& table,
                  std::span<const double> weights, std::optional<std::size_t> top);

  /// Grids if the table has rows and columns, and otherwise a list, of which a long one is cut.
  [[nodiscard]] std::string text() const;
  /// {`name`, `meaning`, `size`, `axes`, `entries`}
  [[nodiscard]] Json json() const;
  /// A row for each entry that `json` has.
  [[nodiscard]] lab::DataTable data_table() const;

 private:
  using Entries = std::vector<LabelledEntry>;

  /// The labels that one axis of a grid shows, in order.
  struct GridSide {
    std::size_t axis;
    std::vector<std::size_t> labels;
  };

  [[nodiscard]] std::span<const double> by_phase(const LabelledEntry& entry) const;
  /// Returns the highest and the lowest entries by their mean over the phases, highest first.
  [[nodiscard]] Entries extremes(std::size_t count) const;
  [[nodiscard]] std::string list_text() const;

  [[nodiscard]] std::optional<GridSide> side(bool of_columns) const;
  [[nodiscard]] std::string grid(const Entries& entries, const GridSide& rows,
                                 const GridSide& columns, std::size_t phase) const;
  [[nodiscard]] std::string grids_text(const GridSide& rows, const GridSide& columns) const;

  WeightLayout layout_;
  const FeatureTable& table_;
  std::span<const double> weights_;  ///< the table's own
  std::optional<std::size_t> top_;
  LabelledTable labelled_;
  int decimals_ = 3;
};

}  // namespace ludolab::cli
