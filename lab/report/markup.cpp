#include "ludolab/lab/report/markup.hpp"

#include <fmt/args.h>

namespace ludolab::lab {
namespace {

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

}  // namespace

Markup format_markup(MarkupPattern pattern, std::initializer_list<MarkupArgument> arguments) {
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  for (const MarkupArgument& argument : arguments) {
    if (const auto* integer = std::get_if<std::int64_t>(&argument.value())) {
      store.push_back(*integer);
    } else if (const auto* real = std::get_if<double>(&argument.value())) {
      store.push_back(*real);
    } else if (const auto* nested = std::get_if<const Markup*>(&argument.value())) {
      store.push_back(std::string_view((*nested)->text()));
    } else {
      store.push_back(escaped(std::get<std::string_view>(argument.value())));
    }
  }
  return Markup::trusted(fmt::vformat(pattern.text, store));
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
