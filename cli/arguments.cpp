#include "ludolab/cli/arguments.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/records/given_line.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();

}  // namespace

Flag anchor_flag(std::optional<std::string>& anchor, std::string_view fallback) {
  return text_flag("--anchor", "NAME[=ELO]", anchor,
                   fmt::format("the player whose rating is fixed (default: {})", fallback));
}

Flag dialogue_flag(std::optional<std::string>& path) {
  return text_flag("--log", "FILE", path, "append the engines' protocol traffic to this file");
}

Flag explore_flag(double& share) {
  return real_flag(setting::kExplore, share,
                   fmt::format("the share of moves made at random (default: {})", share));
}

Flag game_flag(std::string& spec) {
  return required(
      text_flag("GAME", "", spec, "NAME[:option=value,...] or a rule file; see 'ludolab games'"));
}

Flag log_flag(std::string& path) {
  return text_flag("--db", "FILE", path, fmt::format("the run log (default: {})", kDefaultLog));
}

Flag opening_plies_flag(std::optional<int>& plies) {
  return number_flag(setting::kOpeningPlies, plies,
                     "random plies that begin each game (default: depends on the game)");
}

Flag restart_flag(bool& restart) {
  return switch_flag("--restart", restart, "start again instead of resuming a logged job");
}

Flag run_flag(std::optional<std::int64_t>& run, std::string help) {
  return number_flag("--run", {1, kLargest}, run, std::move(help));
}

Flag seed_flag(std::optional<std::uint64_t>& seed) {
  return number_flag(setting::kSeed, seed, "fixes all randomness (default: a fresh one)");
}

Flag threads_flag(int& threads, std::string help) {
  return number_flag(setting::kThreads, threads, std::move(help));
}

Flag threads_flag(std::optional<int>& threads, std::string help) {
  return number_flag(setting::kThreads, threads, std::move(help));
}

Flag time_flag(const std::string& name, std::optional<Seconds>& time, std::string help) {
  return {name, "TIME", std::move(help), [name, &time](const std::string& value) {
            time = parse_duration(Option::duration(name, "").canonical(value));
          }};
}

Flag repeated_flag(std::string name, const std::string& placeholder,
                   std::vector<std::string>& target, std::string help) {
  Flag flag = list_flag(std::move(name), placeholder + " ...", target, std::move(help));
  flag.values = Flag::Values::kRepeated;
  return flag;
}

std::string score_text(double score, bool proven) {
  return fmt::format("{:.3f}", proven ? score : std::clamp(score, 0.001, 0.999));
}

std::string search_text(const PlyRecord& search) {
  const double score = search.score.value_or(0);
  return fmt::format("{}{} at depth {}{}", score_text(score, score == 0 || score == 1),
                     search.own_score.empty() ? "" : " (" + printable(search.own_score) + ")",
                     search.depth, search.pv.empty() ? "" : ": " + printable(search.pv));
}

std::string with_threads(std::string_view agent, int threads) {
  Spec spec = Spec::parse(agent);
  spec.set({"threads", std::to_string(threads)});
  return spec.text();
}

Json position_json(const LoadedGame& game, const Line& line) {
  const Seat mover = line.to_move();
  const bool over = mover == kNobody;
  const Outcome outcome = over ? line.outcome() : Outcome();
  const Json to_move = mover == kChance ? Json("chance") : Json(mover);
  return {{"game", game.spec},
          {"position", game.rules->position_text(line.state())},
          {"to_move", over ? Json() : to_move},
          {"legal", move_texts(*game.rules, line.legal_moves())},
          {"over", over},
          {"winners", outcome.winning_seats()},
          {"reason", over ? Json(outcome.reason) : Json()}};
}

Flags PositionArgs::position_flags(Flags more) {
  more.insert(
      more.begin(),
      {game_flag(game),
       text_flag("--position", "TEXT", position, "the starting position; see 'ludolab rules GAME'"),
       text_flag("--moves", "TEXT", moves, "moves to play first, in any form that import reads")});
  return more;
}

Line PositionArgs::line_in(const Context& context, const LoadedGame& loaded,
                           bool past_the_end) const {
  records::GivenLine given = records::read_given_line(context.registry.record_binding(loaded),
                                                      position, moves, past_the_end);
  for (const std::string& note : given.notes) {
    warn(context, note);
  }
  return std::move(given.line);
}

std::optional<NumberRange> parse_range(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  const auto first = parse_integer(trim(ends.front()));
  const auto last = parse_integer(trim(ends.back()));
  if (ends.size() > 2 || !first || !last || *first > *last) {
    return std::nullopt;
  }
  return NumberRange{*first, *last};
}

}  // namespace ludolab::cli
