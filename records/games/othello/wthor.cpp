#include "ludolab/records/games/othello/wthor.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include <fmt/core.h>

#include "ludolab/core/notation.hpp"
#include "ludolab/records/entry.hpp"
#include "ludolab/records/games/othello/discs.hpp"
#include "ludolab/records/games/othello/result.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/tags.hpp"
#include "ludolab/util/bytes.hpp"
#include "ludolab/util/encoding.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab::othello {
namespace {

namespace fs = std::filesystem;
using records::Record;

constexpr std::size_t kHeaderBytes = 16;
constexpr std::size_t kGameBytes = 68;
constexpr std::size_t kNameBytes = 20;
constexpr std::size_t kEventBytes = 26;
constexpr std::size_t kMostNames = 65'535;
constexpr std::size_t kFirstMoveByte = 8;
constexpr int kHalfTheDiscs = 32;

std::string little_endian(std::uint64_t number, std::size_t size) {
  std::string bytes;
  for (; bytes.size() < size; number >>= 8) {
    bytes += static_cast<char>(number & 0xff);
  }
  return bytes;
}

/// Reads the list of players or of tournaments, if the folder has it.
std::vector<std::string> names_in(const fs::path& folder, std::string_view list, std::size_t size) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& file : fs::directory_iterator(folder / ".", ignored)) {
    if (names.empty() && lowercase(file.path().filename().string()) == list) {
      std::ifstream bytes(file.path(), std::ios::binary);
      read_bytes(bytes, kHeaderBytes);
      Decoder latin("WINDOWS-1252");
      for (std::string name;
           names.size() <= kMostNames && !(name = read_bytes(bytes, size)).empty();) {
        names.push_back(latin.decode(name.substr(0, name.find('\0'))));
      }
    }
  }
  return names;
}

Record record_in(std::string_view bytes, int number, const std::vector<std::string>& names) {
  Record record{.line = number};
  if (bytes.size() < kGameBytes) {
    record.reject("it is cut short", number);
    return record;
  }
  for (const Seat seat : {0, 1}) {
    const std::uint32_t player = number_at(bytes, 2 + 2 * seat, 2);
    record.names[seat] = player < names.size() ? names[player] : fmt::format("player {}", player);
  }
  record.winners = records::winners_by(static_cast<double>(number_at(bytes, 6, 1)) - kHalfTheDiscs);
  record.result_text = fmt::format("{}-{}", number_at(bytes, 6, 1),
                                   2 * kHalfTheDiscs - static_cast<int>(number_at(bytes, 6, 1)));
  for (std::size_t at = kFirstMoveByte; at < kGameBytes && bytes[at] != 0; ++at) {
    const auto code = static_cast<int>(number_at(bytes, at, 1));
    record.add_move(fmt::format("{:c}{}", 'a' + code % 10 - 1, code / 10), number);
  }
  return record;
}

std::string header_for(const LoggedRun& run, std::int64_t games, std::size_t names) {
  const auto part = [&](std::size_t at, std::size_t size) {
    return parse_integer(
               std::string_view(run.started).substr(std::min(at, run.started.size()), size))
        .value_or(0);
  };
  const std::vector<std::string>& years = run.tags.years;
  const std::int64_t year_of_tags = years.size() == 1 ? parse_integer(years[0]).value_or(0) : 0;
  const std::int64_t year = run.kind == kImportRun ? year_of_tags : part(0, 4);
  return little_endian(part(0, 2), 1) + little_endian(part(2, 2), 1) +
         little_endian(part(5, 2), 1) + little_endian(part(8, 2), 1) + little_endian(games, 4) +
         little_endian(names, 2) + little_endian(names > 0 ? 0 : year, 2) +
         little_endian(names > 0 ? 0 : 8, 4);
}

/// A character that Latin-1 lacks becomes a question mark.
std::string to_latin1(std::string_view name) {
  std::string latin;
  while (!name.empty()) {
    const CodePoint point = first_code_point(name).value_or(CodePoint{'?', 1});
    latin += point.value <= 0xff ? static_cast<char>(point.value) : '?';
    name.remove_prefix(point.bytes);
  }
  return latin;
}

std::string wthor_list(const LoggedRun& run, std::span<const std::string> names, std::size_t size) {
  std::string bytes = header_for(run, 0, std::min(names.size(), kMostNames));
  for (const std::string& name : names) {
    std::string field = to_latin1(name).substr(0, size - 1);
    field.resize(size);
    bytes += field;
  }
  return bytes;
}

/// Returns the place of a game's event in WTHOR.TRN.
std::size_t event_number(const records::Entry& entry) {
  const std::vector<std::string>& events = entry.run.tags.events;
  const auto event = std::ranges::find(events, records::tag_value(entry.record.tags, "Event"));
  return event == events.end() ? 0 : event - events.begin() + 1;
}

}  // namespace

bool is_wthor(const fs::path& path) {
  std::ifstream bytes(path, std::ios::binary);
  const std::string header = read_bytes(bytes, kHeaderBytes);
  return lowercase(path.extension().string()) == ".wtb" ||
         (header.size() == kHeaderBytes &&
          fs::file_size(path) == kHeaderBytes + kGameBytes * number_at(header, 4, 4));
}

void read_wthor(std::istream& bytes, const fs::path& folder, const records::RecordSink& sink) {
  const std::string header = read_bytes(bytes, kHeaderBytes);
  if (header.size() < kHeaderBytes || (header[12] != 0 && header[12] != 8) || header[13] != 0 ||
      number_at(header, 8, 2) != 0) {
    throw InputError("it is not a WTHOR file of whole games on 8 by 8 cells");
  }
  const std::vector<std::string> names = names_in(folder, "wthor.jou", kNameBytes);
  const std::vector<std::string> events = names_in(folder, "wthor.trn", kEventBytes);
  const std::uint32_t year = number_at(header, 10, 2);
  std::uint32_t games = 0;
  for (std::string game; !(game = read_bytes(bytes, kGameBytes)).empty();) {
    Record record = record_in(game, static_cast<int>(++games), names);
    if (!record.error && number_at(game, 0, 2) < events.size()) {
      record.add_tag("Event", events[number_at(game, 0, 2)]);
    }
    record.add_tag("Date", year == 0 ? "" : fmt::format("{:04}.??.??", year));
    sink(record);
  }
  if (games < number_at(header, 4, 4)) {
    Record missing{.line = static_cast<int>(games + 1)};
    missing.reject(
        fmt::format("the file ends here, and its header counts {} games", number_at(header, 4, 4)),
        missing.line);
    sink(missing);
  }
}

std::string write_wthor_header(const LoggedRun& run) {
  if (run.players.size() > kMostNames || run.tags.events.size() >= kMostNames) {
    throw InputError(fmt::format("WTHOR holds up to {} players and events", kMostNames));
  }
  return header_for(run, run.games, 0);
}

std::string write_wthor(const records::Entry& entry) {
  const GameRecord& game = entry.record;
  if (!game.start_position.empty()) {
    throw InputError(fmt::format("game {} begins from a position, which WTHOR cannot hold; try ggf",
                                 game.slot.index));
  }
  // WTHOR stores Black's discs, with the empty cells for the winner. It has no other result, so
  // after a forfeit the count must favour the winner too.
  const DiscCount count(game.final_position);
  int discs = kHalfTheDiscs;
  if (game.outcome().won_by(0) != game.outcome().won_by(1)) {
    discs = game.outcome().won_by(0) ? std::max(count.black + count.empty, discs + 1)
                                     : std::min(count.black, discs - 1);
  }
  if (const auto lead = final_lead_of_black(entry);
      lead && std::abs(*lead) <= 2 * kHalfTheDiscs && std::fmod(*lead, 2) == 0) {
    discs = kHalfTheDiscs + static_cast<int>(*lead) / 2;
  }
  std::string bytes =
      little_endian(event_number(entry), 2) + little_endian(game.slot.players[0], 2) +
      little_endian(game.slot.players[1], 2) + little_endian(discs, 1) + little_endian(discs, 1);
  for (const PlyRecord& ply : game.plies) {
    if (const auto cell = parse_point(ply.move)) {
      bytes += little_endian(10 * (cell->row + 1) + cell->column + 1, 1);
    }
  }
  bytes.resize(kGameBytes);
  return bytes;
}

std::string write_wthor_players(const LoggedRun& run) {
  return wthor_list(run, names_of(run.players), kNameBytes);
}

std::string write_wthor_tournaments(const LoggedRun& run) {
  // The first stands for an unknown event.
  std::vector<std::string> events = run.tags.events;
  events.insert(events.begin(), "???");
  return wthor_list(run, events, kEventBytes);
}

bool wthor_holds_tag(std::string_view name) {
  return name == "Event" || name == records::kRecordedResultTag;
}

}  // namespace ludolab::othello
