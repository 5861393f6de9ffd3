#include "ludolab/lab/report/latex_table.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab::lab {
namespace {

// Widths are estimates, in digits of the size \small.
constexpr std::size_t kArticleWidth = 71;
constexpr std::size_t kColumnGap = 2;

/// The LaTeX for the Greek letter that `text` begins with, if it does.
std::string greek_letter(std::string_view text) {
  constexpr std::string_view kCapitals =
      R"(A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma \Sigma T \Upsilon )"
      R"(\Phi X \Psi \Omega)";
  constexpr std::string_view kSmall =
      R"(\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu )"
      R"(\xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega)";
  const char32_t letter = first_code_point(text).value_or(CodePoint{0, 1}).value;
  if (letter >= U'Α' && letter <= U'Ω') {
    return fmt::format("$\\mathrm{{{}}}$", split(kCapitals, ' ')[letter - U'Α']);
  }
  return letter >= U'α' && letter <= U'ω' ? fmt::format("${}$", split(kSmall, ' ')[letter - U'α'])
                                          : "";
}

std::string latex_text(std::string_view text) {
  // The braces keep [ and * from being arguments of the \\ before them, and -- from being a dash.
  constexpr auto kEscapes =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"\\", "\\textbackslash{}"},
                                                                    {"{", "\\{"},
                                                                    {"}", "\\}"},
                                                                    {"$", "\\$"},
                                                                    {"&", "\\&"},
                                                                    {"#", "\\#"},
                                                                    {"_", "\\_"},
                                                                    {"%", "\\%"},
                                                                    {"~", "\\textasciitilde{}"},
                                                                    {"^", "\\textasciicircum{}"},
                                                                    {"<", "\\textless{}"},
                                                                    {">", "\\textgreater{}"},
                                                                    {"|", "\\textbar{}"},
                                                                    {"`", "\\textasciigrave{}"},
                                                                    {"[", "{[}"},
                                                                    {"*", "{*}"},
                                                                    {"--", "-{}-{}"},
                                                                    {"\n", " "},
                                                                    {"\r", " "},
                                                                    {"±", "$\\pm$"},
                                                                    {"–", "--"},
                                                                    {"·", "$\\cdot$"},
                                                                    {"≥", "$\\geq$"},
                                                                    {"≤", "$\\leq$"}});
  std::string safe;
  while (!text.empty()) {
    const auto* const found = std::ranges::find_if(
        kEscapes, [&](const auto& escape) { return text.starts_with(escape.first); });
    std::size_t bytes = 1;
    if (found != kEscapes.end()) {
      safe += found->second;
      bytes = found->first.size();
    } else if (const std::string greek = greek_letter(text); !greek.empty()) {
      safe += greek;
      bytes = 2;
    } else if (text.starts_with('-') && text.find_first_of("0123456789") == 1 &&
               (safe.empty() || safe.ends_with("eq$") || safe == "?")) {
      safe += "$-$";
    } else {
      safe += text.front();
    }
    text.remove_prefix(bytes);
  }
  return safe;
}

std::size_t printed_width(std::string_view text) {
  const auto wide = std::ranges::count_if(text, [](char letter) {
    return (letter >= 'A' && letter <= 'Z') || letter == '%' || letter == '+' || letter == '=';
  });
  return count_characters(text) + static_cast<std::size_t>(wide + 1) / 2;
}

/// Fills lines up to `width`, and breaks them only after one of `breaks`.
std::vector<std::string> broken_lines(std::string_view text, std::size_t width,
                                      std::span<const std::string_view> breaks) {
  std::vector<std::string> lines(1);
  while (!text.empty()) {
    std::size_t end = text.size();
    for (const std::string_view mark : breaks) {
      end = std::min(end, std::min(text.find(mark), text.size()) + mark.size());
    }
    const std::string word(text.substr(0, end));
    if (!lines.back().empty() && printed_width(trim(lines.back() + word)) > width) {
      lines.emplace_back();
    }
    lines.back() += word;
    text.remove_prefix(end);
  }
  return lines;
}

/// A column as it is typeset.
struct LatexColumn {
  /// Cells that are wider than `limit` are wrapped. With any limit, so is a header that is wider
  /// than its cells.
  LatexColumn(const SavedColumn& column, std::size_t limit)
      : alignment(column.has_figures() ? 'r' : 'l') {
    constexpr std::array<std::string_view, 6> kBreaks = {" ", ",", ":", "/", "-", "–"};
    const auto breaks = std::span(kBreaks).first(alignment == 'r' ? 1 : kBreaks.size());
    // In a column of figures, either each interval goes under its value or none does.
    const bool stacks =
        alignment == 'r' && std::ranges::any_of(column.cells, [&](const auto& cell) {
          return printed_width(cell) > limit;
        });
    for (const std::string& cell : column.cells) {
      cells.push_back(typeset(broken_lines(cell, stacks ? 0 : limit, breaks), 't'));
    }
    header =
        typeset(broken_lines(column.name, limit < kArticleWidth ? width : limit, kBreaks), 'b');
  }

  /// Returns one cell, and widens the column to hold it.
  std::string typeset(std::vector<std::string> lines, char baseline) {
    for (std::string& line : lines) {
      width = std::max(width, printed_width(trim(line)));
      line = latex_text(trim(line));
    }
    return lines.size() == 1
               ? lines.front()
               : fmt::format("\\begin{{tabular}}[{}]{{@{{}}{}@{{}}}}{}\\end{{tabular}}", baseline,
                             alignment, join(lines, "\\\\"));
  }

  char alignment;
  std::size_t width = 0;
  std::string header;
  std::vector<std::string> cells;
};

struct LatexLayout {
  LatexLayout(const SavedColumns& saved, std::size_t limit) {
    for (const SavedColumn& column : saved) {
      width += columns.emplace_back(column, limit).width + kColumnGap;
    }
  }

  std::vector<LatexColumn> columns;
  std::size_t width = 0;
};

/// Moves the columns from `first` on whose cells are all equal to `notes`.
void move_constants(SavedColumns& columns, std::size_t first, std::vector<std::string>& notes) {
  for (auto column = columns.begin() + static_cast<std::ptrdiff_t>(first);
       column != columns.end();) {
    if (std::ranges::adjacent_find(column->cells, std::not_equal_to()) != column->cells.end()) {
      ++column;
      continue;
    }
    if (!column->cells.front().empty()) {
      notes.push_back(fmt::format("{}: {}", column->name, column->cells.front()));
    }
    column = columns.erase(column);
  }
}

}  // namespace

std::string latex_table(const SavedColumns& keys, const SavedColumns& data) {
  std::vector<std::string> notes;
  SavedColumns saved = keys;
  move_constants(saved, 0, notes);
  const std::size_t first_data = saved.size();
  saved.insert(saved.end(), data.begin(), data.end());
  const std::size_t rows = saved.front().cells.size();
  if (rows > 1 && LatexLayout(saved, kArticleWidth).width > kArticleWidth) {
    move_constants(saved, first_data + 1, notes);
  }
  LatexLayout layout(saved, kArticleWidth);
  // A table that cannot fit is made as narrow as it can be.
  const std::size_t goal = std::max(kArticleWidth, LatexLayout(saved, 0).width);
  for (std::size_t limit = kArticleWidth; layout.width > goal;) {
    layout = LatexLayout(saved, --limit);
  }

  std::string alignments;
  std::vector<std::vector<std::string>> lines(rows + 1);
  for (const LatexColumn& column : layout.columns) {
    alignments += column.alignment;
    for (std::size_t line = 0; line <= rows; ++line) {
      lines[line].push_back(line == 0 ? column.header : column.cells[line - 1]);
    }
  }
  std::string text = fmt::format(
      "{{\\small\\setlength{{\\tabcolsep}}{{4pt}}%\n\\begin{{tabular}}{{{}}}\n\\hline\n",
      alignments);
  for (std::size_t line = 0; line <= rows; ++line) {
    text += join(lines[line], " & ") + (line == 0 || line == rows ? " \\\\\n\\hline\n" : " \\\\\n");
  }
  constexpr std::size_t kShortestNote = 30;
  constexpr std::array<std::string_view, 2> kNoteBreaks = {"; ", ","};
  for (const std::string& line :
       broken_lines(join(notes, "; "), std::max(layout.width, kShortestNote), kNoteBreaks)) {
    text += fmt::format("\\multicolumn{{{}}}{{l}}{{\\footnotesize {}}} \\\\\n", alignments.size(),
                        latex_text(trim(line)));
  }
  return text + "\\end{tabular}}\n";
}

}  // namespace ludolab::lab
