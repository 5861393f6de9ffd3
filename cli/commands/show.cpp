#include <fmt/format.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/core/text.hpp"

namespace ludolab::cli {
namespace {

std::string wrapped(const std::vector<std::string>& words) {
  constexpr std::size_t kWidth = 78;
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& word : words) {
    if (text.size() - line_start + word.size() > kWidth) {
      text += '\n';
      line_start = text.size();
    }
    text += (text.size() == line_start ? "  " : " ") + word;
  }
  return text;
}

std::string result_text(const Outcome& outcome) {
  const std::vector<Seat> winners = outcome.winning_seats();
  return fmt::format(
      "Game over: {} ({})",
      winners.empty() ? "a draw" : fmt::format("seat {} wins", fmt::join(winners, ", ")),
      outcome.reason);
}

struct Show : PositionArgs {
  Flags flags() { return position_flags({}); }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const AnyGame& rules = *loaded.rules;
    const Line line = line_in(loaded);
    const AnyState& state = line.state();
    const Seat mover = line.to_move();
    const bool over = mover == kNobody;
    const Outcome outcome = over ? line.outcome() : Outcome();
    const std::vector<std::string> legal = move_texts(rules, line.legal_moves());
    if (context.json) {
      const Json to_move = mover == kChance ? Json("chance") : Json(mover);
      print_json(context.out, {{"game", loaded.spec},
                               {"position", rules.position_text(state)},
                               {"to_move", over ? Json() : to_move},
                               {"legal", legal},
                               {"over", over},
                               {"winners", outcome.winning_seats()},
                               {"reason", over ? Json(outcome.reason) : Json()}});
      return;
    }
    const std::string choices = fmt::format(
        "{} to move, with {}:\n{}", mover == kChance ? "Chance" : fmt::format("Seat {}", mover),
        count_of(std::ssize(legal), mover == kChance ? "outcome" : "legal move"), wrapped(legal));
    context.out << fmt::format("{}\nPosition: {}\n{}\n", rules.diagram(state),
                               rules.position_text(state), over ? result_text(outcome) : choices);
  }
};

}  // namespace

Command show_command() {
  return make_command<Show>("show", "Draw a position, and list its legal moves",
                            "show othello --moves \"f5 d6 c3\"");
}

}  // namespace ludolab::cli
