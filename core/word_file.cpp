#include "ludolab/core/word_file.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "ludolab/core/sides.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab {
namespace {

constexpr std::size_t kLargestWordFile = 64 << 10;

/// A spreadsheet's empty cell would vanish between words, and shift the rest of its row.
bool skips_a_cell(std::string_view line) {
  const std::string_view separators =
      trim(line).find(' ') == std::string_view::npos ? ",;\t" : ",;";
  for (line = line.substr(0, line.find_last_not_of(",;\t ") + 1); !line.empty();) {
    const std::string_view cell = line.substr(0, line.find_first_of(separators));
    if (trim(cell).empty()) {
      return true;
    }
    line.remove_prefix(std::min(cell.size() + 1, line.size()));
  }
  return false;
}

}  // namespace

std::string pack_words(std::string_view name, std::string_view text) {
  std::vector<std::string> lines;
  for_each_line(text, [&](std::string_view line, int number) {
    std::string spaced(line.substr(0, line.find('#')));
    if (skips_a_cell(spaced)) {
      throw InputError(fmt::format("line {} of {} has an empty cell; in a map, write . for no tile",
                                   number, quote(name)));
    }
    std::ranges::replace_if(
        spaced, [](char letter) { return letter == ',' || letter == ';' || letter == '|'; }, ' ');
    lines.push_back(join(split_words(spaced), " "));
    if (!is_printable(lines.back()) || spaced.find_first_of("{}") != std::string::npos) {
      throw InputError(fmt::format("line {} of {} has a brace, or is not plain UTF-8 text", number,
                                   quote(name)));
    }
  });
  return fmt::format("{}{{{}}}", name, join(lines, ";"));
}

std::string pack_word_file(std::string_view path, std::string_view folder) {
  return is_packed(path) ? std::string(path)
                         : pack_words(path, read_text_file(std::filesystem::path(folder) / path,
                                                           kLargestWordFile));
}

bool is_packed(std::string_view value) {
  return value.ends_with('}') && value.find('{') != std::string_view::npos;
}

std::string_view without_packed_words(std::string_view value) {
  return is_packed(value) ? value.substr(0, value.rfind('{')) : value;
}

std::vector<WordLine> unpack_words(std::string_view packed, std::string_view format) {
  packed.remove_prefix(packed.rfind('{') + 1);
  packed.remove_suffix(1);
  const std::string text = lowercase(packed);
  std::vector<WordLine> lines;
  for (int number = 0; const std::string_view line : split(text, ';')) {
    ++number;
    if (const auto words = split_words(line); !words.empty()) {
      lines.push_back({number, {words.begin(), words.end()}});
    }
  }
  const auto header =
      std::ranges::find_if(lines, [&](const WordLine& line) { return line.words[0] == format; });
  if (header == lines.end() || header->words.size() != 2) {
    throw InputError(fmt::format("it must begin with the line '{} 1'", format));
  }
  if (header->words[1] != "1") {
    throw InputError(fmt::format("it has version {}, and this ludolab reads only version 1",
                                 quote(header->words[1])));
  }
  for (const WordLine& title : std::span(lines.begin(), header)) {
    if (std::ranges::any_of(title.words, [](const std::string& word) {
          return is_a_tile_word(word, ".bcdfgry");
        })) {
      throw InputError(
          fmt::format("line {} has a tile above the line '{} 1'", title.number, format));
    }
  }
  return {header + 1, lines.end()};
}

}  // namespace ludolab
