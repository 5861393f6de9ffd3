#include "ludolab/lab/report/markup.hpp"

#include <algorithm>

#include <fmt/args.h>

#include "ludolab/lab/report/figures.hpp"
#include "ludolab/util/text.hpp"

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
  Markup::Figures figures;
  for (const MarkupArgument& argument : arguments) {
    if (const auto* integer = std::get_if<std::int64_t>(&argument.value())) {
      store.push_back(*integer);
    } else if (const auto* real = std::get_if<double>(&argument.value())) {
      store.push_back(*real);
    } else if (const auto* nested = std::get_if<const Markup*>(&argument.value())) {
      store.push_back(std::string_view((*nested)->text()));
      figures.insert(figures.end(), (*nested)->figures().begin(), (*nested)->figures().end());
    } else {
      store.push_back(escaped(std::get<std::string_view>(argument.value())));
    }
  }
  return Markup::trusted(fmt::vformat(pattern.text, store), std::move(figures));
}

std::string text_of(const Markup& html) {
  std::string text;
  for (std::string_view rest = html.text(); !rest.empty();) {
    std::size_t last = 0;
    if (rest.starts_with('<')) {
      last = rest.find('>');
    } else if (rest.starts_with("&#")) {
      last = rest.find(';');
      text += static_cast<char>(parse_integer(rest.substr(2, last - 2)).value_or(' '));
    } else {
      text += rest.front();
    }
    rest.remove_prefix(std::min(last, rest.size() - 1) + 1);
  }
  return text;
}

Markup card(std::string_view title, const Markup& body, std::string_view note, Width width) {
  if (body.text().empty()) {
    return {};
  }
  for (const auto& figure : body.figures()) {
    figure->title = fmt::format("{} {}", title, figure->title);
  }
  return markup("<section class='{}'><h2>{}</h2>\n{}{}</section>\n",
                width == Width::kFull ? "full" : "half", title, body,
                note.empty() ? Markup() : markup("<p class='note'>{}</p>", note));
}

}  // namespace ludolab::lab
