#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/records/conventions.hpp"
#include "ludolab/records/record.hpp"

namespace ludolab::records {

/// Finds a file's format and encoding, and reads its records. Its InputErrors do not name the file.
class RecordReader {
 public:
  /// Reads the file as a stream, each time anew. An empty format or encoding is detected.
  RecordReader(std::filesystem::path path, GameBinding game, std::string_view format,
               std::string encoding);

  /// Reads a book or a problem set. Its text is read once and kept, so it may come from a pipe.
  static RecordReader of_small_file(const std::filesystem::path& path, GameBinding game,
                                    std::size_t max_bytes);

  [[nodiscard]] const GameBinding& game() const { return game_; }
  [[nodiscard]] const Format& format() const { return format_; }
  void set_format(const Format& format) { format_ = format; }

  /// It is empty for a binary file without text.
  [[nodiscard]] const std::string& encoding() const { return encoding_; }
  [[nodiscard]] bool is_encoding_uncertain() const { return is_encoding_uncertain_; }
  /// The text of a small file, unless its format is binary or declares an encoding.
  [[nodiscard]] const std::optional<std::string>& text() const { return text_; }

  /// What the number of a record counts: `line` or `game`.
  [[nodiscard]] std::string_view place() const { return format_.is_binary ? "game" : "line"; }

  void read(const RecordSink& sink) const;

  /// Visits each record with its moves, and returns the notes on what was left out. The first bad
  /// record, or InputError from `visit`, is thrown with its place.
  std::vector<std::string> for_each_line(
      const std::function<void(const Record&, const Line&)>& visit) const;

 private:
  RecordReader(std::string text, GameBinding game);

  void read_as_written(const RecordSink& sink) const;
  /// A short game may be legal in both kinds of coordinates, so the first that is not decides.
  [[nodiscard]] bool has_other_coordinates() const;

  std::filesystem::path path_;
  GameBinding game_;
  Format format_;
  std::string encoding_;
  std::optional<std::string> text_;
  bool is_encoding_uncertain_ = false;
};

/// Reads the records of a text in UTF-8.
void read_text(std::string_view text, const Format& format, const GameBinding& game,
               const RecordSink& sink);

}  // namespace ludolab::records
