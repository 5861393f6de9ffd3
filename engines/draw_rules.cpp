#include "ludolab/engines/draw_rules.hpp"

#include <algorithm>
#include <unordered_map>

namespace ludolab::engines {
namespace {

Excerpt last_plies(const AnyGame& game, const AnyState& start, std::span<const AnyMove> moves,
                   std::size_t plies) {
  Excerpt excerpt{start, moves.size() - std::min(plies, moves.size())};
  for (const AnyMove move : moves.first(excerpt.skipped_plies)) {
    game.play(excerpt.start, move);
  }
  return excerpt;
}

Line line_of(const Excerpt& excerpt, const Line& whole) {
  Line line(whole.game(), excerpt.start);
  for (const AnyMove move : std::span(whole.moves()).subspan(excerpt.skipped_plies)) {
    line.play(move);
  }
  return line;
}

}  // namespace

Excerpt excerpt_with_quiet_plies(const GameBinding& binding, const AnyState& start,
                                 std::span<const AnyMove> moves, int quiet_plies) {
  const AnyGame& game = *binding.rules;
  Excerpt excerpt = last_plies(game, start, moves, quiet_plies);
  const auto kept = static_cast<int>(moves.size() - excerpt.skipped_plies);
  excerpt.start = game.parse_position(binding.conventions.draws.with_quiet_plies(
      game.position_text(excerpt.start), quiet_plies - kept));
  return excerpt;
}

bool lacks_material(const GameBinding& binding, const AnyState& state) {
  const auto is_insufficient = binding.conventions.draws.has_insufficient_material;
  return is_insufficient != nullptr && is_insufficient(binding.rules->position_text(state));
}

bool may_be_held_drawn(const GameBinding& binding, const AnyState& start,
                       std::span<const AnyMove> moves) {
  const AnyGame& game = *binding.rules;
  const DrawRules& draws = binding.conventions.draws;
  if (draws.with_quiet_plies == nullptr) {
    return false;
  }
  const int limit = draws.shorter_limits.empty() ? draws.quiet_plies : draws.shorter_limits.back();
  const Seat opponent = 1 - game.to_move(last_plies(game, start, moves, 0).start);
  AnyState state = start;
  std::unordered_map<std::uint64_t, std::size_t> first_seen;
  for (std::size_t ply = 0;; game.play(state, moves[ply++])) {
    const std::size_t first = first_seen.emplace(game.repetition_key(state), ply).first->second;
    if (ply + 1 >= moves.size() &&
        (game.reversible_plies(state) >= limit ||
         (first < ply &&
          !game.judge_cycle(state, moves.subspan(first, ply - first)).won_by(opponent)))) {
      return true;
    }
    if (ply == moves.size()) {
      return lacks_material(binding, state);
    }
  }
}

Line without_endings_by_history(const GameBinding& binding, const Line& line) {
  const AnyGame& game = line.game();
  const DrawRules& draws = binding.conventions.draws;
  Line open = line;
  if (draws.with_quiet_plies != nullptr &&
      game.reversible_plies(line.state()) >= draws.quiet_plies) {
    open = line_of(
        excerpt_with_quiet_plies(binding, line.start(), line.moves(), kLongQuietSequence), line);
  }
  std::size_t plies = game.reversible_plies(open.state());
  for (; open.to_move() != game.to_move(open.state()); --plies) {
    open = line_of(last_plies(game, open.start(), open.moves(), plies), open);
  }
  return open;
}

}  // namespace ludolab::engines
