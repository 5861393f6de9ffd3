#include <algorithm>
#include <climits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "ludolab/records/formats.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

using Json = nlohmann::ordered_json;

template <class Value>
Json unless_empty(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}
Json unless_empty(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json game_json(const Entry& entry) {
  const GameRecord& game = entry.record;
  Json agents = Json::array();
  Json weights = Json::array();
  for (Seat seat = 0; seat < game.seats(); ++seat) {
    agents.push_back(entry.name(seat));
    weights.push_back(unless_empty(entry.run.players[game.slot.players[seat]].weights_name()));
  }
  return {{"game", entry.run.game},
          {"index", game.slot.index},
          {"agents", agents},
          {"moves", game.column(&PlyRecord::move)},
          {"winners", game.outcome().winning_seats()},
          {"reason", game.reason},
          {"final_position", game.final_position},
          {"opening_plies", game.opening_plies},
          {"start_position", unless_empty(game.start_position)},
          {"forfeit", unless_empty(game.forfeit)},
          {"fault", unless_empty(game.fault)},
          {"seed", game.seed},
          {"weights", weights},
          {"rotation", game.slot.rotation},
          {"entries", game.slot.players},
          {"anchor", {{"entry", entry.run.anchor.player}, {"elo", entry.run.anchor.elo}}}};
}

std::string line_of(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

// Reading takes the kind of JSON that finds a key without a search through all of them.
using nlohmann::json;

/// Keeps `target` if the key is missing or null.
template <class Value>
void read_key(const json& object, const char* key, Value& target) {
  try {
    if (object.contains(key) && !object[key].is_null()) {
      target = object[key].get<Value>();
    }
  } catch (const json::type_error&) {
    throw InputError(fmt::format("its '{}' is of the wrong type", key));
  }
}

/// The library would cast a fraction or a huge number without a word.
std::int64_t whole_number_in(const json& value, std::string_view key, std::int64_t most) {
  if (!value.is_number_unsigned() ||
      value.get<std::uint64_t>() > static_cast<std::uint64_t>(most)) {
    throw InputError(fmt::format("its '{}' has no whole number from 0 to {}", key, most));
  }
  return value.get<std::int64_t>();
}

std::vector<json> list_in(const json& object, const char* key) {
  std::vector<json> items;
  read_key(object, key, items);
  return items;
}

void read_search(const json& object, std::vector<PlyRecord>& plies) {
  const std::vector<json> scores = list_in(object, "scores");
  plies.resize(scores.size());
  for (std::size_t ply = 0; ply < plies.size(); ++ply) {
    plies[ply].score = scores[ply].is_number()
                           ? std::optional(std::clamp(scores[ply].get<double>(), 0.0, 1.0))
                           : std::nullopt;
  }
  const auto read_counts = [&]<class Count>(const char* key, Count PlyRecord::*field) {
    const std::vector<json> counts = list_in(object, key);
    for (std::size_t ply = 0; ply < std::min(plies.size(), counts.size()); ++ply) {
      plies[ply].*field = static_cast<Count>(
          whole_number_in(counts[ply], key, std::is_same_v<Count, int> ? INT_MAX : INT64_MAX));
    }
  };
  read_counts("depths", &PlyRecord::depth);
  read_counts("nodes", &PlyRecord::nodes);
  read_counts("microseconds", &PlyRecord::microseconds);
}

void fill_from_json(const json& object, Record& record) {
  if (!object.contains("moves")) {
    throw InputError("it is no object with 'moves'; each game needs a line of its own");
  }
  std::vector<std::string> words;
  read_key(object, "moves", words);
  for (const std::string& move : words) {
    record.add_move(trim(move), record.line);
  }
  words.clear();
  read_key(object, "agents", words);
  std::copy_n(words.begin(), std::min<std::size_t>(words.size(), kMaxSeats), record.names.begin());
  read_key(object, "game", record.game);
  read_key(object, "start_position", record.position);
  read_key(object, "reason", record.details.reason);
  read_key(object, "fault", record.details.fault);
  const auto number = [&](const char* key, std::int64_t most) {
    return object.value(key, json()).is_null()
               ? std::nullopt
               : std::optional(whole_number_in(object[key], key, most));
  };
  record.details.opening_plies =
      static_cast<int>(number("opening_plies", kMostRecordedMoves).value_or(0));
  record.details.seed = number("seed", INT64_MAX).value_or(0);
  record.details.forfeit = number("forfeit", kMaxSeats - 1);
  record.rotation = number("rotation", INT64_MAX);
  for (const json& entry : list_in(object, "entries")) {
    record.entries.push_back(static_cast<int>(whole_number_in(entry, "entries", INT_MAX)));
  }
  for (const json& name : list_in(object, "weights")) {
    record.weights.push_back(name.is_string() ? printable(name.get<std::string>()) : "");
  }
  if (const json anchor = object.value("anchor", json()); anchor.is_object()) {
    record.anchor = {
        static_cast<int>(whole_number_in(anchor.value("entry", json()), "anchor", INT_MAX))};
    read_key(anchor, "elo", record.anchor->elo);
  }
  if (!object.value("winners", json()).is_null()) {
    record.winners = 0;
    for (const json& seat : list_in(object, "winners")) {
      *record.winners |= 1U << whole_number_in(seat, "winners", kMaxSeats - 1);
    }
  }
  read_search(object, record.details.plies);
}

constexpr int kDeepestJson = 16;

/// The library copies values by recursion, and its own hook for a limit takes quadratic time.
json parse_shallow(const std::string& line) {
  int depth = 0;
  bool in_text = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '\\') {
      ++at;
    } else if (line[at] == '"') {
      in_text = !in_text;
    } else if (!in_text && (line[at] == ']' || line[at] == '}')) {
      --depth;
    } else if (!in_text && (line[at] == '[' || line[at] == '{') && ++depth > kDeepestJson) {
      throw InputError(fmt::format("it is nested deeper than the limit of {}", kDeepestJson));
    }
  }
  return json::parse(line);
}

}  // namespace

void read_jsonl(TextStream& text, const LoadedGame& /*game*/, const RecordSink& sink) {
  for (bool has_begun = false; !text.at_end();) {
    Record record{.line = text.line()};
    const std::string line = text.take_line();
    has_begun = has_begun || trim(line).starts_with('{') || trim(line).starts_with("[{");
    if (!has_begun || trim(line).empty()) {
      continue;
    }
    try {
      fill_from_json(parse_shallow(line), record);
    } catch (const json::exception&) {
      record.spoil("it is no JSON object on one line", record.line);
    } catch (const InputError& error) {
      record.spoil(error.what(), record.line);
    }
    sink(record);
  }
}

std::string jsonl_entry(const Entry& entry) {
  if (!entry.with_search) {
    return line_of(game_json(entry));
  }
  const GameRecord& game = entry.record;
  Json scores = Json::array();
  for (const PlyRecord& ply : game.plies) {
    scores.push_back(unless_empty(ply.score));
  }
  Json line = game_json(entry);
  line.update({{"movers", game.column(&PlyRecord::mover)},
               {"scores", scores},
               {"depths", game.column(&PlyRecord::depth)},
               {"nodes", game.column(&PlyRecord::nodes)},
               {"microseconds", game.column(&PlyRecord::microseconds)}});
  return line_of(line);
}

}  // namespace ludolab::records
