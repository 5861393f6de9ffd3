#include <fmt/core.h>
#include <pybind11/stl/filesystem.h>

#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/util/error.hpp"

#include "game.hpp"

namespace ludolab::python {
namespace {

using RunIds = std::vector<std::optional<std::int64_t>>;

/// Runs of one game in a log.
class ChosenRuns {
 public:
  /// An empty id stands for the latest run.
  ChosenRuns(const std::filesystem::path& path, const RunIds& ids) : log_(path) {
    for (const std::optional<std::int64_t> id : ids) {
      const LoggedRun& run = runs_.emplace_back(log_.run(id));
      const auto game = std::make_shared<SharedGame>(registry().load_game(run.game_spec));
      if (game_ && *game != *game_) {
        throw InputError(fmt::format("runs {} and {} are of games with different rules",
                                     runs_.front().id, run.id));
      }
      game_ = game;
    }
    if (!game_) {
      throw InputError("no run was given");
    }
  }

  [[nodiscard]] const std::shared_ptr<SharedGame>& game() const { return game_; }

  template <class Visit>
  void for_each_game(Visit visit) {
    for (const LoggedRun& run : runs_) {
      log_.for_each_game(run, [&](const GameRecord& record) {
        check_signals();
        visit(run, record);
      });
    }
  }

 private:
  LogReader log_;
  std::vector<LoggedRun> runs_;
  std::shared_ptr<SharedGame> game_;
};

py::tuple load_games(const std::filesystem::path& path, const RunIds& ids) {
  using namespace py::literals;
  ChosenRuns runs(path, ids);
  py::list games;
  runs.for_each_game([&](const LoggedRun& run, const GameRecord& record) {
    py::list players;
    py::list results;
    for (Seat seat = 0; seat < record.seats(); ++seat) {
      players.append(run.players[record.slot.players[seat]].name);
      results.append(record.reason == kUnfinishedReason
                         ? std::numeric_limits<double>::quiet_NaN()
                         : record.outcome().share(seat, record.seats()));
    }
    games.append(py::dict(
        "run"_a = run.id, "number"_a = record.slot.index, "players"_a = players,
        "results"_a = results, "reason"_a = record.reason, "start"_a = record.start_position,
        "opening_plies"_a = record.opening_plies, "moves"_a = record.column(&PlyRecord::move)));
  });
  return py::make_tuple(runs.game(), games);
}

py::tuple load_positions(const std::filesystem::path& path, const RunIds& ids) {
  ChosenRuns runs(path, ids);
  const rl::Encoding& encoding = *runs.game()->encoding();
  rl::Positions positions;
  std::int64_t games = 0;
  runs.for_each_game([&](const LoggedRun& run, const GameRecord& record) {
    positions.add_logged_game(encoding, record, games++, run.settings.explore > 0);
  });
  return py::make_tuple(runs.game(), arrays_of(positions));
}

}  // namespace

void bind_logs(py::module_& module) {
  module.def("load_games", load_games);
  module.def("load_positions", load_positions);
}

}  // namespace ludolab::python
