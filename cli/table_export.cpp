#include "ludolab/cli/table_export.hpp"

#include <functional>

#include <fmt/core.h>

#include "ludolab/lab/report/figures.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab::cli {

void check_can_replace_figure(std::string_view text, const std::string& path) {
  constexpr std::size_t kLargestFigure = std::size_t{1} << 26U;
  const std::string held = read_binary_file(path, kLargestFigure);
  if (!lab::begins_as_a_figure(held)) {
    throw InputError("it is no chart or table that ludolab wrote");
  }
  // CSV has no place for a mark of ours, and people add their own columns to it.
  if (path.ends_with(".csv") && !held.starts_with(text.substr(0, text.find('\n') + 1))) {
    throw InputError("it has other columns than the new table; delete it, or choose another name");
  }
}

Flag export_flag(std::optional<std::string>& path) {
  return text_flag("--export", "FILE", path,
                   "also save the table, as CSV (.csv), Markdown (.md) or LaTeX (.tex)");
}

TableExport::TableExport(const std::string& path, const std::vector<std::string>& logs)
    : OutputFile("--export", path, std::bind_front(check_can_replace_figure, ""), logs) {
  if (!path.ends_with(".csv") && !path.ends_with(".md") && !path.ends_with(".tex")) {
    throw InputError(fmt::format("--export {} must end in .csv, .md or .tex", quote(path)));
  }
}

void TableExport::write(lab::DataTable table, lab::KeyColumns keys, std::string_view note) const {
  if (table.rows.empty()) {
    throw InputError("--export has nothing to save, since the table is empty");
  }
  const bool is_csv = path().ends_with(".csv");
  std::erase_if(keys, [&](const Spec::Setting& key) { return !is_csv && key.value.empty(); });
  table.keys.assign(table.rows.size(), keys);
  if (!is_csv) {
    const bool is_latex = path().ends_with(".tex");
    return OutputFile::write(
        (is_latex ? table.latex() : table.markdown()) +
        (note.empty() ? "" : fmt::format("{}{}\n", is_latex ? "% " : "\n", note)));
  }
  const std::string text = table.csv();
  if (has_content()) {
    with_context("--export " + quote(path()), [&] { check_can_replace_figure(text, path()); });
  }
  OutputFile::write(text);
}

}  // namespace ludolab::cli
