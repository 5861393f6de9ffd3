#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ludolab/lab/report/data_table.hpp"
#include "ludolab/lab/report/markup.hpp"

namespace ludolab::lab {

/// A chart or a table of a report.
struct SavableFigure {
  std::variant<std::string, DataTable> content;  ///< a chart is a stand-alone SVG file
  /// Tells the figures of one card apart. The card puts its own title in front.
  std::string title{};
};

struct FigureFile {
  std::string name;  ///< has only lower-case letters, digits and hyphens, and its extension
  std::string text;
};

/// Returns the place for the links that save a figure.
Markup save_links(SavableFigure figure);

/// Says of the tables in `cards` that have no key columns yet that they are about this run.
Markup about_run(const LoggedRun& run, Markup cards);

/// Fills in the links of all figures in `cards`, and returns their files. Each table must have key
/// columns.
std::vector<FigureFile> link_figures(Markup& cards);

/// Whether a file begins as one of those that `link_figures` returns.
bool begins_as_a_figure(std::string_view text);

}  // namespace ludolab::lab
