#include "ludolab/cli/arguments.hpp"

#include <limits>
#include <random>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/error.hpp"
#include "ludolab/core/text.hpp"

namespace ludolab::cli {
namespace {

constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kMostThreads = 1024;

}  // namespace

Flag game_flag(std::string& spec) {
  return required(text_flag("GAME", "", spec, "NAME[:option=value,...]; see 'ludolab games'"));
}

Flag log_flag(std::string& path) {
  return text_flag("--db", "FILE", path, fmt::format("the run log (default: {})", kDefaultLog));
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

Flag one_thread_flag() {
  return {"--threads", "N", "must be 1", [](const std::string& value) {
            if (parse_integer(value) != 1) {
              throw InputError(fmt::format(
                  "{} is no value for --threads; this command runs on 1 thread", quote(value)));
            }
          }};
}

std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed) {
  return seed ? *seed : std::random_device()();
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
