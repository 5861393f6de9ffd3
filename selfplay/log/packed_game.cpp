#include "ludolab/selfplay/log/packed_game.hpp"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "ludolab/selfplay/log/json_list.hpp"

namespace ludolab {
namespace {

/// Each ply's MCTS visit counts, or an empty string if no ply has any.
std::string visits_json(const GameRecord& game) {
  const bool none =
      std::ranges::all_of(game.plies, [](const PlyRecord& ply) { return ply.visits.empty(); });
  return none ? "" : nlohmann::ordered_json(game.column(&PlyRecord::visits)).dump();
}

/// A list with null for an empty text, or an empty string if no ply has one.
std::string_view texts_json(JsonListWriter& writer, const GameRecord& game,
                            std::string PlyRecord::*field) {
  if (std::ranges::all_of(game.plies, [&](const PlyRecord& ply) { return (ply.*field).empty(); })) {
    return "";
  }
  return writer.list(game.plies,
                     [&](const PlyRecord& ply) { return JsonListWriter::TextOrNull{ply.*field}; });
}

/// An object of the tags, or an empty string if there are none.
std::string tags_json(const GameRecord& game) {
  nlohmann::ordered_json tags;
  for (const Tag& tag : game.tags) {
    tags[tag.name] = tag.value;
  }
  return tags.is_null() ? "" : tags.dump();
}

}  // namespace

PackedGame::PackedGame(GameRecord game) : plies_(PlySummary::of(game)), record_(std::move(game)) {
  constexpr std::size_t kUsualBytesPerPly = 20;
  thread_local JsonListWriter writer;
  const std::vector<PlyRecord>& plies = record_.plies;
  json_.reserve(kUsualBytesPerPly * plies.size());
  const auto append = [&](Column column, std::string_view text) {
    starts_[column + 1] = (json_ += text).size();
  };
  append(kAgents, writer.list(record_.slot.players));
  append(kWinners, writer.list(record_.outcome().winning_seats()));
  append(kMoves, writer.list(plies, &PlyRecord::move));
  append(kMovers, writer.list(plies, &PlyRecord::mover));
  append(kScores, writer.list(plies, &PlyRecord::score));
  append(kDepths, writer.list(plies, &PlyRecord::depth));
  append(kNodes, writer.list(plies, &PlyRecord::nodes));
  append(kMicroseconds, writer.list(plies, &PlyRecord::microseconds));
  append(kVisits, visits_json(record_));
  append(kTags, tags_json(record_));
  append(kPvs, texts_json(writer, record_, &PlyRecord::pv));
  append(kOwnScores, texts_json(writer, record_, &PlyRecord::own_score));
  record_.plies = std::vector<PlyRecord>();
}

}  // namespace ludolab
