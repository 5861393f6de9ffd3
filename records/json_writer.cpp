#include <functional>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/records/entry.hpp"
#include "ludolab/records/jsonl.hpp"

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
    members_ += fmt::format("{}{}:{}", members_.empty() ? "" : ",", dumped(key), value);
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
  if (!game.tags.empty()) {
    JsonObject tags;
    for (const Tag& tag : game.tags) {
      tags.add(tag.name, tag.value);
    }
    object.add("tags", tags);
  }
  return object;
}

void add_search(const std::vector<PlyRecord>& plies, JsonObject& object) {
  object.add("movers", json_array(plies, &PlyRecord::mover));
  object.add("scores",
             json_array(plies, [](const PlyRecord& ply) { return value_or_null(ply.score); }));
  object.add("depths", json_array(plies, &PlyRecord::depth));
  object.add("nodes", json_array(plies, &PlyRecord::nodes));
  object.add("microseconds", json_array(plies, &PlyRecord::microseconds));
  object.add("pvs", json_array(plies, [](const PlyRecord& ply) { return value_or_null(ply.pv); }));
  object.add("own_scores",
             json_array(plies, [](const PlyRecord& ply) { return value_or_null(ply.own_score); }));
}

}  // namespace

std::string json_string(std::string_view text) { return dumped(json(text)); }

std::string write_jsonl(const Entry& entry) {
  JsonObject object = game_json(entry);
  if (entry.with_search) {
    add_search(entry.record.plies, object);
  }
  return object.text() + '\n';
}

}  // namespace ludolab::records
