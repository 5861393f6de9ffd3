#include "ludolab/lab/report/figures.hpp"

#include <cctype>
#include <map>
#include <set>
#include <utility>

#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

// No text can look like this, since text is escaped.
constexpr std::string_view kLinksMark = "<!--links ";

std::string mark_of(const SavableFigure& figure) {
  return fmt::format("{}{}-->", kLinksMark, static_cast<const void*>(&figure));
}

bool is_ascii_alphanumeric(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte < 0x80 && std::isalnum(byte) != 0;
}

/// Makes a file's stem from a title, and numbers it if it is taken.
std::string unique_stem(std::string_view title, std::set<std::string>& taken) {
  constexpr std::size_t kLongestTitle = 100;
  std::string stem;
  for (const char letter : lowercase(title.substr(0, kLongestTitle))) {
    if (is_ascii_alphanumeric(letter)) {
      stem += letter;
    } else if (letter != '\'' && !stem.empty() && !stem.ends_with('-')) {
      stem += '-';
    }
  }
  stem.erase(stem.find_last_not_of('-') + 1);
  std::string name = stem;
  for (int number = 2; !taken.insert(name).second; ++number) {
    name = fmt::format("{}-{}", stem, number);
  }
  return name;
}

/// Percent-encodes text for a `data:` URL between double quotes.
Markup url_data(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    if (is_ascii_alphanumeric(letter) ||
        std::string_view(" '=/.,:-()").find(letter) != std::string_view::npos) {
      encoded += letter;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
  }
  return Markup::trusted(std::move(encoded));
}

/// Collects the files of a report's figures.
class FigureFiles {
 public:
  /// Adds the figure's files, and returns the links to them.
  Markup add(const SavableFigure& figure) {
    Markup links;
    if (const auto* table = std::get_if<DataTable>(&figure.content)) {
      const std::string stem = unique_stem(figure.title, table_stems_);
      links += link({stem + ".csv", table->csv()}, "CSV", "text/csv");
      links += link({stem + ".md", table->markdown()}, "Markdown", "text/markdown");
      links += link({stem + ".tex", table->latex()}, "LaTeX", "application/x-tex");
    } else {
      links = link(
          {unique_stem(figure.title, chart_stems_) + ".svg", std::get<std::string>(figure.content)},
          "SVG", "image/svg+xml");
    }
    return markup("<p class='save'>Save as{}</p>", links);
  }

  std::vector<FigureFile> take() { return std::move(files_); }

 private:
  Markup link(FigureFile file, std::string_view label, std::string_view media_type) {
    const FigureFile& kept = files_.emplace_back(std::move(file));
    return markup(" <a download='{}' href=\"data:{};charset=utf-8,{}\">{}</a>", kept.name,
                  media_type, url_data(kept.text), label);
  }

  std::vector<FigureFile> files_;
  std::set<std::string> table_stems_;
  std::set<std::string> chart_stems_;
};

}  // namespace

Markup save_links(SavableFigure figure) {
  const auto kept = std::make_shared<SavableFigure>(std::move(figure));
  return Markup::trusted(mark_of(*kept), {kept});
}

Markup about_run(const LoggedRun& run, Markup cards) {
  for (const auto& figure : cards.figures()) {
    if (auto* table = std::get_if<DataTable>(&figure->content);
        table != nullptr && table->keys.empty()) {
      table->keys.assign(table->rows.size(), key_columns(run));
    }
  }
  return cards;
}

std::vector<FigureFile> link_figures(Markup& cards) {
  FigureFiles files;
  std::map<std::string, Markup, std::less<>> links;
  for (const auto& figure : cards.figures()) {
    links[mark_of(*figure)] = files.add(*figure);
  }
  std::string linked;
  std::string_view rest = cards.text();
  for (std::size_t at = 0; (at = rest.find(kLinksMark)) != std::string_view::npos;) {
    const std::string_view mark = rest.substr(at, rest.find('>', at) + 1 - at);
    const auto found = links.find(mark);
    linked.append(rest.substr(0, at)).append(found != links.end() ? found->second.text() : mark);
    rest.remove_prefix(at + mark.size());
  }
  cards = Markup::trusted(linked.append(rest));
  return files.take();
}

bool begins_as_a_figure(std::string_view text) {
  constexpr std::string_view kSvgHead = "<svg xmlns='http://www.w3.org/2000/svg' class='";
  if (!text.starts_with(kSvgHead)) {
    return begins_as_a_table(text);
  }
  text.remove_prefix(kSvgHead.size());
  return text.starts_with("chart'") || text.starts_with("board'");
}

}  // namespace ludolab::lab
