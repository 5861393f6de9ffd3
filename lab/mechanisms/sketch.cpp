#include "ludolab/lab/mechanisms/sketch.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"
#include "ludolab/util/toml_file.hpp"

namespace ludolab::lab {
namespace {

std::string toml_value(const std::string& value) {
  const bool is_bare =
      parse_integer(value) || value == "true" || value.starts_with('[') || value.starts_with("'''");
  return is_bare ? value : toml_string(value);
}

std::string credited_line(const std::string& line, const std::string& credit) {
  return credit.empty() ? line + '\n' : fmt::format("{}  # {}\n", line, credit);
}

}  // namespace

bool Sketch::Table::has(std::string_view key) const {
  return std::ranges::count(entries, key, &Entry::key) > 0;
}

Sketch::Table& Sketch::Table::set(std::string key, std::string value, std::string_view mechanism) {
  const auto old = std::ranges::find(entries, key, &Entry::key);
  (old == entries.end() ? entries.emplace_back() : *old) = {std::move(key), std::move(value),
                                                            std::string(mechanism)};
  return *this;
}

Sketch::Table& Sketch::add(std::string header, std::initializer_list<Entry> entries,
                           std::string_view mechanism) {
  tables_.push_back({std::move(header), entries, std::string(mechanism)});
  return tables_.back();
}

Sketch::Table& Sketch::table(std::string_view header) {
  const auto found = std::ranges::find(tables_, header, &Table::header);
  return found == tables_.end() ? add(std::string(header), {}) : *found;
}

std::vector<Sketch::Table*> Sketch::all(std::string_view header) {
  std::vector<Table*> found;
  for (Table& one : tables_) {
    if (one.header.starts_with(header)) {
      found.push_back(&one);
    }
  }
  return found;
}

std::string Sketch::text(std::string_view without) const {
  const auto is_kept = [&](const std::string& credit) {
    return credit.empty() || credit != without;
  };
  std::string text;
  for (const std::string_view section : {"", "[board", "[regions", "[tracks", "[seeds", "[pieces",
                                         "[throw", "[[move", "[[effect", "[[end"}) {
    for (const Table& one : tables_) {
      const bool belongs = section.empty() ? one.header.empty() : one.header.starts_with(section);
      if (!belongs || !is_kept(one.credit)) {
        continue;
      }
      text += section.empty() ? "" : '\n' + credited_line(one.header, one.credit);
      for (const auto& [key, value, credit] : one.entries) {
        text += is_kept(credit) ? credited_line(key + " = " + toml_value(value), credit) : "";
      }
    }
  }
  return text;
}

}  // namespace ludolab::lab
