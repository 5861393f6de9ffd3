#include "ludolab/cli/arguments.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <utility>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
constexpr double kHighestAnchor = 100'000;

}  // namespace

Flag anchor_flag(std::optional<std::string>& anchor, std::string_view fallback) {
  return text_flag("--anchor", "NAME[=ELO]", anchor,
                   fmt::format("whose rating is fixed (default: {})", fallback));
}

Flag dialogue_flag(std::optional<std::string>& path) {
  return text_flag("--log", "FILE", path, "add all that engines are told and say to this file");
}

Flag explore_flag(double& share) {
  return real_flag("--explore", {0, 1}, share,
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
  return number_flag("--opening-plies", {0, 1000}, plies,
                     "random plies that begin each game (default: by game)");
}

Flag run_flag(std::optional<std::int64_t>& run, std::string help) {
  return number_flag("--run", {1, kLargest}, run, std::move(help));
}

Flag seed_flag(std::optional<std::uint64_t>& seed) {
  return number_flag("--seed", {0, kLargest}, seed, "fixes all randomness (default: a fresh one)");
}

Flag threads_flag(int& threads, std::string help) {
  return number_flag("--threads", {1, kMostThreads}, threads, std::move(help));
}

Flag time_flag(const std::string& name, std::optional<Seconds>& time, std::string help) {
  return {name, "TIME", std::move(help), [name, &time](const std::string& value) {
            time = parse_duration(Option::duration(name, "").canonical(value));
          }};
}

Anchor parse_anchor(std::string_view text, std::span<const std::string> names) {
  // A name may itself end in =NUMBER, as in mcts:playouts=100.
  const std::size_t equals = text.rfind('=');
  const bool is_a_name = std::ranges::count(names, text) > 0 || equals == std::string_view::npos;
  const std::string_view name = is_a_name ? text : text.substr(0, equals);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError(
        fmt::format("--anchor {} names no player; {}", quote(text), suggest(text, names)));
  }
  const auto elo = is_a_name ? 0 : parse_real(text.substr(equals + 1));
  if (!elo || std::abs(*elo) > kHighestAnchor) {
    throw InputError(
        fmt::format("in --anchor {}, what follows the name is no Elo rating", quote(text)));
  }
  return {static_cast<int>(found - names.begin()), *elo};
}

void check_has_an_engine(const Registry& registry, std::string_view flag,
                         std::span<const std::string> agents) {
  if (std::ranges::none_of(
          agents, [&](const std::string& agent) { return is_engine_spec(registry, agent); })) {
    throw InputError(fmt::format("{} is for other engines, and no agent is one", flag));
  }
}

std::string score_text(double score, bool proven) {
  return fmt::format("{:.3f}", proven ? score : std::clamp(score, 0.001, 0.999));
}

std::string with_threads(std::string_view agent, int threads) {
  Spec spec = Spec::parse(agent);
  spec.set({"threads", std::to_string(threads)});
  return spec.text();
}

std::string shell_quoted(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) {
    return word;
  }
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return quoted + "'";
}

std::string command_line_of(const std::vector<std::string>& args) {
  std::string line = "ludolab";
  for (const std::string& arg : args) {
    line += ' ' + shell_quoted(arg);
  }
  return line;
}

std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed) {
  return seed ? *seed : std::random_device()();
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
       text_flag("--position", "TEXT", position, "where to start; see 'ludolab rules GAME'"),
       text_flag("--moves", "TEXT", moves, "moves to play first, separated by spaces")});
  return more;
}

Line PositionArgs::line_in(const LoadedGame& loaded, void (Line::*play)(std::string_view)) const {
  const AnyGame& rules = *loaded.rules;
  Line line(rules);
  if (position) {
    try {
      line = Line(rules, rules.parse_position(*position));
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{} is no position of {}: {}", quote(*position), loaded.spec, error.what()));
    }
  }
  for (const std::string_view move : split_words(moves)) {
    (line.*play)(move);
  }
  return line;
}

}  // namespace ludolab::cli
