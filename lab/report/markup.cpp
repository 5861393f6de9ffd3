#include "ludolab/lab/report/markup.hpp"

namespace ludolab::lab {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (std::string_view("&<>\"'").find(letter) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      safe += letter;
    }
  }
  return safe;
}

MarkupRow text_cells(std::span<const std::string> texts) {
  MarkupRow cells;
  for (const std::string& text : texts) {
    cells.push_back(markup("{}", text));
  }
  return cells;
}

Markup table(const std::vector<std::string>& header, std::span<const MarkupRow> rows) {
  Markup head;
  for (const std::string& title : header) {
    head += markup("<th scope='col'>{}</th>", title);
  }
  Markup body;
  for (const MarkupRow& row : rows) {
    body += markup("<tr><th scope='row'>{}</th>", row.front());
    for (std::size_t column = 1; column < header.size(); ++column) {
      body += markup("<td>{}</td>", column < row.size() ? row[column] : Markup());
    }
    body += markup("</tr>\n");
  }
  return markup(
      "<div class='scroll'><table><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table></div>",
      head, body);
}

Markup text_table(const std::vector<std::string>& header, std::span<const MarkupRow> rows) {
  return markup("<div class='words'>{}</div>", table(header, rows));
}

Markup card(std::string_view title, const Markup& body, std::string_view note, Width width) {
  if (body.text().empty()) {
    return {};
  }
  return markup("<section class='{}'><h2>{}</h2>\n{}{}</section>\n",
                width == Width::kFull ? "full" : "half", title, body,
                note.empty() ? Markup() : markup("<p class='note'>{}</p>", note));
}

}  // namespace ludolab::lab
