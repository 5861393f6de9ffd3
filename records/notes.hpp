#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/records/record.hpp"

namespace ludolab::records {

inline constexpr std::string_view kCommentsNote = "comments are left out";
inline constexpr std::string_view kVariationsNote = "variations are left out";
inline constexpr std::string_view kStrayTextNote = "text outside the games is left out";
inline constexpr std::string_view kOpeningNameNote =
    "words after the moves are taken for the opening's name";
inline constexpr std::string_view kOtherCoordinatesNote =
    "the ranks are counted the other way than ludolab's, and are read so";

/// Tells the sink of a title or a footer.
void report_stray_text(const RecordSink& sink, int line);

/// Counts the notes of a file's records, so that each is reported once.
class NoteCounter {
 public:
  void add(const Record& record);

  /// `place` is what a record's number counts: `line` or `game`.
  [[nodiscard]] std::vector<std::string> messages(std::string_view place) const;

 private:
  struct Count {
    int first_line = 0;
    bool is_of_games = true;
    std::int64_t times = 0;
  };

  std::map<std::string, Count> counts_;
};

}  // namespace ludolab::records
