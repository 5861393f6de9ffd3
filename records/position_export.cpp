#include "ludolab/records/position_export.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "ludolab/eval/fit/labels.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/npz.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

struct ExportedPosition {
  const GameRecord& game;
  int index;
  const PlyRecord& ply;
  std::string text;
  double progress;
  std::span<const double> results;
  std::vector<double> features;                  ///< seat by seat
  std::vector<std::vector<EntryCount>> entries;  ///< by seat

  [[nodiscard]] int opening() const { return index < game.opening_plies ? 1 : 0; }
};

void for_each_exported(const PositionExport& source,
                       const std::function<void(const ExportedPosition&)>& visit) {
  const std::size_t seats = source.game.seats();
  const std::size_t named = source.features.declared().size();
  source.log.for_each_game(source.run, [&](const GameRecord& game) {
    const Replay replay(source.game, game);
    const SeatValues results = game.outcome().shares(game.seats());
    for (int index = 0; index < std::ssize(game.plies); ++index) {
      const AnyState& state = replay.states[index];
      ExportedPosition position{game,
                                index,
                                game.plies[index],
                                source.game.position_text(state),
                                std::clamp(source.features.progress(state), 0.0, 1.0),
                                std::span(results).first(seats),
                                std::vector<double>(seats * named),
                                std::vector<std::vector<EntryCount>>(seats)};
      for (Seat seat = 0; seat < source.game.seats(); ++seat) {
        source.features.accumulate(state, seat, 1,
                                   std::span(position.features).subspan(seat * named, named));
        source.features.append_entries(state, seat, position.entries[seat]);
      }
      visit(position);
    }
  });
}

std::string csv_header(const PositionExport& source) {
  std::string results;
  std::string features;
  std::string entries;
  for (Seat seat = 0; seat < source.game.seats(); ++seat) {
    results += fmt::format(",result_{}", seat);
    for (const Feature& feature : source.features.declared()) {
      features += ',' + csv_text(fmt::format("{}_{}", feature.name, seat));
    }
    entries += fmt::format(",entries_{}", seat);
  }
  return "game,ply,opening,mover,position,move,score,visits,progress" + results + features +
         entries;
}

}  // namespace

void PositionExport::write_csv(std::ostream& out) const {
  out << csv_header(*this) << '\n';
  for_each_exported(*this, [&](const ExportedPosition& position) {
    const PlyRecord& ply = position.ply;
    std::string visits;
    for (const auto& [move, count] : ply.visits) {
      visits += fmt::format("{}{}:{}", visits.empty() ? "" : " ", move, count);
    }
    out << fmt::format("{},{},{},{},{},{},{},{},{:.6g},{:.6g},{:.6g}", position.game.slot.index,
                       position.index, position.opening(), ply.mover, csv_text(position.text),
                       csv_text(ply.move), ply.score ? fmt::to_string(*ply.score) : "",
                       csv_text(visits), position.progress, fmt::join(position.results, ","),
                       fmt::join(position.features, ","));
    for (const std::vector<EntryCount>& entries : position.entries) {
      std::string cell;
      for (const EntryCount count : entries) {
        cell += fmt::format("{}{}:{}", cell.empty() ? "" : " ", +count.entry, +count.times);
      }
      out << ',' << cell;
    }
    out << '\n';
  });
}

void PositionExport::write_npz(std::ostream& out) const {
  std::map<std::string, std::vector<std::int32_t>> integers;
  std::map<std::string, std::vector<float>> reals;
  std::map<std::string, std::vector<std::string>> texts;
  std::vector<std::int64_t> entry_starts = {0};
  std::vector<std::int64_t> visit_starts = {0};
  for_each_exported(*this, [&](const ExportedPosition& position) {
    integers["game"].push_back(static_cast<std::int32_t>(position.game.slot.index));
    integers["ply"].push_back(position.index);
    integers["opening"].push_back(position.opening());
    integers["mover"].push_back(position.ply.mover);
    texts["position"].push_back(position.text);
    texts["move"].push_back(position.ply.move);
    reals["score"].push_back(static_cast<float>(position.ply.score.value_or(NAN)));
    reals["progress"].push_back(static_cast<float>(position.progress));
    std::ranges::copy(position.results, std::back_inserter(reals["results"]));
    std::ranges::copy(position.features, std::back_inserter(reals["features"]));
    auto& indexes = integers["entry_indexes"];
    auto& times = integers["entry_times"];
    for (const std::vector<EntryCount>& entries : position.entries) {
      for (const EntryCount count : entries) {
        indexes.push_back(count.entry);
        times.push_back(count.times);
      }
      entry_starts.push_back(std::ssize(indexes));
    }
    auto& moves = texts["visit_moves"];
    auto& counts = integers["visit_counts"];
    for (const auto& [move, count] : position.ply.visits) {
      moves.push_back(move);
      counts.push_back(static_cast<std::int32_t>(std::min<std::uint32_t>(count, INT32_MAX)));
    }
    visit_starts.push_back(std::ssize(moves));
  });
  const WeightLayout layout = features.weight_layout();
  texts["feature_names"] = names_of(layout.named);
  texts["table_names"] = names_of(layout.tables);
  std::ranges::transform(layout.tables, std::back_inserter(integers["table_sizes"]),
                         &FeatureTable::size);

  const auto seats = static_cast<std::size_t>(game.seats());
  std::map<std::string, std::vector<std::size_t>> inner = {
      {"results", {seats}}, {"features", {seats, layout.named.size()}}};
  NpzWriter archive(out);
  for (const auto& [name, numbers] : integers) {
    archive.add(name, numbers);
  }
  for (const auto& [name, numbers] : reals) {
    archive.add(name, numbers, inner[name]);
  }
  for (const auto& [name, list] : texts) {
    archive.add_texts(name, list);
  }
  archive.add("entry_starts", entry_starts);
  archive.add("visit_starts", visit_starts);
  archive.finish();
}

}  // namespace ludolab
