#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab {
struct LoggedRun;
class TextStream;
}  // namespace ludolab

namespace ludolab::records {

struct Entry;
struct GameBinding;
struct Record;

using RecordSink = std::function<void(Record&)>;

/// A file format for games. A function is null where the format has no use for it.
struct Format {
  std::string_view name;
  std::string_view title;  ///< for messages

  // A text format has these.
  void (*read)(TextStream&, const GameBinding&, const RecordSink&) = nullptr;
  /// Whether a line, trimmed and in lower case, shows that a file has this format.
  bool (*matches_line)(std::string_view line) = nullptr;
  /// Returns the encoding that a file's first bytes declare, or an empty string.
  std::string_view (*declared_encoding)(std::string_view bytes) = nullptr;

  // A binary format has these. `folder` is where the file lies.
  void (*read_binary)(std::istream&, const std::filesystem::path& folder,
                      const RecordSink&) = nullptr;
  bool (*matches_file)(const std::filesystem::path&) = nullptr;

  /// Returns what precedes the games in a file.
  std::string (*write_header)(const LoggedRun&) = nullptr;
  /// Throws an InputError for a game that the format cannot hold. It is null for a format that is
  /// only read, and for a companion file without games, such as a list of players.
  std::string (*write)(const Entry&) = nullptr;

  bool is_binary = false;
  bool needs_rules = true;     ///< without them, it can export a game that the program lacks
  bool needs_results = false;  ///< it cannot hold an unfinished game

  /// Whether `write` has a place for a tag. If it is null, there is none for any.
  bool (*holds_tag)(std::string_view name) = nullptr;
  /// For a binary format whose reader leaves names and tags undecoded: their usual encoding.
  std::string_view text_encoding;

  [[nodiscard]] bool is_readable() const { return read != nullptr || read_binary != nullptr; }
  [[nodiscard]] bool is_writable() const { return write != nullptr || write_header != nullptr; }
  [[nodiscard]] bool holds_games() const { return write != nullptr || is_readable(); }
};

/// A kind of file that is not read, but is recognised so that the refusal can name it.
struct UnreadFormat {
  static constexpr std::size_t kAnywhere = std::string_view::npos;

  std::string_view signature;
  std::string_view refusal;  ///< what the file is, and what to do with it
  std::size_t offset = 0;    ///< of the signature, or `kAnywhere`
};

/// A format that a program offers.
struct RegisteredFormat : Format {
  std::vector<std::string> games;  ///< those that registered it; empty if it suits every game
};

}  // namespace ludolab::records
