#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "ludolab/records/formats.hpp"

namespace ludolab::records {

/// A file of games. It is read as a stream, once to survey it and once more to copy its games.
class RecordFile {
 public:
  /// An empty format or encoding is found out. Throws an InputError if the file cannot be read.
  RecordFile(std::filesystem::path path, const LoadedGame& game, std::string_view format,
             std::string encoding);

  [[nodiscard]] std::string_view format() const { return format_->name; }
  /// Empty for a binary file.
  [[nodiscard]] const std::string& encoding() const { return encoding_; }

  struct Survey {
    std::int64_t games = 0;
    std::int64_t unfinished = 0;  ///< of those
    std::int64_t skipped = 0;
    std::vector<std::string> players;  ///< in the order of entry, or else of their first games
    Anchor anchor;
    std::map<std::string, std::string> weights;  ///< by player, where the file names them
    std::uint64_t hash = 0;  ///< of the games alone, however the file spells them
  };

  /// `complain` hears of each record that is skipped, with the file and the place.
  Survey survey(const std::function<void(const std::string&)>& complain);

  /// The games that the survey counted, with their slots. `players` has its names, in any order.
  void for_each_game(std::span<const std::string> players,
                     const std::function<void(GameRecord)>& visit);

 private:
  void read(const std::function<void(GameRecord, const Record&)>& visit,
            const std::function<void(const BadRecord&)>& skip);
  int number_of(const Record& record, Seat seat);

  std::filesystem::path path_;
  const LoadedGame& game_;
  const Format* format_ = nullptr;
  std::string encoding_;
  std::map<std::string, int> numbers_;  ///< of the players
  bool is_surveyed_ = false;
};

}  // namespace ludolab::records
