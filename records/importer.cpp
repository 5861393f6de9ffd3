#include "ludolab/records/importer.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/encoding.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab::records {
namespace {

constexpr std::size_t kMostImportedPlayers = 200'000;

/// Unwinds a format's reader after a stop, so that no reader has to check for one.
struct ReadingStopped {};

/// Hashes a game's tags in any order. It is 0 without tags, apart from those that only name the
/// game.
std::uint64_t hash_of_tags(const GameRecord& game) {
  std::uint64_t hash = 0;
  for (const auto& [name, value] : game.tags) {
    if (name != "Game" && name != "Variant") {
      hash += combine(combine(hash_text(lowercase(name)), hash_text(value)), game.slot.index);
    }
  }
  return hash;
}

/// A player's entry number and weights, from the first game that gives them.
struct SurveyedPlayer {
  std::optional<int> entry;
  std::optional<std::string> weights;
};

void note_players(const GameRecord& game, const Record& record,
                  std::vector<SurveyedPlayer>& players) {
  for (std::size_t seat = 0; seat < game.slot.players.size(); ++seat) {
    SurveyedPlayer& player = players[game.slot.players[seat]];
    if (!player.entry && seat < record.entries.size()) {
      player.entry = record.entries[seat];
    }
    if (!player.weights && seat < record.weights.size()) {
      player.weights = record.weights[seat];
    }
  }
}

/// Sorts the players by entry, and turns the anchor from an entry into an index of that order.
void sort_by_entry(const std::vector<SurveyedPlayer>& players, RecordFile::Survey& survey) {
  std::vector<std::pair<int, std::size_t>> order(players.size());
  for (std::size_t index = 0; index < players.size(); ++index) {
    order[index] = {players[index].entry.value_or(INT_MAX), index};
  }
  std::sort(order.begin(), order.end());
  const std::vector<std::string> names = survey.players;
  std::optional<Anchor> anchor;
  for (int place = 0; const auto& [entry, index] : order) {
    if (!anchor && entry == survey.anchor.player) {
      anchor = {place, survey.anchor.elo};
    }
    survey.players[place++] = names[index];
  }
  // In self-play the anchor is a seat, not an entry.
  if (players.size() > 1) {
    survey.anchor = anchor.value_or(Anchor());
  }
}

}  // namespace

RecordFile::RecordFile(std::filesystem::path path, const GameBinding& game, std::string_view format,
                       const std::string& encoding)
    : path_(std::move(path)), reader_(with_context("cannot import " + quote(path_.string()), [&] {
        return RecordReader(path_, game, format, encoding);
      })) {}

std::string RecordFile::encoding_warning(const Survey& survey) const {
  const auto damaged = std::ranges::find_if(survey.players, [](const std::string& name) {
    return name.find(kReplacementCharacter) != std::string::npos;
  });
  if (damaged != survey.players.end()) {
    return fmt::format(
        "the name {} is not valid {}; if {} has another encoding, name it with --encoding",
        quote(*damaged), encoding(), quote(path_.string()));
  }
  if (!reader_.is_encoding_uncertain()) {
    return "";
  }
  const auto example = std::ranges::find_if(survey.players, [](const std::string& name) {
    return count_characters(name) != name.size();
  });
  const bool is_detected = !reader_.format().is_binary;
  if (!is_detected && example == survey.players.end()) {
    return "";
  }
  return fmt::format(
      "the encoding of {} was {} {}{}; if that is wrong, name it with --encoding",
      quote(path_.string()), is_detected ? "detected as" : "taken to be", encoding(),
      example == survey.players.end() ? "" : ", which gives the name " + quote(*example));
}

int RecordFile::player_index(const Record& record, Seat seat) {
  const std::string_view given = trim(record.names[seat]);
  std::string name =
      is_printable(given) && given.size() <= kLongestName ? normalised(given) : printable(given);
  if (name.find_first_not_of("?-") == std::string::npos) {
    name = fmt::format("seat {}", seat);
  }
  if (const auto known = player_indexes_.find(name); known != player_indexes_.end()) {
    return known->second;
  }
  if (is_surveyed_) {
    throw InputError("it has changed while it was read");
  }
  if (player_indexes_.size() == kMostImportedPlayers) {
    throw InputError(fmt::format("it has more than the limit of {} players", kMostImportedPlayers));
  }
  const auto index = static_cast<int>(player_indexes_.size());
  return player_indexes_[std::move(name)] = index;
}

NoteCounter RecordFile::read(const std::function<void(GameRecord, const Record&)>& visit,
                             const std::function<void(const std::string&)>& on_skipped,
                             const std::stop_token& stop) {
  NoteCounter notes;
  std::int64_t index = 0;
  std::int64_t rotation = -1;
  std::optional<std::int64_t> recorded_rotation;
  const RecordSink take = [&](Record& record) {
    if (stop.stop_requested()) {
      throw ReadingStopped();
    }
    if (!record.is_game) {
      return notes.add(record);
    }
    GameRecord game;
    try {
      game = replay_record(record, reader_.game());
    } catch (const BadRecord& error) {
      return on_skipped(fmt::format("{}, {} {}: {}", quote(path_.string()), reader_.place(),
                                    error.line, error.what()));
    }
    notes.add(record);
    const bool is_same_rotation =
        std::exchange(recorded_rotation, record.rotation) == record.rotation && record.rotation;
    rotation += is_same_rotation ? 0 : 1;
    game.slot = {index, rotation, rotation};
    ++index;
    for (Seat seat = 0; seat < reader_.game().rules->seats(); ++seat) {
      game.slot.players.push_back(player_index(record, seat));
    }
    visit(std::move(game), record);
  };
  try {
    with_context("cannot import " + quote(path_.string()), [&] { reader_.read(take); });
  } catch (const ReadingStopped&) {
    // The caller learns of the stop from its own token.
  }
  return notes;
}

RecordFile::Survey RecordFile::survey(const std::function<void(const std::string&)>& on_skipped,
                                      const std::stop_token& stop) {
  Survey found{.hash = hash_text(reader_.game().full_spec)};
  std::vector<SurveyedPlayer> players(player_indexes_.size());
  const auto count = [&](const GameRecord& game, const Record& record) {
    players.resize(player_indexes_.size());
    note_players(game, record, players);
    found.anchor = found.games == 0 ? record.anchor.value_or(Anchor()) : found.anchor;
    ++found.games;
    found.unfinished += game.reason == kUnfinishedReason ? 1 : 0;
    found.hash = combine(combine(found.hash, game.moves_hash()), game.winners);
    for (const int player : game.slot.players) {
      found.hash = combine(found.hash, player);
    }
    found.tags_hash += hash_of_tags(game);
  };
  const auto skip = [&](const std::string& message) {
    ++found.skipped;
    on_skipped(message);
  };
  found.notes = read(count, skip, stop).messages(reader_.place());
  is_surveyed_ = !stop.stop_requested();
  found.players.resize(players.size());
  for (const auto& [name, index] : player_indexes_) {
    found.players[index] = name;
    if (const std::string weights = players[index].weights.value_or(""); !weights.empty()) {
      found.weights[name] = weights;
    }
    found.hash = combine(found.hash, hash_text(name) + index);
  }
  sort_by_entry(players, found);
  return found;
}

void RecordFile::for_each_game(std::span<const std::string> players,
                               const std::function<void(GameRecord)>& visit,
                               const std::stop_token& stop) {
  for (int index = 0; const std::string& name : players) {
    player_indexes_[normalised(name)] = index++;
  }
  read([&](GameRecord game, const Record& /*record*/) { visit(std::move(game)); },
       [](const std::string& /*message*/) {}, stop);
}

}  // namespace ludolab::records
