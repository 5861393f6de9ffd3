#include "ludolab/engines/driver.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "ludolab/core/written_line.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {

std::vector<Spec::Setting> Driver::checked_options(std::span<const Option> offered) const {
  capabilities.options.assign(offered.begin(), offered.end());
  std::vector<Spec::Setting> checked;
  for (const auto& [name, value] : options) {
    const Option& option = find_option(offered, name, "the engine");
    // An empty value presses a button, or clears a text.
    checked.push_back({option.name(), value.empty() ? value : option.canonical(value)});
  }
  return checked;
}

AnyMove Driver::legal_move(const Turn<AnyGame>& turn, std::string_view text,
                           std::string_view as_received) const {
  if (const auto move = game.parse_move(turn.state, text)) {
    return *move;
  }
  throw Forfeit(kIllegalMoveReason, fmt::format("it played {} in {}", quote(as_received),
                                                game.position_text(turn.state)));
}

std::vector<AnyMove> Driver::legal_prefix_of(std::string_view variation, AnyState state) const {
  std::vector<AnyMove> moves;
  for (const std::string_view word : split_words(variation)) {
    if (word.ends_with('.')) {
      continue;
    }
    const std::string text =
        capabilities.dialect.coordinates.read(without_piece_letter(game, move_in_word(game, word)));
    const auto move = game.parse_move(state, text);
    if (!move) {
      break;
    }
    moves.push_back(*move);
    game.play(state, *move);
  }
  return moves;
}

void Driver::read_variations(std::span<const std::string> texts, const Turn<AnyGame>& turn,
                             Choice<AnyMove>& choice) const {
  for (std::size_t rank = 0; rank < choice.lines.size(); ++rank) {
    choice.lines[rank].moves = legal_prefix_of(texts[rank], turn.state);
  }
}

void Driver::report_progress(std::span<const std::string> texts, const Turn<AnyGame>& turn,
                             const Choice<AnyMove>& choice) const {
  if (!turn.progress) {
    return;
  }
  Choice<AnyMove> so_far = choice;
  read_variations(texts, turn, so_far);
  if (!so_far.lines.empty() && !so_far.lines.front().moves.empty()) {
    so_far.move = so_far.lines.front().moves.front();
    turn.progress(so_far);
  }
}

bool Driver::answers_only(std::string_view ping, std::string_view pong) {
  // Some engines answer a ping ahead of the move that they are about to send.
  constexpr Seconds kTimeAfterPong{2};
  dialogue.send(capabilities.limits.stop_command);
  dialogue.send(ping);
  return dialogue.receive() == pong && !dialogue.receive_within(kTimeAfterPong);
}

std::int64_t in_units(Seconds time, Seconds unit) {
  constexpr double kRounding = 1e-6;
  return std::max<std::int64_t>(static_cast<std::int64_t>(time / unit + kRounding), 1);
}

const Clock& clock_of(const Limits& limits, int later, int seats) {
  return limits.clocks[(later + seats) % seats % limits.clocks.size()];
}

std::optional<Seconds> time_for_one_move(const Limits& limits) {
  return limits.time ? limits.search_time() : std::nullopt;
}

bool is_level(double score) { return std::abs(score - 0.5) < 0.045; }

std::string without_piece_letter(const AnyGame& game, std::string_view move) {
  const std::size_t mark = move.find_first_of("-x");
  const bool is_long = mark != std::string_view::npos && mark > 2 && move[0] >= 'A' &&
                       move[0] <= 'Z' && names_a_cell(move.substr(1, 2));
  return is_long && !spells_moves_with(game, "-")
             ? fmt::format("{}{}", move.substr(1, mark - 1), move.substr(mark + 1))
             : std::string(move);
}

int clamp_depth(std::int64_t said) {
  return static_cast<int>(std::clamp<std::int64_t>(said, 0, INT16_MAX));
}

Option numeric_option(const std::string& name, std::string_view min, std::string_view max) {
  const auto lowest = parse_integer(min);
  const auto highest = parse_integer(max);
  return lowest && highest ? Option::integer(name, {*lowest, *highest}, {}, "")
                           : Option::text(name, {}, "");
}

void resign() { throw Forfeit(kResignationReason, "it resigned"); }

}  // namespace ludolab::engines
