#include "ludolab/selfplay/results_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "ludolab/core/delimited.hpp"
#include "ludolab/core/error.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/core/text.hpp"
#include "ludolab/core/text_file.hpp"
#include "ludolab/core/unicode.hpp"
#include "ludolab/selfplay/standings.hpp"

namespace ludolab {
namespace {

constexpr std::size_t kLargestTable = 16 << 20;
constexpr std::size_t kMostPlayers = 1000;
constexpr double kMostResults = 1e12;

using PlayerNumbers = std::map<std::string, int>;

int number_of(const std::string& cell, PlayerNumbers& numbers, std::vector<std::string>& names) {
  if (cell.empty() || !is_printable(cell)) {
    throw InputError(fmt::format("{} is no name; it must be printable UTF-8", quote(cell)));
  }
  const auto [known, is_new] = numbers.try_emplace(composed(cell), names.size());
  if (is_new) {
    if (names.size() == kMostPlayers) {
      throw InputError(fmt::format("there are more players than the limit of {}", kMostPlayers));
    }
    names.push_back(known->first);
  }
  return known->second;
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

void add_row(const TableRow& row, std::span<const std::string> columns, PlayerNumbers& numbers,
             Results& results) {
  const int first = number_of(row.cells[0], numbers, results.names);
  const int second = number_of(row.cells[1], numbers, results.names);
  if (first == second) {
    throw InputError(fmt::format("{} plays against itself", quote(row.cells[0])));
  }
  for (const auto& [column, points] : {std::pair(2, 1.0), {3, 0.5}, {4, 0.0}}) {
    if (const double count = count_in(row.cells[column], columns[column]); count > 0) {
      results.samples[{{{first, second}, {points, 1 - points}}}] += {count};
    }
  }
}

/// What makes agents of different runs one player.
using Traits =
    std::tuple<std::string, std::string, std::string, std::map<std::string, std::string>>;

std::string origin_line(std::string_view weights) {
  weights.remove_prefix(std::min(weights.find("origin = "), weights.size()));
  return std::string(weights.substr(0, weights.find('\n')));
}

/// Built-in weights go by their origin, so that a new calibration, which changes no move, makes no
/// new player, and neither does release 0.1.0's name `default`.
Traits traits_of(const PlayerRecord& player) {
  if (!player.weights_text || !is_built_in(player.weights_name())) {
    return {composed(player.name), player.spec, player.weights_hash, player.engine_files};
  }
  Spec spec = Spec::parse(player.spec);
  spec.set({"weights", player.weights_name()});
  return {composed(player.name), spec.text(), origin_line(*player.weights_text), {}};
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
  PlayerNumbers numbers;
  with_context(quote(path.string()), [&] {
    for (const TableRow& row : read_table(text, columns)) {
      with_context(fmt::format("line {}", row.line),
                   [&] { add_row(row, columns, numbers, results); });
    }
    if (results.names.empty()) {
      throw InputError("it has no games below its header");
    }
  });
  return results;
}

Results logged_results(LogReader& log, std::span<const LoggedRun> runs) {
  std::map<Traits, int> players;
  std::vector<std::string> names;
  std::map<std::int64_t, std::vector<int>> rows_by_run;
  for (const LoggedRun& run : runs) {
    check_comparable(run, runs.front());
    for (const PlayerRecord& player : run.players) {
      const std::string name = composed(player.name);
      const auto [row, is_new] = players.try_emplace(traits_of(player), names.size());
      rows_by_run[run.id].push_back(row->second);
      if (is_new && names.size() == kMostPlayers) {
        throw InputError(fmt::format("there are more players than the limit of {}", kMostPlayers));
      }
      if (is_new) {
        const bool taken = std::ranges::count(names, name) > 0;
        names.push_back(taken ? fmt::format("{} (run {})", name, run.id) : name);
      }
    }
  }

  Standings standings(names, runs.size() > 1);
  for (const LoggedRun& run : runs) {
    const int rotation_size = run.rotation_size();
    log.for_each_game(run, [&](const GameRecord& game) {
      std::vector<int> rows = game.slot.players;
      for (int& row : rows) {
        row = rows_by_run[run.id][row];
      }
      standings.add(game, rows, rotation_size);
    });
    standings.close_rotation();
  }
  return {names, standings.samples()};
}

}  // namespace ludolab
