#include "ludolab/engines/games/othello/nboard_game.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/core.h>

#include "ludolab/core/transcript.hpp"
#include "ludolab/records/game_tree.hpp"
#include "ludolab/records/games/othello/ggf.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

/// Reads "[[[DAYS.]HOURS:]MINUTES:]SECONDS".
Seconds parse_time(std::string_view text) {
  constexpr double kHoursInADay = 24;
  std::vector<std::string_view> parts = split(text.substr(0, text.find(',')), ':');
  double sum = 0;
  if (const auto days = split(parts.front(), '.'); parts.size() == 3 && days.size() == 2) {
    sum = kHoursInADay * parse_real(days.front()).value_or(0);
    parts.front() = days.back();
  }
  sum += parse_real(parts.front()).value_or(0);
  for (const std::string_view part : std::span(parts).subspan(1)) {
    sum = 60 * sum + parse_real(part).value_or(0);
  }
  return Seconds(sum);
}

/// A clock has only whole seconds, since a dot would mark days.
Seconds rounded_up(Seconds time) { return std::chrono::ceil<std::chrono::seconds>(time); }

std::string clock_text(const TimeControl& control) {
  const auto time_text = [](Seconds time) {
    const auto seconds = std::llround(rounded_up(time).count());
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  };
  return fmt::format("{}/{}", time_text(control.time), time_text(control.increment));
}

/// Reads "START[/INCREMENT[/EXTENSION]]".
std::optional<Clock> parse_clock(std::string_view text) {
  const auto parts = split(text, '/');
  const TimeControl control{0, parse_time(parts[0]), parse_time(parts.size() > 1 ? parts[1] : "")};
  return control.time + control.increment > Seconds(0) ? std::optional(Clock(control))
                                                       : std::nullopt;
}

}  // namespace

void NboardGame::play(std::string_view move, Seconds unless_stated) {
  const auto parts = split(move, '/');
  const Seat first = line.to_move();
  const std::size_t plies = line.moves().size();
  play_written_move(line, trim(parts.front()));
  // A pass that was left out has been played first.
  const Seat mover = line.moves().size() == plies + 1 ? first : 1 - first;
  if (clocks[mover]) {
    clocks[mover]->end_move(parts.size() > 2 ? parse_time(parts[2]) : unless_stated);
  }
}

NboardGame NboardGame::parse(const AnyGame& game, std::string_view ggf) {
  NboardGame parsed{Line(game)};
  // A line of a GGS archive has a count before its game.
  const std::size_t open = ggf.find('(');
  std::istringstream bytes{std::string(open < ggf.find('[') ? ggf.substr(open + 1) : ggf)};
  TextStream text(bytes, kUtf8);
  const auto read_property = [&](const records::TreeProperty& property) {
    const auto& [key, value, line_number] = property;
    if (key == "bo") {
      parsed.line = Line(game, game.parse_position(othello::ggf_position(value)));
    } else if (key == "b" || key == "w") {
      parsed.play(value);
    } else if (key == "ti") {
      parsed.clocks.fill(parse_clock(value));
    } else if (key == "tb" || key == "tw") {
      parsed.clocks[key == "tb" ? 0 : 1] = parse_clock(value);
    }
  };
  if (records::parse_game_tree(text, read_property).unclosed_value) {
    const std::size_t last_close = ggf.rfind(']');
    throw InputError(fmt::format(
        "{} has no closing bracket",
        quote(last_close == std::string_view::npos ? ggf : ggf.substr(last_close + 1))));
  }
  return parsed;
}

std::string nboard_game_text(const AnyGame& game, const AnyState& start,
                             std::span<const AnyMove> moves, std::span<const Clock> clocks) {
  std::string properties = "PB[black]PW[white]RE[?]";
  std::vector<std::string> notes;
  if (!clocks.empty()) {
    const std::string black = clock_text(clocks[0].control());
    const std::string white = clock_text(clocks[1].control());
    properties +=
        black == white ? fmt::format("TI[{}]", black) : fmt::format("TB[{}]TW[{}]", black, white);
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
      // A pass is a move, so the seats alternate.
      const Clock& clock = clocks[(game.to_move(start) + ply) % 2];
      const std::size_t own_moves = (moves.size() + 1 - ply % 2) / 2;
      const Seconds lost = rounded_up(clock.control().time) - std::max(clock.left(), Seconds(0));
      const Seconds each = lost / own_moves + rounded_up(clock.control().increment);
      notes.push_back(fmt::format("//{:.4f}", std::max(each.count(), 0.0)));
    }
  }
  return othello::ggf_text(game, start, moves, properties, notes);
}

}  // namespace ludolab::engines
