#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "ludolab/records/conventions.hpp"
#include "ludolab/records/notes.hpp"
#include "ludolab/records/record_reader.hpp"

namespace ludolab::records {

/// A file of games. It is read as a stream, once to survey it and once more to copy its games.
class RecordFile {
 public:
  /// An empty format or encoding is detected. Throws an InputError if the file cannot be read.
  RecordFile(std::filesystem::path path, const GameBinding& game, std::string_view format,
             const std::string& encoding);

  [[nodiscard]] std::string_view format() const { return reader_.format().name; }
  /// It is empty for a binary file without text.
  [[nodiscard]] const std::string& encoding() const { return reader_.encoding(); }

  struct Survey {
    std::int64_t games = 0;
    std::int64_t unfinished = 0;  ///< the games without a result
    std::int64_t skipped = 0;
    /// The players' names, in order of entry if the file gives that, and else of first appearance.
    std::vector<std::string> players;
    Anchor anchor;
    std::map<std::string, std::string> weights;  ///< by player, where the file names them
    std::uint64_t hash = 0;  ///< of the games, names and results, independent of their spelling
    std::uint64_t tags_hash = 0;     ///< 0 if the games have no tags
    std::vector<std::string> notes;  ///< what was left out or changed
  };

  /// Counts the legal games, and calls `on_skipped` with the place and the cause for each other
  /// record. After a stop it returns early, and the result covers only a part of the file.
  Survey survey(const std::function<void(const std::string&)>& on_skipped,
                const std::stop_token& stop = {});

  /// Says why the text may have been misread, or returns an empty string.
  [[nodiscard]] std::string encoding_warning(const Survey& survey) const;

  /// Visits the games that the survey counted, until a stop. Their slots index `players`, which has
  /// the survey's names in any order.
  void for_each_game(std::span<const std::string> players,
                     const std::function<void(GameRecord)>& visit,
                     const std::stop_token& stop = {});

 private:
  NoteCounter read(const std::function<void(GameRecord, const Record&)>& visit,
                   const std::function<void(const std::string&)>& on_skipped,
                   const std::stop_token& stop);
  int player_index(const Record& record, Seat seat);

  std::filesystem::path path_;
  RecordReader reader_;
  std::map<std::string, int> player_indexes_;
  bool is_surveyed_ = false;
};

}  // namespace ludolab::records
