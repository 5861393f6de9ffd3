#include "ludolab/lab/report/html_table.hpp"

#include <array>

#include "ludolab/lab/report/figures.hpp"

namespace ludolab::lab {

TableCell rating_cell(const AnchoredRating& rating) {
  return {markup("{}", rating.text()),
          {{"", rating.elo}, {"_error", rating.error}, bound_column(rating.bound)}};
}

Markup table(const std::vector<std::string>& header, std::span<const MarkupRow> rows,
             TableLayout layout, std::vector<KeyColumns> keys) {
  constexpr std::array<std::string_view, 3> kClasses = {"", " records", " records words"};
  Markup head;
  for (const std::string& title : header) {
    head += markup("<th scope='col'>{}</th>", title);
  }
  DataTable data{header, {}, std::move(keys)};
  Markup body;
  for (MarkupRow row : rows) {
    row.resize(header.size(), Markup());
    body += markup(
        "<tr><th scope='row'>{}{}</th>",
        row.front().prefix.empty() ? Markup() : markup("<small>{}</small> ", row.front().prefix),
        row.front().shown);
    for (std::size_t column = 1; column < header.size(); ++column) {
      body += layout == TableLayout::kGrid
                  ? markup("<td>{}</td>", row[column].shown)
                  : markup("<td data-label='{}'>{}</td>", header[column], row[column].shown);
    }
    body += markup("</tr>\n");
    data.rows.emplace_back();
    for (const TableCell& cell : row) {
      data.rows.back().push_back(
          {cell.is_saved ? text_of(cell.shown) : "", cell.numbers, cell.brief});
    }
  }
  return markup(
      "<div><div "
      "class='scroll{}'><table><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table></div>{}</div>",
      kClasses[static_cast<std::size_t>(layout)], head, body,
      rows.empty() ? Markup() : save_links({std::move(data)}));
}

Markup text_table(const std::vector<std::string>& header, std::span<const MarkupRow> rows) {
  return table(header, rows, TableLayout::kText);
}

}  // namespace ludolab::lab
