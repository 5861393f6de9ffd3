#include "ludolab/records/importer.hpp"

#include <algorithm>
#include <climits>
#include <fstream>
#include <utility>

#include <fmt/format.h>

#include "ludolab/util/encoding.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab::records {
namespace {

constexpr std::size_t kMostImportedPlayers = 200'000;

std::ifstream open_bytes(const std::filesystem::path& path) {
  std::error_code failure;
  if (!std::filesystem::is_regular_file(path, failure)) {
    throw InputError(failure ? failure.message() : "it is no plain file, and must be read twice");
  }
  std::ifstream bytes(path, std::ios::binary);
  if (!bytes) {
    throw InputError(std::generic_category().message(errno));
  }
  return bytes;
}

}  // namespace

RecordFile::RecordFile(std::filesystem::path path, const LoadedGame& game, std::string_view format,
                       std::string encoding)
    : path_(std::move(path)), game_(game), encoding_(std::move(encoding)) {
  constexpr std::size_t kHeadBytes = 1 << 16;
  with_context("cannot import " + quote(path_.string()), [&] {
    std::ifstream bytes = open_bytes(path_);
    if (format == "wthor" || (format.empty() && is_wthor(path_))) {
      if (!encoding_.empty()) {
        throw InputError("WTHOR is binary, and takes no --encoding");
      }
      format_ = &find_format("wthor");
    } else {
      encoding_ = encoding_.empty() ? guess_encoding(bytes, is_xiangqi(game)) : encoding_;
      bytes = open_bytes(path_);
      format_ = format.empty() ? &guess_format(TextStream(bytes, encoding_).ahead(kHeadBytes), game)
                               : &find_format(format);
    }
    format_->check_suits(game);
  });
}

int RecordFile::number_of(const Record& record, Seat seat) {
  const std::string_view given = trim(record.names[seat]);
  std::string name =
      is_printable(given) && given.size() <= kLongestWord ? composed(given) : printable(given);
  if (name.find_first_not_of("?-") == std::string::npos) {
    name = fmt::format("seat {}", seat);
  }
  if (!numbers_.contains(name) && (is_surveyed_ || numbers_.size() == kMostImportedPlayers)) {
    throw InputError(is_surveyed_ ? "it has changed while it was read"
                                  : fmt::format("it has more than the limit of {} players",
                                                kMostImportedPlayers));
  }
  return numbers_.emplace(name, numbers_.size()).first->second;
}

void RecordFile::read(const std::function<void(GameRecord, const Record&)>& visit,
                      const std::function<void(const BadRecord&)>& skip) {
  std::int64_t index = 0;
  std::int64_t rotation = -1;
  std::optional<std::int64_t> recorded_rotation;
  const RecordSink take = [&](const Record& record) {
    GameRecord game;
    try {
      game = replayed(record, game_);
    } catch (const BadRecord& error) {
      return skip(error);
    }
    const bool goes_on =
        std::exchange(recorded_rotation, record.rotation) == record.rotation && record.rotation;
    rotation += goes_on ? 0 : 1;
    game.slot = {index, rotation, rotation};
    ++index;
    for (Seat seat = 0; seat < game_.rules->seats(); ++seat) {
      game.slot.players.push_back(number_of(record, seat));
    }
    visit(std::move(game), record);
  };
  with_context("cannot import " + quote(path_.string()), [&] {
    std::ifstream bytes = open_bytes(path_);
    if (format_->read == nullptr) {
      read_wthor(bytes, std::filesystem::absolute(path_).parent_path(), take);
    } else {
      TextStream text(bytes, encoding_);
      format_->read(text, game_, take);
    }
  });
}

RecordFile::Survey RecordFile::survey(const std::function<void(const std::string&)>& complain) {
  Survey found{.hash = hash_text(game_.full_spec)};
  // Both are by the player's number.
  std::map<int, int> entries;
  std::map<int, std::string> weights;
  const auto count = [&](const GameRecord& game, const Record& record) {
    for (std::size_t seat = 0; seat < std::min(record.entries.size(), game.slot.players.size());
         ++seat) {
      entries.emplace(game.slot.players[seat], record.entries[seat]);
    }
    for (std::size_t seat = 0; seat < std::min(record.weights.size(), game.slot.players.size());
         ++seat) {
      weights.emplace(game.slot.players[seat], record.weights[seat]);
    }
    found.anchor = found.games == 0 ? record.anchor.value_or(Anchor()) : found.anchor;
    ++found.games;
    found.unfinished += game.reason == kUnfinishedReason ? 1 : 0;
    found.hash = combine(combine(found.hash, game.moves_hash()), game.winners);
    for (const int player : game.slot.players) {
      found.hash = combine(found.hash, player);
    }
  };
  read(count, [&](const BadRecord& error) {
    ++found.skipped;
    complain(fmt::format("{}, {} {}: {}", quote(path_.string()),
                         format_->read == nullptr ? "game" : "line", error.line, error.what()));
  });
  is_surveyed_ = true;
  found.players.resize(numbers_.size());
  for (const auto& [name, number] : numbers_) {
    found.players[number] = name;
    if (!weights[number].empty()) {
      found.weights[name] = weights[number];
    }
    found.hash = combine(found.hash, hash_text(name) + number);
  }
  const auto entry_of = [&](const std::string& name) {
    const auto entry = entries.find(numbers_.at(name));
    return entry == entries.end() ? INT_MAX : entry->second;
  };
  std::ranges::stable_sort(found.players, {}, entry_of);
  if (found.players.size() > 1) {
    const auto anchor = std::ranges::find(found.players, found.anchor.player, entry_of);
    found.anchor = anchor == found.players.end()
                       ? Anchor()
                       : Anchor{static_cast<int>(anchor - found.players.begin()), found.anchor.elo};
  }
  return found;
}

void RecordFile::for_each_game(std::span<const std::string> players,
                               const std::function<void(GameRecord)>& visit) {
  for (int number = 0; const std::string& name : players) {
    numbers_[composed(name)] = number++;
  }
  read([&](GameRecord game, const Record& /*record*/) { visit(std::move(game)); },
       [](const BadRecord& /*error*/) {});
}

}  // namespace ludolab::records
