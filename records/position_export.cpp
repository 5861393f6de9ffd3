#include "ludolab/records/position_export.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

#include <fmt/core.h>

#include "ludolab/core/replay.hpp"
#include "ludolab/eval/nnue/network.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/npy.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/zip.hpp"

namespace ludolab {
namespace {

struct ExportedPosition {
  const GameRecord& game;
  int index;
  const PlyRecord& ply;
  const AnyState& state;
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
    SeatValues results = game.outcome().shares(game.seats());
    if (game.reason == kUnfinishedReason || game.reason == kKomiReason) {
      results.fill(NAN);
    }
    for (int index = 0; index < std::ssize(game.plies); ++index) {
      const AnyState& state = replay.states[index];
      ExportedPosition position{game,
                                index,
                                game.plies[index],
                                state,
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

std::string csv_numbers(std::span<const double> numbers) {
  std::string cells;
  for (bool is_first = true; const double number : numbers) {
    cells += std::exchange(is_first, false) ? "" : ",";
    cells += std::isnan(number) ? "" : fmt::format("{:.6g}", number);
  }
  return cells;
}

/// The arrays of an `.npz` export.
class PositionArrays {
 public:
  PositionArrays(std::size_t seats, const AnyFeatures& source)
      : source_(source),
        heads_(std::vector{seats}),
        features_(std::vector{seats, source.declared().size()}),
        results_(std::vector{seats}) {
    const WeightLayout layout = source.weight_layout();
    input_starts_.append(0);
    entry_starts_.append(0);
    visit_starts_.append(0);
    for (const Feature& feature : layout.named) {
      feature_names_.append(feature.name);
    }
    for (const FeatureTable& table : layout.tables) {
      table_names_.append(table.name);
      table_sizes_.append(table.size);
    }
  }

  void append(const ExportedPosition& position) {
    game_.append(position.game.slot.index);
    ply_.append(position.index);
    opening_.append(position.opening());
    mover_.append(position.ply.mover);
    position_.append(position.text);
    move_.append(position.ply.move);
    score_.append(position.ply.score.value_or(NAN));
    progress_.append(position.progress);
    for (const double result : position.results) {
      results_.append(result);
    }
    for (const double value : position.features) {
      features_.append(value);
    }
    for (const std::vector<EntryCount>& entries : position.entries) {
      for (const EntryCount count : entries) {
        entry_indexes_.append(count.entry);
        entry_times_.append(count.times);
      }
      entry_starts_.append(entry_indexes_.size());
    }
    for (const auto& [move, count] : position.ply.visits) {
      visit_moves_.append(move);
      visit_counts_.append(std::min<std::uint32_t>(count, INT32_MAX));
    }
    visit_starts_.append(visit_moves_.size());
    append_inputs(position.state);
  }

  void write(std::ostream& out) {
    ZipWriter archive;
    const auto add = [&](const char* name, FileHandle array) {
      archive.add(fmt::format("{}.npy", name), std::move(array));
    };
    add("entry_indexes", entry_indexes_.finish());
    add("entry_times", entry_times_.finish());
    add("game", game_.finish());
    add("mover", mover_.finish());
    add("opening", opening_.finish());
    add("ply", ply_.finish());
    add("table_sizes", table_sizes_.finish());
    add("visit_counts", visit_counts_.finish());
    add("features", features_.finish());
    add("progress", progress_.finish());
    add("results", results_.finish());
    add("score", score_.finish());
    add("feature_names", feature_names_.finish());
    add("move", move_.finish());
    add("position", position_.finish());
    add("table_names", table_names_.finish());
    add("visit_moves", visit_moves_.finish());
    add("entry_starts", entry_starts_.finish());
    add("visit_starts", visit_starts_.finish());
    add("heads", heads_.finish());
    add("input_indexes", input_indexes_.finish());
    add("input_starts", input_starts_.finish());
    archive.finish(out);
  }

 private:
  void append_inputs(const AnyState& state) {
    const auto [turn, by_seat] = source_.active_inputs(state);
    const auto seats = static_cast<int>(by_seat.size());
    for (Seat seat = 0; seat < seats; ++seat) {
      for (const std::uint32_t input : by_seat[seat]) {
        input_indexes_.append(input);
      }
      input_starts_.append(input_indexes_.size());
      heads_.append(head_of(seat, turn, seats));
    }
  }

  const AnyFeatures& source_;
  NpyNumbers<std::int32_t> heads_;
  NpyNumbers<std::int32_t> input_indexes_;
  NpyNumbers<std::int64_t> input_starts_;
  NpyNumbers<std::int32_t> entry_indexes_;
  NpyNumbers<std::int32_t> entry_times_;
  NpyNumbers<std::int32_t> game_;
  NpyNumbers<std::int32_t> mover_;
  NpyNumbers<std::int32_t> opening_;
  NpyNumbers<std::int32_t> ply_;
  NpyNumbers<std::int32_t> table_sizes_;
  NpyNumbers<std::int32_t> visit_counts_;
  NpyNumbers<float> features_;
  NpyNumbers<float> progress_;
  NpyNumbers<float> results_;
  NpyNumbers<float> score_;
  NpyStrings feature_names_;
  NpyStrings move_;
  NpyStrings position_;
  NpyStrings table_names_;
  NpyStrings visit_moves_;
  NpyNumbers<std::int64_t> entry_starts_;
  NpyNumbers<std::int64_t> visit_starts_;
};

}  // namespace

void PositionExport::write_csv(std::ostream& out) const {
  out << csv_header(*this) << '\n';
  for_each_exported(*this, [&](const ExportedPosition& position) {
    const PlyRecord& ply = position.ply;
    std::string visits;
    for (const auto& [move, count] : ply.visits) {
      visits += fmt::format("{}{}:{}", visits.empty() ? "" : " ", move, count);
    }
    out << fmt::format("{},{},{},{},{},{},{},{},{:.6g},{},{}", position.game.slot.index,
                       position.index, position.opening(), ply.mover, csv_text(position.text),
                       csv_text(ply.move), ply.score ? fmt::format("{}", *ply.score) : "",
                       csv_text(visits), position.progress, csv_numbers(position.results),
                       csv_numbers(position.features));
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
  PositionArrays arrays(game.seats(), features);
  for_each_exported(*this, [&](const ExportedPosition& position) { arrays.append(position); });
  arrays.write(out);
}

}  // namespace ludolab
