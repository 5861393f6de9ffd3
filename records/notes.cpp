#include "ludolab/records/notes.hpp"

#include <fmt/core.h>

#include "ludolab/util/text.hpp"

namespace ludolab::records {

void report_stray_text(const RecordSink& sink, int line) {
  Record stray{.line = line, .is_game = false};
  stray.note(kStrayTextNote);
  sink(stray);
}

void NoteCounter::add(const Record& record) {
  constexpr std::size_t kMostKinds = 50;
  for (const std::string& note : record.notes) {
    const bool has_room = counts_.size() < kMostKinds || counts_.contains(note);
    const std::string kind = has_room ? note : "other details are left out";
    ++counts_.try_emplace(kind, Count{record.line, record.is_game}).first->second.times;
  }
}

std::vector<std::string> NoteCounter::messages(std::string_view place) const {
  std::vector<std::string> all;
  all.reserve(counts_.size());
  for (const auto& [note, count] : counts_) {
    all.push_back(fmt::format("{} ({}, {} {} {})", note,
                              count_of(count.times, count.is_of_games ? "game" : "line"),
                              count.times == 1 ? "at" : "from", place, count.first_line));
  }
  return all;
}

}  // namespace ludolab::records
