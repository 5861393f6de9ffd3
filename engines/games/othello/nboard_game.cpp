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

/// Reads "[[HOURS:]MINUTES:]SECONDS".
Seconds parse_time(std::string_view text) {
  double seconds = 0;
  for (const std::string_view part : split(text.substr(0, text.find(',')), ':')) {
    seconds = 60 * seconds + parse_real(part).value_or(0);
  }
  return Seconds(seconds);
}

std::string time_text(Seconds time) {
  const auto milliseconds = std::max<std::int64_t>(std::llround(1000 * time.count()), 0);
  const std::string fraction = fmt::format(".{:03}", milliseconds % 1000);
  return fmt::format("{}:{:02}{}", milliseconds / 60'000, milliseconds / 1000 % 60,
                     fraction == ".000" ? "" : fraction);
}

/// Reads "START[/INCREMENT[/EXTENSION]]".
std::optional<Clock> parse_clock(std::string_view text) {
  const auto parts = split(text, '/');
  const TimeControl control{0, parse_time(parts[0]), parse_time(parts.size() > 1 ? parts[1] : "")};
  return control.time > Seconds(0) ? std::optional(Clock(control)) : std::nullopt;
}

}  // namespace

void NboardGame::play(std::string_view move) {
  const auto parts = split(move, '/');
  const Seat mover = must_pass(line) ? 1 - line.to_move() : line.to_move();
  play_written_move(line, trim(parts.front()));
  if (parts.size() > 2 && clocks[mover]) {
    clocks[mover]->end_move(parse_time(parts[2]));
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
                             std::span<const AnyMove> moves,
                             const std::optional<TimeControl>& clock) {
  std::string properties = "PB[black]PW[white]RE[?]";
  if (clock) {
    properties += fmt::format("TI[{}/{}]", time_text(clock->time), time_text(clock->increment));
  }
  return othello::ggf_text(game, start, moves, properties);
}

}  // namespace ludolab::engines
