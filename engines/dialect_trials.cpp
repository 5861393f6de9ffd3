#include "ludolab/engines/dialect_trials.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <vector>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"

namespace ludolab::engines {
namespace {

/// An engine may load its evaluation only when it first searches.
constexpr Seconds kMarginOfFirstTrial{10};
/// A score within about 30 centipawns of level.
constexpr double kDrawnScore = 0.045;

/// Plays random moves that capture nothing, give no check, repeat nothing, and leave the first
/// mover nothing to capture.
Line quiet_line(const AnyGame& game, const AnyState& start, int plies) {
  Line line(game, start);
  Random random(0);
  std::unordered_set<std::uint64_t> seen = {game.repetition_key(start)};
  std::vector<AnyMove> captures(game.max_moves());
  const auto is_quiet = [&](AnyMove move) {
    const AnyState next = after(game, line.state(), move);
    return game.reversible_plies(next) > 0 && game.to_move(next) != kNobody &&
           !game.in_check(next) &&
           (game.to_move(next) != game.to_move(start) ||
            game.captures(next, captures.data()) == captures.data()) &&
           seen.insert(game.repetition_key(next)).second;
  };
  while (std::ssize(line.moves()) < plies) {
    std::vector<AnyMove> moves = line.legal_moves();
    random.shuffle(moves);
    const auto quiet = std::find_if(moves.begin(), moves.end(), is_quiet);
    if (quiet != moves.end()) {
      line.play(*quiet);
    } else if (line.moves().empty()) {
      break;
    } else {
      line.undo(1);
    }
  }
  return line;
}

bool is_level(const Trial& trial) {
  return trial.score && std::abs(*trial.score - 0.5) < kDrawnScore;
}

/// Some engines count only the moves that they are sent, so the plies are given in both ways.
bool sees_a_draw_after(EngineAgent& agent, int plies) {
  const AnyGame& game = *agent.engine().game.rules;
  const DrawRules& draws = agent.engine().game.conventions.draws;
  const Line played = quiet_line(game, game.parse_position(draws.lost_position), plies);
  const auto counted = [&](int count) {
    return line_at(game, draws.with_quiet_plies(game.position_text(played.state()), count));
  };
  const Limits limits = quick_limits(agent.capabilities());
  const bool scores_material = !is_level(run_trial(agent, counted(0), limits));
  return std::ranges::any_of(std::array{counted(plies), played}, [&](const Line& line) {
    const Trial trial = run_trial(agent, line, limits);
    return trial.fault == kDrawClaimReason || (scores_material && is_level(trial));
  });
}

}  // namespace

Trial find_coordinates(EngineAgent& agent) {
  const GameBinding& game = agent.engine().game;
  const auto try_in = [&](const Coordinates& coordinates) {
    agent.capabilities().dialect.coordinates = coordinates;
    return run_trial(agent, Line(*game.rules), quick_limits(agent.capabilities()),
                     std::max(kMarginOfFirstTrial, agent.engine().timeout.value_or(Seconds(0))));
  };
  Trial first = try_in({});
  if (first.fault != kIllegalMoveReason) {
    return first;
  }
  Trial second = try_in(game.conventions.dialects.coordinates);
  if (second.fault == kIllegalMoveReason) {
    throw InputError(fmt::format("the engine does not play {} in any known notation: {}",
                                 game.conventions.title, first.details));
  }
  return second;
}

void find_position_form(EngineAgent& agent) {
  const GameBinding& game = agent.engine().game;
  const Dialects& dialects = game.conventions.dialects;
  Capabilities& capabilities = agent.capabilities();
  std::vector<PositionForm> forms = {nullptr};
  forms.insert(forms.end(), dialects.position_forms.begin(), dialects.position_forms.end());
  std::ranges::stable_partition(
      forms, [&](PositionForm form) { return form == capabilities.usual_position_form; });
  const auto is_read = [&](PositionForm form) {
    capabilities.dialect.position_form = form;
    return std::ranges::all_of(dialects.trial_positions, [&](std::string_view position) {
      return run_trial(agent, line_at(*game.rules, position), quick_limits(capabilities)).passed();
    });
  };
  capabilities.takes_positions =
      capabilities.takes_positions && std::ranges::any_of(forms, is_read);
}

void find_quiet_ply_limit(EngineAgent& agent) {
  const DrawRules& draws = agent.engine().game.conventions.draws;
  int missing = 0;
  for (const int limit : draws.shorter_limits) {
    // Engines differ by a ply in where they draw.
    if (!agent.capabilities().takes_positions || !sees_a_draw_after(agent, limit + 2)) {
      break;
    }
    missing = draws.quiet_plies - limit;
  }
  agent.capabilities().dialect.missing_quiet_plies = missing;
}

}  // namespace ludolab::engines
