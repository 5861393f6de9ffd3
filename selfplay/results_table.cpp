#include "ludolab/selfplay/results_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "ludolab/core/delimited.hpp"
#include "ludolab/core/error.hpp"
#include "ludolab/core/text.hpp"
#include "ludolab/core/text_file.hpp"
#include "ludolab/selfplay/standings.hpp"

namespace ludolab {
namespace {

constexpr std::size_t kLargestTable = 16 << 20;
constexpr std::size_t kMostPlayers = 1000;
constexpr double kMostResults = 1e12;

int number_of(const std::string& name, std::vector<std::string>& names) {
  const auto number = std::ranges::find(names, name) - names.begin();
  if (number == std::ssize(names)) {
    if (name.empty() || !is_printable(name)) {
      throw InputError(fmt::format("{} is no name; it must be printable UTF-8", quote(name)));
    }
    if (names.size() == kMostPlayers) {
      throw InputError(fmt::format("there are more players than the limit of {}", kMostPlayers));
    }
    names.push_back(name);
  }
  return static_cast<int>(number);
}

/// "1.000" is refused, since it is a thousand in half the world.
double count_in(const std::string& cell, const std::string& column) {
  const auto count = parse_real(cell);
  const bool ambiguous = cell.size() > 4 && cell[cell.size() - 4] == '.';
  if (!count || *count < 0 || *count > kMostResults || *count != std::floor(*count) || ambiguous) {
    throw InputError(
        fmt::format("{} is {}, not a count of games in plain digits", column, quote(cell)));
  }
  return *count;
}

void add_row(const TableRow& row, std::span<const std::string> columns, Results& results) {
  const int first = number_of(row.cells[0], results.names);
  const int second = number_of(row.cells[1], results.names);
  if (first == second) {
    throw InputError(fmt::format("{} plays against itself", quote(row.cells[0])));
  }
  for (const auto& [column, points] : {std::pair(2, 1.0), {3, 0.5}, {4, 0.0}}) {
    if (const double count = count_in(row.cells[column], columns[column]); count > 0) {
      results.samples[{{{first, second}, {points, 1 - points}}}] += count;
    }
  }
}

bool are_alike(const PlayerRecord& one, const PlayerRecord& other) {
  const auto traits = [](const PlayerRecord& player) {
    return std::tie(player.name, player.spec, player.weights_hash, player.engine_files);
  };
  return traits(one) == traits(other);
}

void check_comparable(const LoggedRun& run, const LoggedRun& first) {
  if (run.players.size() < 2) {
    throw InputError(fmt::format(
        "run {} is self-play, which has one agent; choose a tournament with --run", run.id));
  }
  if (run.game_spec != first.game_spec) {
    throw InputError(fmt::format("run {} is of {} and run {} of {}; ratings are for one game",
                                 first.id, first.game, run.id, run.game));
  }
}

}  // namespace

Results read_results(const std::filesystem::path& path) {
  const std::array<std::string, 5> columns = {"a", "b", "a_wins", "draws", "b_wins"};
  const std::string text = read_text_file(path, kLargestTable);
  Results results;
  with_context(quote(path.string()), [&] {
    for (const TableRow& row : read_table(text, columns)) {
      with_context(fmt::format("line {}", row.line), [&] { add_row(row, columns, results); });
    }
    if (results.names.empty()) {
      throw InputError("it has no games below its header");
    }
  });
  return results;
}

Results logged_results(LogReader& log, std::span<const LoggedRun> runs) {
  std::vector<PlayerRecord> players;
  std::vector<std::string> names;
  std::map<std::int64_t, std::vector<int>> rows_by_run;
  for (const LoggedRun& run : runs) {
    check_comparable(run, runs.front());
    for (const PlayerRecord& player : run.players) {
      const auto row = std::ranges::find_if(players, std::bind_front(are_alike, player));
      rows_by_run[run.id].push_back(static_cast<int>(row - players.begin()));
      if (row == players.end() && players.size() == kMostPlayers) {
        throw InputError(fmt::format("there are more players than the limit of {}", kMostPlayers));
      }
      if (row == players.end()) {
        const bool taken = std::ranges::count(names, player.name) > 0;
        names.push_back(taken ? fmt::format("{} (run {})", player.name, run.id) : player.name);
        players.push_back(player);
      }
    }
  }
  Standings standings(names);
  for (const LoggedRun& run : runs) {
    const int rotation_size = run.rotation_size();
    log.for_each_game(run, [&](const GameRecord& game) {
      std::vector<int> rows = game.slot.players;
      for (int& row : rows) {
        row = rows_by_run[run.id][row];
      }
      standings.add(game, rows, rotation_size);
    });
  }
  return {names, standings.samples()};
}

}  // namespace ludolab
