#include "ludolab/cli/results.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/sprt_args.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/lab/report/standings_layout.hpp"
#include "ludolab/lab/report/swept_values.hpp"
#include "ludolab/lab/study/anchored_rating.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

/// The standings with their ratings.
struct Rated {
  const RunRecord& run;
  const std::vector<Standing>& rows;
  Ratings ratings;
  Anchor anchor;
  std::vector<lab::AnchoredRating> anchored;
  std::vector<int> order;

  std::map<std::pair<int, int>, double> head_to_head_los;

  Rated(const RunRecord& record, const Scoreboard& board)
      : run(record),
        rows(board.standings().rows()),
        ratings(board.standings().ratings()),
        anchor(record.anchor),
        anchored(lab::anchored_ratings(board.standings(), ratings, anchor)),
        order(lab::standings_order(run, ratings)),
        head_to_head_los(pairwise_superiority(board.standings().samples())) {}

  [[nodiscard]] int size() const { return static_cast<int>(rows.size()); }
};

Json standing_json(const Rated& rated, int index) {
  const Standing& row = rated.rows[index];
  const lab::AnchoredRating& rating = rated.anchored[index];
  const PlayerRecord player = rated.run.player_of_row(index);
  return {{"name", row.name},
          {"games", row.games()},
          {"wins", row.wins},
          {"draws", row.draws},
          {"losses", row.losses},
          {"score", row.score()},
          {"elo", rating.elo},
          {"elo_error", rating.error},
          {"los", rated.ratings.superiority(index, rated.anchor.player)},
          {"forfeits", row.forfeits()},
          {"nodes_per_move", row.nodes_per_move()},
          {"seconds_per_move", row.seconds_per_move()},
          {"weights", or_null(player.weights_name())},
          {"spec", or_null(player.spec)},
          {"elo_bound", or_null(std::string(lab::bound_name(rating.bound)))}};
}

Json cross_table_json(const Rated& rated) {
  Json cells = Json::array();
  for (int row = 0; row < rated.size(); ++row) {
    for (int rival = 0; rival < rated.size(); ++rival) {
      if (const Tally& tally = rated.rows[row].against[rival]; tally.games() > 0) {
        cells.push_back({{"name", rated.rows[row].name},
                         {"opponent", rated.rows[rival].name},
                         {"games", tally.games()},
                         {"wins", tally.wins},
                         {"draws", tally.draws},
                         {"losses", tally.losses},
                         {"los", rated.head_to_head_los.at({row, rival})}});
      }
    }
  }
  return cells;
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string standings_text(const Rated& rated) {
  Table table("><>>>>>>>>>>", {"#", "name", "Elo", "95%", "LOS", "score", "games", "wins", "draws",
                               "losses", "nodes/move", "ms/move"});
  for (int rank = 0; const int index : rated.order) {
    const Standing& row = rated.rows[index];
    const lab::AnchoredRating& rating = rated.anchored[index];
    table.add(
        {fmt::format("{}", ++rank), row.name, rating.elo_text(), rating.error_text(),
         rating.is_anchor ? "" : percent(rated.ratings.superiority(index, rated.anchor.player)),
         percent(row.score()), fmt::format("{}", row.games()), fmt::format("{}", row.wins),
         fmt::format("{}", row.draws), fmt::format("{}", row.losses), compact(row.nodes_per_move()),
         fmt::format("{:.2f}", 1e3 * row.seconds_per_move())});
  }
  return table.text();
}

std::string cross_table_text(const Rated& rated) {
  const std::vector<int>& order = rated.order;
  const std::vector<std::size_t> columns = lab::cross_table_columns(rated.run, order);
  Table::Row header = {"#", "wins-draws-losses (LOS) against"};
  for (const std::size_t place : columns) {
    header.push_back(fmt::format("{}", place + 1));
  }
  Table table("><" + std::string(columns.size(), '>'), header);
  for (int rank = 0; const int index : order) {
    Table::Row cells = {fmt::format("{}", ++rank), rated.rows[index].name};
    for (const std::size_t place : columns) {
      const int rival = order[place];
      const Tally& tally = rated.rows[index].against[rival];
      cells.push_back(tally.games() == 0
                          ? "."
                          : fmt::format("{}-{}-{} ({:.0f}%)", tally.wins, tally.draws, tally.losses,
                                        100 * rated.head_to_head_los.at({index, rival})));
    }
    table.add(cells);
  }
  return table.text();
}

std::string agents_text(const Registry& registry, const RunRecord& run) {
  if (run.kind == kImportRun) {
    return "";
  }
  Table table("<<", {"agent", "as it played"});
  for (const PlayerRecord& player : run.players) {
    table.add({player.name, played_as(registry, player)});
  }
  return table.text() + '\n';
}

std::string counts_text(const std::map<std::string, std::int64_t>& by_reason) {
  std::string text;
  for (const auto& [reason, count] : by_reason) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", reason, count);
  }
  return text;
}

std::string remarks(const Standings& standings) {
  std::string text = fmt::format("Endings: {}\n", counts_text(standings.endings()));
  for (const Standing& row : standings.rows()) {
    if (row.forfeits() > 0) {
      text += fmt::format("Forfeits by {}: {}\n", row.name, counts_text(row.faults));
    }
  }
  if (standings.repeated_rotations() > 0) {
    text += fmt::format(
        "{} had to repeat an earlier one; such games count, but don't narrow the intervals\n",
        count_of(standings.repeated_rotations(), "rotation"));
  }
  if (!unbeaten_group(standings.samples(), static_cast<int>(standings.rows().size())).empty()) {
    text +=
        "Some agents lost no points to the rest, so Elo includes a virtual game and is only a "
        "bound where marked\n";
  }
  return text;
}

std::string csv_cell(const Json& value) {
  if (value.is_null()) {
    return "";
  }
  return value.is_string() ? csv_text(value.get<std::string>()) : value.dump();
}

/// Adds a variant's players to the table of all variants.
void add_variant_rows(Table& table, const MatchResult& variant) {
  const Rated rated(variant.run, variant.board);
  for (int index = 0; index < rated.size(); ++index) {
    if (const Standing& row = rated.rows[index]; row.games() > 0) {
      table.add({lab::variant_label(variant.run), row.name, rated.anchored[index].elo_text(),
                 rated.anchored[index].error_text(), percent(row.score()),
                 fmt::format("{}", row.games())});
    }
  }
}

Json match_json(std::int64_t id, const RunRecord& run, const Scoreboard& board, double seconds) {
  Json results = {{"run", id}, {"seconds", seconds}};
  results.update(results_json(run, board));
  return results;
}

}  // namespace

Json results_json(const RunRecord& run, const Scoreboard& board) {
  const Standings& standings = board.standings();
  const Rated rated(run, board);
  Json results = {{"game", run.game},
                  {"seed", run.settings.seed},
                  {"games", standings.games()},
                  {"distinct_games", standings.distinct_games()},
                  {"anchor", rated.rows[run.anchor.player].name},
                  {"standings", Json::array()},
                  {"cross_table", cross_table_json(rated)},
                  {"endings", standings.endings()}};
  for (int row = 0; row < rated.size(); ++row) {
    results["standings"].push_back(standing_json(rated, row));
    results["standings"].back()["forfeit_reasons"] = rated.rows[row].faults;
    for (const auto& [name, value] : lab::swept_values(run, row)) {
      results["standings"].back()["swept"][name] = or_null(value);
    }
  }
  if (run.variant) {
    for (const auto& [name, value] : run.variant->options) {
      results["varied"][name] = value;
    }
  }
  if (run.sprt) {
    results["sprt"] = sprt_json(*run.sprt, standings.pair_counts(), board.llr());
    results["sprt"]["agent"] = run.players.front().name;
  }
  return results;
}

std::string results_text(const Registry& registry, const RunRecord& run, const Scoreboard& board) {
  const Rated rated(run, board);
  std::string text = standings_text(rated) + '\n';
  if (!run.is_scored_by_seat()) {
    text += cross_table_text(rated) + '\n';
  }
  text += agents_text(registry, run) + remarks(board.standings());
  return run.sprt ? text + sprt_text(*run.sprt, board.standings().pair_counts(), board.llr(),
                                     run.players.front().name)
                  : text;
}

void print_results(const Context& context, std::int64_t id, const RunRecord& run,
                   const Scoreboard& board, double seconds) {
  const Standings& standings = board.standings();
  if (context.json) {
    print_json(context.out, match_json(id, run, board, seconds));
  } else if (standings.games() > 0) {
    context.out << fmt::format("Run {}: {} of {} ({} distinct) in {:.1f} s, seed {}\n\n{}", id,
                               count_of(standings.games(), "game"),
                               context.registry.heading(run.game), standings.distinct_games(),
                               seconds, run.settings.seed,
                               results_text(context.registry, run, board));
  }
}

void print_variants(const Context& context, const MatchResult& last) {
  Json list = Json::array();
  Table all("<<>>>>", {"variant", "name", "Elo", "95%", "score", "games"});
  const auto print = [&](const MatchResult& variant) {
    if (context.json) {
      list.push_back(match_json(variant.id, variant.run, variant.board, variant.seconds));
    } else {
      print_results(context, variant.id, variant.run, variant.board, variant.seconds);
      context.out << (&variant == &last ? "" : "\n");
      add_variant_rows(all, variant);
    }
  };
  std::ranges::for_each(last.earlier_variants, print);
  print(last);
  if (context.json) {
    print_json(context.out, {{"seed", last.run.settings.seed}, {"variants", list}});
  } else if (!last.earlier_variants.empty()) {
    context.out << "\nAll variants\n" << all.text();
  }
}

std::string standings_csv(std::span<const ScoredRun> runs) {
  std::string text;
  for (const auto& [run, board] : runs) {
    const Rated rated(run, board);
    for (int row = 0; row < rated.size(); ++row) {
      std::vector<std::string> header;
      std::vector<std::string> cells;
      const Json standing = standing_json(rated, row);
      for (const auto& [key, value] : standing.items()) {
        header.push_back(key);
        cells.push_back(csv_cell(value));
      }
      for (const auto& [name, value] : lab::key_columns(run, row)) {
        header.push_back(csv_text(standing.contains(name) ? "swept_" + name : name));
        cells.push_back(lab::csv_value(value));
      }
      text += text.empty() ? join(header, ",") + '\n' : "";
      text += join(cells, ",") + '\n';
    }
  }
  return text;
}

Json exported_results_json(std::span<const ScoredRun> runs, bool as_variants) {
  Json list = Json::array();
  for (const auto& [run, board] : runs) {
    list.push_back({{"run", run.id}});
    list.back().update(results_json(run, board));
  }
  return as_variants ? Json{{"variants", list}} : list.front();
}

}  // namespace ludolab::cli
