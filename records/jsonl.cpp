#include "ludolab/records/jsonl.hpp"

#include <algorithm>
#include <climits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/records/entry.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {
namespace {

using nlohmann::json;

std::string dumped(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// Writes an object with its keys in the order given. nlohmann::ordered_json would double this
/// file's compile time, and cannot serve for reading too, since it finds keys in linear time.
class JsonObject {
 public:
  void add(std::string_view key, const json& value) { add_text(key, dumped(value)); }
  void add(std::string_view key, const JsonObject& object) { add_text(key, object.text()); }

  [[nodiscard]] std::string text() const { return '{' + members_ + '}'; }

 private:
  void add_text(std::string_view key, std::string_view value) {
    members_ += fmt::format("{}\"{}\":{}", members_.empty() ? "" : ",", key, value);
  }

  std::string members_;
};

template <class Value>
json value_or_null(const std::optional<Value>& value) {
  return value ? json(*value) : json();
}
json value_or_null(const std::string& text) { return text.empty() ? json() : json(text); }

/// Makes an array of what `value_of` gives for each item.
template <class Items, class ValueOf>
json json_array(const Items& items, ValueOf value_of) {
  json array(json::value_t::array);
  for (const auto& item : items) {
    array.push_back(json(std::invoke(value_of, item)));
  }
  return array;
}

JsonObject game_json(const Entry& entry) {
  const GameRecord& game = entry.record;
  const std::vector<PlayerRecord>& players = entry.run.players;
  JsonObject anchor;
  anchor.add("entry", entry.run.anchor.player);
  anchor.add("elo", entry.run.anchor.elo);
  JsonObject object;
  object.add("game", entry.run.game);
  object.add("index", game.slot.index);
  object.add("agents",
             json_array(game.slot.players, [&](int player) { return players[player].name; }));
  object.add("moves", json_array(game.plies, &PlyRecord::move));
  object.add("winners", json_array(game.outcome().winning_seats(), std::identity()));
  object.add("reason", game.reason);
  object.add("final_position", game.final_position);
  object.add("opening_plies", game.opening_plies);
  object.add("start_position", value_or_null(game.start_position));
  object.add("forfeit", value_or_null(game.forfeit));
  object.add("fault", value_or_null(game.fault));
  object.add("seed", game.seed);
  object.add("weights", json_array(game.slot.players, [&](int player) {
               return value_or_null(players[player].weights_name());
             }));
  object.add("rotation", game.slot.rotation);
  object.add("entries", json_array(game.slot.players, std::identity()));
  object.add("anchor", anchor);
  return object;
}

void add_search(const std::vector<PlyRecord>& plies, JsonObject& object) {
  object.add("movers", json_array(plies, &PlyRecord::mover));
  object.add("scores",
             json_array(plies, [](const PlyRecord& ply) { return value_or_null(ply.score); }));
  object.add("depths", json_array(plies, &PlyRecord::depth));
  object.add("nodes", json_array(plies, &PlyRecord::nodes));
  object.add("microseconds", json_array(plies, &PlyRecord::microseconds));
}

/// Returns null for a missing key.
const json& member(const json& object, const char* key) {
  static const json null;
  return object.contains(key) ? object[key] : null;
}

void check_type(bool is_right, const char* key) {
  if (!is_right) {
    throw InputError(fmt::format("its '{}' is of the wrong type", key));
  }
}

const std::string& string_in(const json& value, const char* key) {
  check_type(value.is_string(), key);
  return *value.get_ptr<const json::string_t*>();
}

std::string optional_string(const json& object, const char* key) {
  return member(object, key).is_null() ? "" : string_in(member(object, key), key);
}

/// Returns no items for a key that is missing or null.
std::span<const json> list_in(const json& object, const char* key) {
  const json& list = member(object, key);
  if (list.is_null()) {
    return {};
  }
  check_type(list.is_array(), key);
  return *list.get_ptr<const json::array_t*>();
}

/// Checks the range, since the library would silently truncate a fraction or a huge number.
std::int64_t whole_number_in(const json& value, std::string_view key, std::int64_t most) {
  const auto* const number = value.get_ptr<const json::number_unsigned_t*>();
  if (number == nullptr || *number > static_cast<std::uint64_t>(most)) {
    throw InputError(fmt::format("its '{}' has no whole number from 0 to {}", key, most));
  }
  return static_cast<std::int64_t>(*number);
}

Anchor anchor_in(const json& object) {
  Anchor anchor{static_cast<int>(whole_number_in(member(object, "entry"), "anchor", INT_MAX))};
  if (const json& elo = member(object, "elo"); !elo.is_null()) {
    check_type(elo.is_number(), "elo");
    anchor.elo = elo.get<double>();
  }
  return anchor;
}

void read_search(const json& object, std::vector<PlyRecord>& plies) {
  const std::span<const json> scores = list_in(object, "scores");
  plies.resize(scores.size());
  for (std::size_t ply = 0; ply < plies.size(); ++ply) {
    plies[ply].score = scores[ply].is_number()
                           ? std::optional(std::clamp(scores[ply].get<double>(), 0.0, 1.0))
                           : std::nullopt;
  }
  const auto read_counts = [&]<class Count>(const char* key, Count PlyRecord::*field) {
    const std::span<const json> counts = list_in(object, key);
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
    throw InputError("it is not an object with 'moves'; each game needs a line of its own");
  }
  for (const json& move : list_in(object, "moves")) {
    record.add_move(trim(string_in(move, "moves")), record.line);
  }
  for (std::size_t seat = 0; const json& name : list_in(object, "agents")) {
    if (const std::string& text = string_in(name, "agents"); seat < record.names.size()) {
      record.names[seat++] = text;
    }
  }
  record.game = optional_string(object, "game");
  record.position = optional_string(object, "start_position");
  record.details.reason = optional_string(object, "reason");
  record.details.fault = optional_string(object, "fault");
  const auto number = [&](const char* key, std::int64_t most) {
    const json& value = member(object, key);
    return value.is_null() ? std::nullopt : std::optional(whole_number_in(value, key, most));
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
    record.weights.push_back(name.is_string() ? printable(string_in(name, "weights")) : "");
  }
  if (const json& anchor = member(object, "anchor"); anchor.is_object()) {
    record.anchor = anchor_in(anchor);
  }
  if (!member(object, "winners").is_null()) {
    record.winners = 0;
    for (const json& seat : list_in(object, "winners")) {
      *record.winners |= 1U << whole_number_in(seat, "winners", kMaxSeats - 1);
    }
  }
  read_search(object, record.details.plies);
}

constexpr int kDeepestJson = 16;

/// Limits the nesting before parsing, since the library's own callback for that takes quadratic
/// time.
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

void read_jsonl(TextStream& text, const GameBinding& /*game*/, const RecordSink& sink) {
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
      record.reject("it is not a JSON object on one line", record.line);
    } catch (const InputError& error) {
      record.reject(error.what(), record.line);
    }
    sink(record);
  }
}

bool begins_json(std::string_view line) {
  return (line.starts_with('{') && trim(line.substr(1)).starts_with('"')) || line.starts_with("[{");
}

std::string json_string(std::string_view text) { return dumped(json(text)); }

std::string write_jsonl(const Entry& entry) {
  JsonObject object = game_json(entry);
  if (entry.with_search) {
    add_search(entry.record.plies, object);
  }
  return object.text() + '\n';
}

}  // namespace ludolab::records
