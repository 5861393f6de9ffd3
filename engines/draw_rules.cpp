#include "ludolab/engines/draw_rules.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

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

bool may_be_held_drawn(const GameBinding& binding, const AnyState& start,
                       std::span<const AnyMove> moves) {
  const AnyGame& game = *binding.rules;
  const DrawRules& draws = binding.conventions.draws;
  if (draws.with_quiet_plies == nullptr) {
    return false;
  }
  AnyState state = start;
  std::unordered_set<std::uint64_t> seen;
  const auto visit = [&] {
    return !seen.insert(game.repetition_key(state)).second ||
           game.reversible_plies(state) >= kLongQuietSequence;
  };
  bool earlier = false;
  bool now = visit();
  for (const AnyMove move : moves) {
    game.play(state, move);
    earlier = std::exchange(now, visit());
  }
  return earlier || now ||
         (draws.has_insufficient_material != nullptr &&
          draws.has_insufficient_material(game.position_text(state)));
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
