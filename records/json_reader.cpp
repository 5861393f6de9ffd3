#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/records/fields.hpp"
#include "ludolab/records/json_items.hpp"
#include "ludolab/records/jsonl.hpp"
#include "ludolab/records/notes.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

using nlohmann::json;

/// The keys that only ludolab's own exports have, and that no column of CSV has.
constexpr auto kOwnKeys = std::to_array<std::string_view>(
    {"agents", "winners", "fault", "forfeit", "seed", "rotation", "entries", "weights", "anchor",
     "tags", "movers", "scores", "depths", "nodes", "microseconds", "pvs", "own_scores"});

/// Returns null for a missing key.
const json& member(const json& object, const char* key) {
  static const json null;
  return object.contains(key) ? object[key] : null;
}

void check_type(bool is_right, std::string_view key) {
  if (!is_right) {
    throw InputError(fmt::format("its {} is of the wrong type", quote(key)));
  }
}

/// Returns a string's content, the digits of a number, and an empty string for null.
std::string text_in(const json& value, std::string_view key) {
  check_type(!value.is_structured(), key);
  if (value.is_string()) {
    return *value.get_ptr<const json::string_t*>();
  }
  return value.is_null() ? "" : value.dump();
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

/// Reads `1`, `1.0` or `"1"`. The library would silently truncate a fraction or a huge number.
std::int64_t whole_number_in(const json& value, std::string_view key, std::int64_t most) {
  constexpr double kLargestExact = 0x1p53;
  const std::string text = value.is_structured() ? "" : text_in(value, key);
  std::optional<std::int64_t> number = parse_integer(trim(text));
  if (const auto real = parse_real(trim(text));
      !number && real && *real == std::floor(*real) && std::abs(*real) <= kLargestExact) {
    number = static_cast<std::int64_t>(*real);
  }
  if (!number || *number < 0 || *number > most) {
    throw InputError(fmt::format("its '{}' has no whole number from 0 to {}", key, most));
  }
  return *number;
}

Anchor anchor_in(const json& object) {
  Anchor anchor{static_cast<int>(whole_number_in(member(object, "entry"), "anchor", INT_MAX))};
  if (const json& elo = member(object, "elo"); !elo.is_null()) {
    const std::optional<double> number = parse_real(text_in(elo, "elo"));
    check_type(number.has_value(), "elo");
    anchor.elo = *number;
  }
  return anchor;
}

void read_search(const json& object, std::vector<PlyRecord>& plies) {
  const std::span<const json> scores = list_in(object, "scores");
  plies.resize(scores.size());
  for (std::size_t ply = 0; ply < plies.size(); ++ply) {
    if (const auto score = parse_real(text_in(scores[ply], "scores"))) {
      plies[ply].score = std::clamp(*score, 0.0, 1.0);
    }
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
  const auto read_texts = [&](const char* key, std::string PlyRecord::*field) {
    const std::span<const json> texts = list_in(object, key);
    for (std::size_t ply = 0; ply < std::min(plies.size(), texts.size()); ++ply) {
      plies[ply].*field = text_in(texts[ply], key);
    }
  };
  read_texts("pvs", &PlyRecord::pv);
  read_texts("own_scores", &PlyRecord::own_score);
}

void read_players(const json& object, Record& record) {
  for (std::size_t seat = 0; const json& name : list_in(object, "agents")) {
    if (seat < record.names.size()) {
      record.names[seat++] = text_in(name, "agents");
    }
  }
  for (const json& entry : list_in(object, "entries")) {
    record.entries.push_back(static_cast<int>(whole_number_in(entry, "entries", INT_MAX)));
  }
  for (const json& name : list_in(object, "weights")) {
    record.weights.push_back(name.is_string() ? printable(text_in(name, "weights")) : "");
  }
  if (const json& anchor = member(object, "anchor"); anchor.is_object()) {
    record.anchor = anchor_in(anchor);
  }
}

void read_own_keys(const json& object, Record& record) {
  const auto number = [&](const char* key, std::int64_t most) {
    const json& value = member(object, key);
    return value.is_null() ? std::nullopt : std::optional(whole_number_in(value, key, most));
  };
  record.details.fault = text_in(member(object, "fault"), "fault");
  record.details.seed = number("seed", INT64_MAX).value_or(0);
  record.details.forfeit = number("forfeit", kMaxSeats - 1);
  record.rotation = number("rotation", INT64_MAX);
  if (!member(object, "winners").is_null()) {
    record.winners = 0;
    for (const json& seat : list_in(object, "winners")) {
      *record.winners |= 1U << whole_number_in(seat, "winners", kMaxSeats - 1);
    }
  }
  if (const json& tags = member(object, "tags"); tags.is_object()) {
    for (const auto& [name, value] : tags.get_ref<const json::object_t&>()) {
      record.add_tag(name, text_in(value, name));
    }
  } else if (!tags.is_null()) {
    record.add_tag("tags", tags.is_string() ? text_in(tags, "tags") : tags.dump());
  }
  read_search(object, record.details.plies);
}

/// A list of words, as of moves, has spaces between them.
std::string field_text(const json& value, const std::string& key) {
  if (!value.is_array() || (key != "moves" && !std::ranges::all_of(value, &json::is_string))) {
    return value.is_structured() ? value.dump() : text_in(value, key);
  }
  std::string text;
  for (const json& word : value) {
    text += (text.empty() ? "" : " ") + text_in(word, key);
  }
  return text;
}

std::vector<TableField> other_fields(const json& object) {
  std::vector<TableField> fields;
  for (const auto& [key, value] : object.get_ref<const json::object_t&>()) {
    if (std::ranges::count(kOwnKeys, key) > 0) {
      continue;
    }
    if (!member(value, "name").is_string()) {
      fields.push_back({key, field_text(value, key)});
      continue;
    }
    // A player may be an object, whose other members become tags.
    for (const auto& [part, detail] : value.get_ref<const json::object_t&>()) {
      fields.push_back(
          {part == "name" ? key : fmt::format("{}_{}", key, part), field_text(detail, part)});
    }
  }
  return fields;
}

void fill_from_json(const json& object, const GameBinding& game, Record& record) {
  read_players(object, record);
  if (!add_fields(other_fields(object), game, record)) {
    throw InputError("it is an object without 'moves', a position or a result");
  }
  read_own_keys(object, record);
  // Other programs mean the final score by this key.
  if (!record.details.plies.empty() && !object.contains("depths") &&
      record.details.plies.size() != record.moves.size()) {
    record.add_tag("scores", object["scores"].dump());
    record.details.plies.clear();
  }
}

}  // namespace

void read_jsonl(TextStream& text, const GameBinding& game, const RecordSink& sink) {
  bool has_begun = false;
  JsonItems items(text);
  while (const std::optional<JsonItem> item = items.next()) {
    has_begun = has_begun || item->text.find_first_of("{[\"") == 0;
    if (!has_begun) {
      report_stray_text(sink, item->line);
      continue;
    }
    Record record{.line = item->line};
    try {
      if (!item->error.empty()) {
        throw InputError(item->error);
      }
      const json value = json::parse(item->text);
      fill_from_json(value.is_object() ? value : json{{"moves", value}}, game, record);
    } catch (const json::exception&) {
      record.reject("it is not valid JSON", record.line);
    } catch (const InputError& error) {
      record.reject(error.what(), record.line);
    }
    sink(record);
  }
  if (items.has_other_members()) {
    report_stray_text(sink, 1);
  }
}

bool begins_json(std::string_view text) {
  text = trim(text);
  if (text.starts_with('[')) {
    text = trim(text.substr(1));
    // A list of short words is the moves of one game, which is a transcript.
    constexpr std::size_t kLongestMove = 5;
    const bool lists_games = text.starts_with('"') && text.find('"', 1) > kLongestMove + 1;
    const bool nests_lists = text.starts_with('[') && trim(text.substr(1)).starts_with('"');
    return text.starts_with('{') || lists_games || nests_lists || text == "]";
  }
  return text.starts_with('{') && trim(text.substr(1)).starts_with('"');
}

}  // namespace ludolab::records
