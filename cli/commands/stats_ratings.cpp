#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/file_hints.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/rated_runs.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/lab/study/anchored_rating.hpp"
#include "ludolab/selfplay/log/job_runs.hpp"
#include "ludolab/selfplay/log/logged_results.hpp"
#include "ludolab/stats/aliases.hpp"
#include "ludolab/stats/rating_list.hpp"
#include "ludolab/util/encoding.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/unicode.hpp"
#include "ludolab/workflows/fit/run_selection.hpp"
#include "ludolab/workflows/match/entrants.hpp"

namespace ludolab::cli {
namespace {

std::string group_text(const std::vector<int>& group, const Results& results) {
  constexpr std::size_t kMaxListed = 8;
  std::vector<std::string> names;
  for (const int player : std::span(group).first(std::min(group.size(), kMaxListed))) {
    names.push_back(quote(results.names[player]));
  }
  return fmt::format("{}{}", join(names, ", "), group.size() > kMaxListed ? " and others" : "");
}

void warn_about_similar_names(const Context& context, const std::vector<std::string>& names) {
  std::map<std::string, std::string> by_key;
  for (const std::string& name : names) {
    std::string key = lowercase(name);
    std::erase(key, ' ');
    key.erase(key.find_last_not_of('.') + 1);
    if (const auto [first, is_new] = by_key.emplace(key, name); !is_new) {
      warn(context, fmt::format("{} and {} count as two players; --alias can join them",
                                quote(first->second), quote(name)));
    }
  }
}

Anchor parse_aliased_anchor(const std::string& text, std::span<const std::string> aliases,
                            const Results& results) {
  const std::string name = text.substr(0, text.rfind('='));
  const auto is_player = [&](const std::string& known) { return known == text || known == name; };
  for (const std::string& alias : aliases) {
    const std::string renaming = normalised(alias);
    if (std::ranges::none_of(results.names, is_player) && renaming.starts_with(name + '=')) {
      throw InputError(
          fmt::format("--anchor {} has a name that --alias {} replaces; use the new name",
                      quote(text), quote(alias)));
    }
  }
  return parse_anchor(text, results.names);
}

std::vector<Anchor> parse_anchors(std::span<const std::string> texts,
                                  std::span<const std::string> aliases, const Results& results) {
  // Beyond this, the odds of a game between two anchors are lost in rounding.
  constexpr double kWidestSpread = 10'000;
  std::vector<Anchor> anchors;
  for (const std::string& text : texts) {
    const Anchor anchor = parse_aliased_anchor(normalised(text), aliases, results);
    for (const Anchor& earlier : anchors) {
      if (earlier.player == anchor.player) {
        throw InputError(
            fmt::format("--anchor names {} twice", quote(results.names[anchor.player])));
      }
      if (std::abs(earlier.elo - anchor.elo) > kWidestSpread) {
        throw InputError(fmt::format("--anchor {} is more than {} Elo from another", quote(text),
                                     kWidestSpread));
      }
    }
    anchors.push_back(anchor);
  }
  return anchors;
}

std::string listed_names(std::span<const ListedPlayer> group, const Results& results) {
  std::vector<int> players(group.size());
  std::ranges::transform(group, players.begin(), &ListedPlayer::player);
  return group_text(players, results);
}

Json rating_list_json(const RatingList& list, const Results& results) {
  Json ratings = Json::array();
  for (std::size_t group = 0; group < list.groups.size(); ++group) {
    for (const ListedPlayer& row : list.groups[group]) {
      ratings.push_back({{"name", results.names[row.player]},
                         {"elo", row.rating.elo},
                         {"elo_error", row.rating.error},
                         {"games", row.games},
                         {"score", row.score},
                         {"group", group + 1}});
    }
  }
  return ratings;
}

std::string rating_list_text(const RatingList& list, const Results& results) {
  std::vector<std::string> tables;
  for (const std::vector<ListedPlayer>& group : list.groups) {
    const bool is_absolute = std::ranges::any_of(
        group, [](const ListedPlayer& row) { return row.is_anchor && row.rating.elo != 0; });
    Table table("><>>>>", {"#", "name", "Elo", "95%", "games", "score"});
    for (int rank = 0; const ListedPlayer& row : group) {
      const lab::AnchoredRating rating{row.rating, Bound::kNone, row.is_anchor, !is_absolute};
      table.add({fmt::format("{}", ++rank), results.names[row.player], rating.elo_text(),
                 rating.error_text(), fmt::format("{}", row.games),
                 fmt::format("{:.1f}%", 100 * row.score)});
    }
    tables.push_back((list.groups.size() > 1 ? fmt::format("Group {}\n", tables.size() + 1) : "") +
                     table.text());
  }
  return join(tables, "\n");
}

Results read_results_with_hints(const std::string& path, std::string& encoding) try {
  return read_results(path, &encoding);
} catch (const InputError& error) {
  throw InputError(error.what() + hint_if_a_log(path) + hint_if_game_records(path));
}

struct StatsRatings {
  std::optional<std::string> file;
  std::optional<std::string> log;
  std::vector<std::string> run_lists;
  std::optional<std::string> game;
  std::optional<double> prior;
  std::vector<std::string> anchor_texts;
  std::vector<std::string> aliases;
  bool groups = false;

  Flags flags() {
    return {
        text_flag("FILE", "", file, "a table with the columns a, b, a_wins, draws and b_wins"),
        text_flag("--db", "FILE", log,
                  fmt::format("a run log to read instead (default: {})", kDefaultLog)),
        list_flag(
            "--run", "RUNS", run_lists,
            "the tournaments and imports to pool: 3, 2-5, 2-, 1,4 or all (default: the latest)"),
        text_flag("--game", "GAME", game,
                  "pool only the runs of this game, by default all of them"),
        real_flag("--prior", {0, 1000}, prior,
                  "virtual drawn games for each pair that met (default: 1 if needed, else 0)"),
        repeated_flag("--anchor", "NAME[=ELO]", anchor_texts,
                      "a player whose rating is fixed (default: none; the mean is 0)"),
        repeated_flag("--alias", "OLD=NEW", aliases, "count the games of OLD as those of NEW"),
        switch_flag(
            "--groups", groups,
            "rate groups that never met, each by itself (default: only for a range or all)")};
  }

  [[nodiscard]] Results read_file(const Context& context) const {
    if (log || !run_lists.empty() || game) {
      throw InputError("ratings come from a FILE or from a log; give one of them");
    }
    std::string encoding;
    const Results results = read_results_with_hints(*file, encoding);
    if (!is_unicode(encoding)) {
      warn(context,
           fmt::format(
               "the encoding of {} was detected as {}; if names look wrong, save it as UTF-8",
               quote(*file), encoding));
    }
    const AliasedPlayers players = apply_aliases(results.names, aliases);
    return {players.names, renumbered(results.samples, players.numbers)};
  }

  static void check_players(const Context& context, const RatingList& list, const Results& results,
                            std::span<const Anchor> anchors) {
    if (list.groups.empty()) {
      throw InputError("there are no games to rate");
    }
    for (const Anchor& anchor : anchors) {
      if (std::ranges::count(list.without_games, anchor.player) > 0) {
        throw InputError(fmt::format("--anchor {} has no finished game against another player",
                                     quote(results.names[anchor.player])));
      }
    }
    if (!list.without_games.empty()) {
      warn(context, "left out, for lack of a finished game against another player: " +
                        group_text(list.without_games, results));
    }
  }

  static void check_groups(const Context& context, const RatingList& list, const Results& results,
                           bool are_allowed) {
    if (list.groups.size() == 1) {
      return;
    }
    const std::string cause = fmt::format(
        "the players are in {} disconnected groups, which cannot be compared", list.groups.size());
    if (!are_allowed) {
      throw InputError(fmt::format(
          "{}: no game joins {} to {}; --groups rates each by itself, and an --alias or an "
          "--anchor in each joins them",
          cause, listed_names(list.groups[0], results), listed_names(list.groups[1], results)));
    }
    warn(context, cause + "; each is rated by itself");
  }

  void check_prior(const Context& context, const RatingList& list, const Results& results) const {
    if (list.unbeaten.empty() || prior.value_or(0) > 0) {
      return;
    }
    const std::string cause = fmt::format(
        "{} lost no points to the others, so the maximum-likelihood ratings are infinite",
        group_text(list.unbeaten, results));
    if (prior) {
      throw InputError(cause + "; a --prior above 0 gives finite ratings");
    }
    warn(context, fmt::format("{}; {} use --prior 1", cause,
                              list.groups.size() > 1 ? "their groups" : "these ratings"));
  }

  void rate(const Context& context, const Results& results, const RatedRuns& chosen) const {
    warn_about_similar_names(context, results.names);
    const std::vector<Anchor> anchors = parse_anchors(anchor_texts, aliases, results);
    const RatingList list = rating_list(results.samples, static_cast<int>(results.names.size()),
                                        anchors, prior.value_or(0));
    check_players(context, list, results, anchors);
    check_groups(context, list, results, groups || chosen.has_range);
    check_prior(context, list, results);
    const std::string logged_game = file ? "" : chosen.runs.front().game;
    if (context.json) {
      print_json(context.out, {{"game", or_null(logged_game)},
                               {"runs", ids_of(chosen.runs)},
                               {"ratings", rating_list_json(list, results)}});
      return;
    }
    if (!file) {
      context.out << fmt::format("Ratings in {}, from {}\n\n",
                                 context.registry.heading(logged_game),
                                 run_numbers_text(chosen.runs));
    }
    context.out << rating_list_text(list, results);
  }

  void run(const Context& context) const {
    if (file) {
      rate(context, read_file(context), {});
      return;
    }
    LogReader reader(log.value_or(kDefaultLog));
    const RatedRuns chosen = choose_rated_runs(context, reader, run_lists, game);
    const auto report = [&](const std::string& message) { warn(context, message); };
    rate(context, logged_results(reader, chosen.runs, aliases, report), chosen);
  }
};

}  // namespace

Command stats_ratings_command() {
  return make_command<StatsRatings>("stats ratings",
                                    "Rate players from a table of results, or from logged runs",
                                    "stats ratings --run all --anchor mcts:playouts=500=1500");
}

}  // namespace ludolab::cli
