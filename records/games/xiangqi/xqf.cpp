#include "ludolab/records/games/xiangqi/xqf.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <vector>

#include "ludolab/records/games/xiangqi/piece_list.hpp"
#include "ludolab/records/notes.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/util/bytes.hpp"
#include "ludolab/util/encoding.hpp"

namespace ludolab::xiangqi {
namespace {

constexpr std::size_t kXqfHeaderBytes = 1024;
constexpr int kFirstScrambledVersion = 11;
constexpr int kFirstRotatedVersion = 12;

// Offsets in the header.
constexpr std::size_t kVersionAt = 2;
constexpr std::size_t kKeyMaskAt = 3;
constexpr std::size_t kKeyBitsAt = 8;
constexpr std::size_t kKeysAt = 12;
constexpr std::size_t kPiecesAt = 0x10;
constexpr std::size_t kSideAt = 0x32;
constexpr std::size_t kResultAt = 0x33;

/// A text in the header, whose first byte is its length.
struct XqfText {
  std::string_view tag;
  std::size_t offset;
  std::size_t size;

  [[nodiscard]] std::string_view in(std::string_view header) const {
    const std::string_view text =
        header.substr(offset + 1, std::min<std::size_t>(number_at(header, offset, 1), size - 1));
    return text.substr(0, text.find('\0'));
  }
};

constexpr std::array<XqfText, 2> kXqfPlayers = {{{"Red", 0x130, 16}, {"Black", 0x140, 16}}};
constexpr auto kXqfTags = std::to_array<XqfText>({{"Event", 0xd0, 64},
                                                  {"Date", 0x110, 16},
                                                  {"Site", 0x120, 16},
                                                  {"Title", 0x50, 64},
                                                  {"TimeRule", 0x150, 64},
                                                  {"RedTime", 0x190, 16},
                                                  {"BlackTime", 0x1a0, 16},
                                                  {"Annotator", 0x1d0, 16},
                                                  {"Author", 0x1e0, 16}});

/// What the writer added to each kind of value. They are all zero in version 1.0.
struct XqfKeys {
  explicit XqfKeys(std::string_view header) : version(number_at(header, kVersionAt, 1)) {
    if (version < kFirstScrambledVersion) {
      return;
    }
    const auto key = [&](std::size_t index) { return number_at(header, kKeysAt + index, 1); };
    const auto chained = [&](std::size_t index, std::uint32_t before) {
      return (key(index) * key(index) * 54 + 221) * before % 256;
    };
    piece = chained(1, key(1));
    from = chained(2, piece);
    to = chained(3, from);
    comment = (key(0) * 256 + key(1)) % 32000 + 767;
    // The format masks its key with this text.
    constexpr std::string_view kMask = "[(C) Copyright Mr. Dong Shiwei.]";
    for (std::size_t at = 0; at < stream.size(); ++at) {
      stream[at] = number_at(kMask, at, 1) & (number_at(header, kKeyBitsAt + at % 4, 1) |
                                              (key(at % 4) & number_at(header, kKeyMaskAt, 1)));
    }
  }

  std::uint32_t version;
  std::uint32_t piece = 0;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t comment = 0;
  std::array<std::uint8_t, 32> stream{};  ///< for each byte after the header, in turn
};

/// A point's code is ten times its file, plus its rank.
Point xqf_point(std::uint32_t code) {
  return {static_cast<int>(code % 256 / 10), static_cast<int>(code % 256 % 10)};
}

PieceList xqf_pieces(std::string_view header, const XqfKeys& keys) {
  constexpr int kFirstFileOffTheBoard = 9;
  PieceList pieces;
  const std::size_t rotation = keys.version >= kFirstRotatedVersion ? keys.piece + 1 : 0;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Point point = xqf_point(number_at(header, kPiecesAt + index, 1) - keys.piece);
    if (point.column < kFirstFileOffTheBoard) {
      pieces[(index + rotation) % pieces.size()] = point;
    }
  }
  return pieces;
}

/// Reads the nodes of the tree. The first is the root, which has no move.
class XqfNodes {
 public:
  XqfNodes(std::istream& bytes, const XqfKeys& keys) : bytes_(bytes), keys_(keys) {}

  std::vector<PointMove> main_line(records::Record& record) {
    constexpr std::uint32_t kFromOffset = 24;
    constexpr std::uint32_t kToOffset = 32;
    const bool is_plain = keys_.version < kFirstScrambledVersion;
    std::vector<PointMove> moves;
    for (bool is_root = true, has_next = true;
         has_next && moves.size() <= records::kMostRecordedMoves; is_root = false) {
      const std::string node = take(4);
      const std::uint32_t flags = number_at(node, 2, 1);
      has_next = (flags & (is_plain ? 0xf0 : 0x80)) != 0;
      if ((flags & (is_plain ? 0x0f : 0x40)) != 0) {
        record.note(records::kVariationsNote);
      }
      if ((is_plain || (flags & 0x20) != 0) && skip_comment()) {
        record.note(records::kCommentsNote);
      }
      if (!is_root) {
        moves.push_back({xqf_point(number_at(node, 0, 1) - kFromOffset - keys_.from),
                         xqf_point(number_at(node, 1, 1) - kToOffset - keys_.to)});
      }
    }
    return moves;
  }

 private:
  std::string take(std::size_t count) {
    std::string bytes = read_bytes(bytes_, count);
    if (bytes.size() < count) {
      throw InputError("it is cut short");
    }
    for (char& byte : bytes) {
      byte = static_cast<char>(byte - keys_.stream[taken_++ % keys_.stream.size()]);
    }
    return bytes;
  }

  /// Returns whether there was one.
  bool skip_comment() {
    const std::uint32_t length = number_at(take(4), 0, 4) - keys_.comment;
    if (bytes_.ignore(length).gcount() < length) {
      throw InputError("it is cut short");
    }
    taken_ += length;
    return length > 0;
  }

  std::istream& bytes_;
  const XqfKeys& keys_;
  std::size_t taken_ = 0;
};

std::optional<std::uint8_t> xqf_winners(std::uint32_t code) {
  constexpr std::array kLeadOfRed = {1, -1, 0};
  return code >= 1 && code <= kLeadOfRed.size()
             ? std::optional(records::winners_by(kLeadOfRed[code - 1]))
             : std::nullopt;
}

}  // namespace

bool is_xqf(const std::filesystem::path& path) {
  std::ifstream bytes(path, std::ios::binary);
  const std::string header = read_bytes(bytes, kXqfHeaderBytes);
  return header.starts_with("XQ") && header.find('\0') != std::string::npos;
}

void read_xqf(std::istream& bytes, const std::filesystem::path& /*folder*/,
              const records::RecordSink& sink) {
  const std::string header = read_bytes(bytes, kXqfHeaderBytes);
  if (!header.starts_with("XQ") || header.size() < kXqfHeaderBytes) {
    throw InputError("it has no whole header of XQF");
  }
  records::Record record{.line = 1};
  for (const Seat seat : {0, 1}) {
    record.names[seat] = kXqfPlayers[seat].in(header);
  }
  for (const XqfText& text : kXqfTags) {
    record.details.tags.push_back({std::string(text.tag), std::string(text.in(header))});
  }
  record.winners = xqf_winners(number_at(header, kResultAt, 1));
  try {
    const XqfKeys keys(header);
    const std::vector<PointMove> moves = bytes.peek() == std::istream::traits_type::eof()
                                             ? std::vector<PointMove>()
                                             : XqfNodes(bytes, keys).main_line(record);
    set_position(xqf_pieces(header, keys), moves, header[kSideAt] == 1 ? 1 : 0, record);
    add_moves(moves, record);
  } catch (const InputError& error) {
    record.reject(error.what(), record.line);
  }
  sink(record);
}

}  // namespace ludolab::xiangqi
