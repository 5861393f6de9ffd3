#include "ludolab/records/record_reader.hpp"

#include <algorithm>
#include <exception>
#include <fstream>
#include <sstream>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "ludolab/records/formats.hpp"
#include "ludolab/records/notes.hpp"
#include "ludolab/util/encoding.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {
namespace {

constexpr std::size_t kHeadBytes = 1 << 16;

std::ifstream open_bytes(const std::filesystem::path& path) {
  std::error_code failure;
  if (!std::filesystem::is_regular_file(path, failure)) {
    throw InputError(failure ? failure.message()
                             : "it is not a plain file, and must be read twice");
  }
  std::ifstream bytes(path, std::ios::binary);
  if (!bytes) {
    throw InputError(std::generic_category().message(errno));
  }
  return bytes;
}

std::string head_of(const std::filesystem::path& path) {
  std::ifstream bytes = open_bytes(path);
  return read_bytes(bytes, kHeadBytes);
}

/// Returns the binary format that is named or, without a name, that the file has. May return null.
const Format* binary_format(const std::filesystem::path& path, const GameBinding& game,
                            std::string_view name) {
  for (const Format& format : game.all_formats) {
    if (format.read_binary != nullptr &&
        (name.empty() ? format.matches_file(path) : name == format.name)) {
      return &format;
    }
  }
  return nullptr;
}

/// Returns the encoding that a file's first bytes declare, or an empty string.
std::string declared_encoding(std::string_view head, const GameBinding& game) {
  for (const Format& format : game.conventions.formats) {
    if (format.declared_encoding != nullptr && !format.declared_encoding(head).empty()) {
      std::string declared(format.declared_encoding(head));
      with_context("the encoding that it declares needs replacing with --encoding",
                   [&] { std::ignore = Decoder(declared); });
      return declared;
    }
  }
  return "";
}

std::string detected_encoding(const std::filesystem::path& path) {
  std::ifstream bytes = open_bytes(path);
  std::string detected = detect_encoding(bytes);
  if (detected.empty()) {
    throw InputError("its encoding cannot be detected; name it with --encoding");
  }
  return detected;
}

/// Converts the names and tags that a binary format's reader has left as bytes.
void decode_fields(Record& record, std::string_view encoding) {
  // A field of fixed size may end within a character, which must not run into the next field.
  const auto decoded = [&](std::string_view bytes) { return Decoder(encoding).decode(bytes); };
  for (std::string& name : record.names) {
    name = name.empty() ? "" : decoded(name);
  }
  for (const Tag& tag : std::exchange(record.details.tags, {})) {
    record.add_tag(tag.name, decoded(tag.value));
  }
}

}  // namespace

RecordReader::RecordReader(std::filesystem::path path, GameBinding game, std::string_view format,
                           std::string encoding)
    : path_(std::move(path)), game_(std::move(game)), encoding_(std::move(encoding)) {
  const std::string head = head_of(path_);
  refuse_unread_format(head, game_);
  if (const Format* const binary = binary_format(path_, game_, format)) {
    if (!encoding_.empty() && binary->text_encoding.empty()) {
      throw InputError(fmt::format("{} is binary, and takes no --encoding", binary->title));
    }
    format_ = format_for(game_, binary->name);
    is_encoding_uncertain_ = encoding_.empty() && !binary->text_encoding.empty();
    encoding_ = encoding_.empty() ? std::string(binary->text_encoding) : encoding_;
    return;
  }
  if (encoding_.empty()) {
    encoding_ = declared_encoding(head, game_);
  }
  if (encoding_.empty()) {
    encoding_ = detected_encoding(path_);
    is_encoding_uncertain_ = !is_unicode(encoding_);
  }
  std::ifstream bytes = open_bytes(path_);
  format_ = format_for(
      game_, format.empty() ? detect_format(TextStream(bytes, encoding_).ahead(kHeadBytes), game_)
                            : format);
  if (format_.read == nullptr) {
    throw InputError(fmt::format("the format {} can only be written", format_.name));
  }
}

RecordReader::RecordReader(std::string text, GameBinding game)
    : game_(std::move(game)), encoding_(kUtf8), text_(std::move(text)) {
  std::istringstream head(text_->substr(0, kHeadBytes));
  format_ = format_for(game_, detect_format(TextStream(head, kUtf8).ahead(kHeadBytes), game_));
}

RecordReader RecordReader::of_small_file(const std::filesystem::path& path, GameBinding game,
                                         std::size_t max_bytes) {
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored) &&
                               std::filesystem::file_size(path, ignored) <= max_bytes) {
    const std::string head = head_of(path);
    refuse_unread_format(head, game);
    if (binary_format(path, game, "") != nullptr || !declared_encoding(head, game).empty()) {
      return {path, std::move(game), "", ""};
    }
  }
  return {read_text_file(path, max_bytes), std::move(game)};
}

void RecordReader::read(const RecordSink& sink) const {
  const bool prefers_other = has_other_coordinates();
  read_as_written([&](Record& record) {
    record.prefers_other_coordinates = prefers_other;
    sink(record);
  });
}

bool RecordReader::has_other_coordinates() const {
  constexpr int kMostRecords = 100;
  // A format's reader can only be left by an exception.
  struct Verdict : std::exception {
    explicit Verdict(bool is_other) : other(is_other) {}
    bool other;
  };
  const auto is_read_in_other = [&](Record record, bool prefers_other) {
    record.prefers_other_coordinates = prefers_other;
    record.notes.clear();
    play_record(record, game_);
    return std::ranges::count(record.notes, kOtherCoordinatesNote) > 0;
  };
  int records = 0;
  try {
    read_as_written([&](const Record& record) {
      try {
        const bool other = is_read_in_other(record, false);
        if (!record.moves.empty() && other == is_read_in_other(record, true)) {
          throw Verdict(other);
        }
      } catch (const BadRecord&) {
        // It is reported when the file is read.
      }
      if (++records == kMostRecords) {
        throw Verdict(false);
      }
    });
  } catch (const Verdict& verdict) {
    return verdict.other;
  }
  return false;
}

void RecordReader::read_as_written(const RecordSink& sink) const {
  if (text_) {
    return read_text(*text_, format_, game_, sink);
  }
  std::ifstream bytes = open_bytes(path_);
  if (format_.read_binary == nullptr) {
    TextStream text(bytes, encoding_);
    return format_.read(text, game_, sink);
  }
  format_.read_binary(bytes, std::filesystem::absolute(path_).parent_path(), [&](Record& record) {
    if (!encoding_.empty()) {
      decode_fields(record, encoding_);
    }
    sink(record);
  });
}

std::vector<std::string> RecordReader::for_each_line(
    const std::function<void(const Record&, const Line&)>& visit) const {
  NoteCounter notes;
  read([&](Record& record) {
    try {
      if (record.is_game) {
        visit(record, play_record(record, game_));
      }
    } catch (const BadRecord& error) {
      throw InputError(fmt::format("{} {}: {}", place(), error.line, error.what()));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{} {}: {}", place(), record.line, error.what()));
    }
    notes.add(record);
  });
  return notes.messages(place());
}

void read_text(std::string_view text, const Format& format, const GameBinding& game,
               const RecordSink& sink) {
  std::istringstream bytes{std::string(text)};
  TextStream stream(bytes, kUtf8);
  format.read(stream, game, sink);
}

}  // namespace ludolab::records
