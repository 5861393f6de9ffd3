#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/results.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/selfplay/log/logged_results.hpp"
#include "ludolab/util/encoding.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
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
      warn(context,
           fmt::format("{} and {} count as two players", quote(first->second), quote(name)));
    }
  }
}

struct StatsRatings {
  std::optional<std::string> file;
  std::optional<std::string> log;
  std::vector<std::string> run_ids;
  std::optional<double> prior;
  std::optional<std::string> anchor;

  Flags flags() {
    return {text_flag("FILE", "", file, "a table with the columns a, b, a_wins, draws and b_wins"),
            text_flag("--db", "FILE", log,
                      fmt::format("a run log to read instead (default: {})", kDefaultLog)),
            list_flag("--run", "N", run_ids, "the log's tournaments to pool (default: the latest)"),
            real_flag("--prior", {0, 1000}, prior,
                      "virtual drawn games for each pair that met (default: 1 if needed, else 0)"),
            anchor_flag(anchor, "none; the mean is 0")};
  }

  [[nodiscard]] Results read(const Context& context) const {
    if (file) {
      if (log || !run_ids.empty()) {
        throw InputError("ratings come from a FILE or from a log; give one of them");
      }
      std::string encoding;
      Results results = read_results(*file, &encoding);
      if (!is_unicode(encoding)) {
        warn(context,
             fmt::format(
                 "the encoding of {} was detected as {}; if names look wrong, save it as UTF-8",
                 quote(*file), encoding));
      }
      return results;
    }
    LogReader reader(log.value_or(kDefaultLog));
    std::vector<LoggedRun> runs;
    for (const std::string& text : run_ids) {
      std::optional<std::int64_t> id;
      run_flag(id, "").store(text);
      runs.push_back(reader.run(id));
    }
    if (runs.empty()) {
      runs.push_back(reader.run({}));
    }
    return logged_results(reader, runs);
  }

  void check_ratable(const Context& context, const Results& results) const {
    const auto players = static_cast<int>(results.names.size());
    if (results.samples.empty()) {
      throw InputError("there are no games to rate");
    }
    if (const auto groups = unconnected_groups(results.samples, players); groups.size() > 1) {
      throw InputError(fmt::format(
          "the players are in {} disconnected groups, which cannot be compared: no game joins {} "
          "to {}",
          groups.size(), group_text(groups[0], results), group_text(groups[1], results)));
    }
    if (const auto unbeaten = unbeaten_group(results.samples, players);
        !unbeaten.empty() && prior.value_or(0) == 0) {
      const std::string cause = fmt::format(
          "{} lost no points to the others, so the maximum-likelihood ratings are infinite",
          group_text(unbeaten, results));
      if (prior) {
        throw InputError(cause + "; a --prior above 0 gives finite ratings");
      }
      warn(context, cause + "; these ratings use --prior 1");
    }
  }

  void run(const Context& context) const {
    const Results results = read(context);
    warn_about_similar_names(context, results.names);
    check_ratable(context, results);
    const auto fixed = anchor ? std::optional(parse_anchor(*anchor, results.names)) : std::nullopt;
    const Ratings ratings(results.samples, static_cast<int>(results.names.size()),
                          prior.value_or(0));

    Json list = Json::array();
    Table table("<>>", {"name", "Elo", "95%"});
    for (const int player : ratings.best_first()) {
      const Rating rating = ratings.of(player, fixed);
      list.push_back(
          {{"name", results.names[player]}, {"elo", rating.elo}, {"elo_error", rating.error}});
      const auto [elo, error] = rating_cells(rating, fixed && fixed->player == player);
      table.add({results.names[player], elo, error});
    }
    if (context.json) {
      print_json(context.out, {{"ratings", list}});
    } else {
      context.out << table.text();
    }
  }
};

}  // namespace

Command stats_ratings_command() {
  return make_command<StatsRatings>("stats ratings",
                                    "Rate players from a table of results, or from logged runs",
                                    "stats ratings --run 1 --anchor mcts:playouts=500=1500");
}

}  // namespace ludolab::cli
