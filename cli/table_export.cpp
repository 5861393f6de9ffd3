#include "ludolab/cli/table_export.hpp"

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab::cli {
namespace {

constexpr std::size_t kLargestExport = std::size_t{1} << 26U;

void check_is_a_table(const std::string& path) {
  if (!lab::begins_as_a_table(read_binary_file(path, kLargestExport))) {
    throw InputError("it is no table that ludolab wrote");
  }
}

}  // namespace

Flag export_flag(std::optional<std::string>& path) {
  return text_flag("--export", "FILE", path,
                   "also save the table, as CSV (.csv), Markdown (.md) or LaTeX (.tex)");
}

TableExport::TableExport(const std::string& path, const std::vector<std::string>& logs)
    : OutputFile("--export", path, check_is_a_table, logs) {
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
  // People add their own columns to a CSV file, so only the same header shows that it is ours.
  const std::string text = table.csv();
  if (has_content() &&
      !read_binary_file(path(), kLargestExport).starts_with(text.substr(0, text.find('\n') + 1))) {
    throw InputError(fmt::format(
        "--export {} has other columns than the new table; delete it, or choose another name",
        quote(path())));
  }
  OutputFile::write(text);
}

}  // namespace ludolab::cli
