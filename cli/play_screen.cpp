#include "ludolab/cli/play_screen.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/cli/line_reader.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/core/transcript.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {

// The rule language has no chance but throws.
PlayScreen::PlayScreen(const LoadedGame& game, std::vector<std::string> names, std::ostream& out)
    : rules_(*game.rules),
      has_throws_(game.composed_rules || std::ranges::count(game.mechanisms, "extra-throws") > 0),
      names_(std::move(names)),
      out_(out) {}

std::string PlayScreen::who(Seat seat) const {
  return names_[seat].empty() ? fmt::format("Seat {}", seat)
                              : fmt::format("Seat {} ({})", seat, names_[seat]);
}

// A throw belongs to the seat that can move after it. Some of its outcomes may end the game, or
// lead to another throw.
Seat PlayScreen::thrower(const AnyState& state) const {
  if (has_throws_) {
    for (const AnyMove outcome : rules_.legal_moves(state)) {
      if (const Seat mover = rules_.to_move(after(rules_, state, outcome)); mover >= 0) {
        return mover;
      }
    }
  }
  return kChance;
}

std::string PlayScreen::take_throws() {
  const std::vector<std::string> throws = std::exchange(throws_, {});
  return fmt::format("{} throws {}", who(thrower_), list_of(throws));
}

void PlayScreen::announce(const Line& line, AnyMove move, Seat viewer) {
  const Seat mover = line.to_move();
  const Seat seat = mover == kChance ? thrower(line.state()) : mover;
  const std::string text = rules_.move_text(rules_.view_move(line.state(), move, viewer));
  if (!throws_.empty() && (seat != thrower_ || (mover != kChance && throws_.size() > 1))) {
    out_ << take_throws() << '\n';
  }
  if (seat == kChance) {
    out_ << fmt::format("Chance gives {}\n", text);
  } else if (mover == kChance) {
    thrower_ = seat;
    throws_.push_back(text);
  } else {
    out_ << fmt::format("{} {}\n", throws_.empty() ? who(seat) : take_throws() + " and",
                        must_pass(line) ? "must pass" : "plays " + text);
  }
  out_.flush();
}

void PlayScreen::show_board(const Line& line, std::span<const Seat> movers, Seat viewer) {
  if (!throws_.empty()) {
    out_ << take_throws() << '\n';
  }
  Line seen = line.view(viewer);
  out_ << '\n' << rules_.diagram(seen.state());
  const auto last =
      std::find_if(movers.rbegin(), movers.rend(), [](Seat mover) { return mover != kChance; });
  const std::vector<std::string> outcomes =
      move_texts(rules_, std::span(seen.moves()).last(last - movers.rbegin()));
  if (last != movers.rend()) {
    out_ << fmt::format("Last move: {}, by seat {}\n",
                        rules_.move_text(seen.moves().rbegin()[std::ssize(outcomes)]), *last);
  }
  if (!outcomes.empty()) {
    seen.undo(1);
    // The diagram already has a throw that is still to be used.
    if (thrower(seen.state()) == kChance) {
      out_ << fmt::format("Chance gave: {}\n", join(outcomes, ", "));
    }
  }
}

void PlayScreen::list_moves(const Line& line, std::string_view prefix) {
  std::vector<std::string> legal = starting_with(move_texts(rules_, line.legal_moves()), prefix);
  std::ranges::sort(legal);
  out_ << wrap(fmt::format("{}: {}", count_of(std::ssize(legal), "legal move"), join(legal, " ")),
               kTextWidth, "  ")
       << '\n';
}

}  // namespace ludolab::cli
