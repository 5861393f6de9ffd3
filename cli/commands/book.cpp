#include "ludolab/selfplay/openings/book.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/selfplay/openings/balanced_book.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/cores.hpp"
#include "ludolab/workflows/match/entrants.hpp"
#include "ludolab/workflows/output_file.hpp"

namespace ludolab::cli {
namespace {

constexpr std::int64_t kMostOpenings = 100'000;
constexpr int kFewestUsualPlies = 8;

/// Returns the default length of an opening. In a game without a preset, it covers the chance plies
/// of the set-up and at least one move of each seat.
int usual_plies(const LoadedGame& game) {
  constexpr int kLongestSetUp = 100;
  const AnyGame& rules = *game.rules;
  Random random(0);
  int set_up = 0;
  for (AnyState state = rules.start(); rules.to_move(state) == kChance && set_up < kLongestSetUp;
       ++set_up) {
    rules.play(state, rules.draw_move(state, random));
  }
  const int preset = game.presets.opening_plies;
  return preset > 0 ? preset : std::max(kFewestUsualPlies, set_up + rules.seats());
}

struct Book {
  std::string game;
  std::string out;
  std::string agent = "auto";
  std::optional<int> plies;
  std::optional<std::uint64_t> seed;
  BookSettings settings{.openings = 500, .tolerance = 0.05, .threads = available_cores()};

  Flags flags() {
    return {
        game_flag(game),
        required(text_flag("--out", "FILE", out, "the book to write")),
        number_flag("--openings", {1, kMostOpenings}, settings.openings,
                    "openings to keep (default: 500)"),
        number_flag("--opening-plies", {1, 1000}, plies,
                    "random plies in each opening (default: depends on the game)"),
        text_flag("--agent", "AGENT", agent, "the agent that scores the openings (default: auto)"),
        real_flag("--tolerance", {0, 1}, settings.tolerance,
                  "how far a score may be from an equal share (default: 0.05)"),
        seed_flag(seed),
        threads_flag(settings.threads, "threads to use (default: all cores)")};
  }

  void run(const Context& context) {
    const LoadedGame loaded = context.registry.load_game(game);
    const Player judge = make_player(context.registry, loaded, agent);
    const OutputFile file = OutputFile::for_a_book(loaded, out);
    Console console(context);
    warn_about_players(console.runtime(), {&judge, 1}, settings.threads);
    settings.plies = plies.value_or(usual_plies(loaded));
    settings.seed = seed_or_fresh(seed);

    const std::stop_token& stop = console.runtime().stop;
    const BalancedBook book = [&] {
      ProgressCounter progress(console.runtime(), "openings", 0, settings.openings);
      return make_balanced_book(
          *loaded.rules, judge, settings, [&](std::int64_t found) { progress.update(found); },
          stop);
    }();
    if (stop.stop_requested()) {
      throw Interrupted(fmt::format("interrupted; {} is as it was", quote(out)));
    }
    const std::string shortfall = fmt::format(
        "{} of the {} openings tried are level; raise --tolerance or --opening-plies for more",
        book.openings.size(), book.tried);
    if (book.openings.empty()) {
      throw InputError(shortfall);
    }
    if (std::ssize(book.openings) < settings.openings) {
      warn(context, shortfall);
    }
    file.write(book_text(*loaded.rules, book.openings,
                         fmt::format("{}: within {} of level for {}, seed {}", loaded.spec,
                                     settings.tolerance, judge.spec, settings.seed)));
    if (context.json) {
      print_json(context.out, {{"game", loaded.spec},
                               {"openings", book.openings.size()},
                               {"tried", book.tried},
                               {"seed", settings.seed},
                               {"agent", judge.spec},
                               {"out", out}});
    } else {
      context.out << fmt::format("Wrote {} to {}, out of {} tried with seed {}, as judged by {}\n",
                                 count_of(std::ssize(book.openings), "level opening"), quote(out),
                                 book.tried, settings.seed, played_as(context.registry, judge));
    }
  }
};

}  // namespace

Command book_command() {
  return make_command<Book>("book", "Make a book of balanced openings",
                            "book othello --out level.txt --openings 50 --agent alphabeta:depth=4");
}

}  // namespace ludolab::cli
