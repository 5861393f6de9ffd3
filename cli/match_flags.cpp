#include "ludolab/cli/match_flags.hpp"

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/search/centipawns.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::cli {
namespace {

Flag margin_flag(std::optional<Seconds>& margin) {
  const Option option = Option::duration("--margin", "").or_word("0");
  return {option.name(), "TIME",
          fmt::format("how far a clock, or an engine's time, may be overrun (default: {}ms)",
                      kDefaultMargin / std::chrono::milliseconds(1)),
          [option, &margin](const std::string& value) {
            const bool is_zero = parse_duration(value) == Seconds(0);
            margin = parse_duration(option.canonical(is_zero ? "0" : value)).value_or(Seconds(0));
          }};
}

/// A value above 1 is meant as centipawns, so the error converts it. The flag's own values are
/// expected results above `origin`.
Flag refusing_centipawns(Flag flag, double origin) {
  flag.store = [name = flag.name, store = flag.store, origin](const std::string& value) {
    if (const double centipawns = parse_real(value).value_or(0); centipawns > 1) {
      throw InputError(fmt::format(
          "{} is not a value for {}, which is in expected results; {} centipawns are {:.{}f}",
          quote(value), name, centipawns, engines::from_centipawns(centipawns) - origin,
          origin > 0 ? 3 : 2));
    }
    store(value);
  };
  return flag;
}

}  // namespace

Flags MatchFlags::opening_flags() {
  return {opening_plies_flag(config.opening_plies),
          text_flag("--book", "FILE", config.book,
                    "an opening book instead: lines of moves or positions, or any game records"),
          switch_flag("--shuffle-book", config.shuffle_book,
                      "play the book's openings in a random order")};
}

Flags MatchFlags::ending_flags() {
  Adjudication& rule = config.adjudication;
  return {
      number_flag(setting::kMaxPlies, config.max_plies,
                  fmt::format("plies after which a game is drawn (default: {})", config.max_plies)),
      refusing_centipawns(
          real_flag(setting::kAdjudicateWin, rule.win,
                    "adjudicate a win when all agents score one seat this high, as in 0.98"),
          0),
      refusing_centipawns(
          real_flag(
              setting::kAdjudicateDraw, rule.draw,
              "adjudicate a draw when all scores are this close to an equal share, as in 0.02"),
          0.5),
      number_flag(setting::kAdjudicateMoves, adjudicate_moves,
                  fmt::format("moves in a row for which each seat's score must agree (default: {})",
                              rule.moves)),
      number_flag(
          setting::kAdjudicateAfter, adjudicate_after,
          fmt::format("plies before a draw may be adjudicated (default: {})", rule.draw_after))};
}

Flags MatchFlags::match_flags(std::string agent_help, std::string games_help, Flags more) {
  return joined(
      {{game_flag(config.game), list_flag("--agent", "AGENT", config.agents, std::move(agent_help)),
        number_flag(setting::kGames, config.games, std::move(games_help))},
       std::move(more),
       {text_flag("--tc", "CLOCK", config.tc,
                  "the time control, [MOVES/]SECONDS[+INCREMENT] or inf, for each agent without a "
                  "tc of its own"),
        margin_flag(config.margin)},
       opening_flags(),
       ending_flags(),
       {log_flag(config.log), dialogue_flag(config.dialogue), seed_flag(config.seed),
        threads_flag(config.threads, "games to play at once (default: all cores)")}});
}

MatchConfig MatchFlags::match_config() const {
  MatchConfig chosen = config;
  Adjudication& rule = chosen.adjudication;
  if (adjudicate_moves && !rule.win && !rule.draw) {
    throw InputError("--adjudicate-moves needs --adjudicate-win or --adjudicate-draw");
  }
  if (adjudicate_after && !rule.draw) {
    throw InputError("--adjudicate-after needs --adjudicate-draw");
  }
  rule.moves = adjudicate_moves.value_or(rule.moves);
  rule.draw_after = adjudicate_after.value_or(rule.draw_after);
  return chosen;
}

}  // namespace ludolab::cli
