#include "ludolab/lab/mechanisms/inventor.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "ludolab/core/games/composed/composed.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/lab/mechanisms/fragments.hpp"
#include "ludolab/lab/mechanisms/race_composer.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/random.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

constexpr int kTrialGames = 40;

std::string name_for(const Mechanisms& combination) {
  constexpr std::size_t kMaxLength = 40;
  const std::string name = join(combination, "_");
  return name.size() <= kMaxLength ? name
                                   : fmt::format("{:.35}-{:04x}", name, hash_text(name) >> 48);
}

/// The bare rules of a sketch, whose board is small. A LoadedGame would take far longer to make.
using Trial = composed::Composed<64>;

std::optional<composed::Rules> try_to_read(const std::string& text) {
  try {
    return std::get<composed::Rules>(read_rule_file(text, {}));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Trial trial_of(composed::Rules rules) {
  return Trial(std::make_shared<const composed::CompiledRules>(
      std::make_shared<const composed::Rules>(std::move(rules))));
}

/// What can be compared of a random game under different rules.
struct Course {
  std::uint64_t choices = 0;  ///< a hash of each turn's seat and number of moves
  std::uint8_t winners = 0;

  friend bool operator==(const Course&, const Course&) = default;
};

Course random_course(const Trial& game, int seed) {
  Random random(seed);
  Course course;
  std::vector<Trial::Move> moves(game.max_moves());
  Trial::State state = game.start();
  for (Seat seat = game.to_move(state); seat != kNobody; seat = game.to_move(state)) {
    const auto count = game.moves(state, moves.data()) - moves.data();
    course.choices = combine(combine(course.choices, seat), count);
    game.play(state, moves[random.below(count)]);
  }
  course.winners = game.outcome(state).winners;
  return course;
}

template <class Test>
bool in_some_trial(const Test& test) {
  for (int seed = 0; seed < kTrialGames; ++seed) {
    if (test(seed)) {
      return true;
    }
  }
  return false;
}

/// As in mutation testing: a mechanism matters if some random game goes differently without it.
bool comes_into_play(const Sketch& sketch, const Trial& game, const std::string& mechanism) {
  const std::string text = sketch.text(mechanism);
  // A board has no lines to leave out, and some games are no games without theirs.
  const auto rules = text == sketch.text() ? std::nullopt : try_to_read(text);
  if (!rules) {
    return true;
  }
  const Trial mutant = trial_of(*rules);
  return in_some_trial(
      [&](int seed) { return random_course(game, seed) != random_course(mutant, seed); });
}

bool is_sound(const Sketch& sketch, const Mechanisms& combination) {
  const std::optional<composed::Rules> rules = try_to_read(sketch.text());
  if (!rules || !has_all(mechanisms_of(*rules), combination)) {
    return false;
  }
  const Trial game = trial_of(*rules);
  return game.to_move(game.start()) != kNobody &&
         in_some_trial([&](int seed) { return random_course(game, seed).winners != 0; }) &&
         std::ranges::all_of(combination, [&](const std::string& mechanism) {
           return comes_into_play(sketch, game, mechanism);
         });
}

std::optional<Invention> invent(const Mechanisms& combination) {
  const std::string name = name_for(combination);
  const auto summary = [&](std::string_view sort) {
    return fmt::format("a {} with {}", sort, list_of(combination)).substr(0, 200);
  };
  if (const std::optional<race::Rules> rules = compose_race(combination)) {
    return Invention{combination, name, race::rule_file_text({name, summary("race"), *rules})};
  }
  const std::optional<Sketch> sketch = sketch_game(combination, name, summary("game"));
  if (sketch && is_sound(*sketch, combination)) {
    return Invention{combination, name, sketch->text()};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Invention> unused_combinations(std::span<const Mechanisms> games,
                                           const Mechanisms& wanted) {
  std::vector<Invention> found;
  const auto consider = [&](const Mechanisms& combination) {
    const auto has_it = [&](const Mechanisms& game) { return has_all(game, combination); };
    if (combination.size() > 1 && std::ranges::none_of(games, has_it)) {
      if (std::optional<Invention> invention = invent(combination)) {
        found.push_back(*std::move(invention));
      }
    }
  };
  consider(wanted);
  if (!found.empty()) {
    return found;
  }
  const Mechanisms names = names_of(all_mechanisms());
  for (auto first = names.begin(); first != names.end(); ++first) {
    if (wanted.empty()) {
      std::for_each(first + 1, names.end(), [&](const std::string& second) {
        consider({*first, second});
      });
    } else if (std::ranges::count(wanted, *first) == 0) {
      Mechanisms more = wanted;
      more.push_back(*first);
      consider(more);
    }
  }
  return found;
}

}  // namespace ludolab::lab
