#include "ludolab/engines/dialect_trials.hpp"

#include <algorithm>
#include <functional>
#include <unordered_set>
#include <vector>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"

namespace ludolab::engines {
namespace {

/// An engine may load its evaluation only when it first searches.
constexpr Seconds kMarginOfFirstTrial{10};

/// An engine may crash by chance, which shows nothing about its notation.
Trial repeat_until_clear(const std::function<Trial()>& run) {
  constexpr int kAttempts = 3;
  Trial trial = run();
  for (int attempt = 1; attempt < kAttempts && trial.fault == kCrashReason; ++attempt) {
    trial = run();
  }
  return trial;
}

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

bool scores_a_draw(const Trial& trial) { return trial.score && is_level(*trial.score); }

/// Some engines count only the moves that they are sent, so the plies are given in both ways.
bool sees_a_draw_after(Session& session, int plies) {
  const AnyGame& game = session.game();
  const DrawRules& draws = session.engine().game.conventions.draws;
  const Line played = quiet_line(game, game.parse_position(draws.lost_position), plies);
  const auto counted = [&](int count) {
    return line_at(game, draws.with_quiet_plies(game.position_text(played.state()), count));
  };
  const Limits limits = quick_limits(session.capabilities());
  const Trial baseline = run_trial(session, counted(0), limits);
  return std::ranges::any_of(std::array{counted(plies), played}, [&](const Line& line) {
    const Trial trial = run_trial(session, line, limits);
    return (!trial.passed() && trial.fault != baseline.fault) ||
           (scores_a_draw(trial) && !scores_a_draw(baseline));
  });
}

}  // namespace

Trial find_coordinates(Session& session) {
  const GameBinding& game = session.engine().game;
  const auto try_in = [&](const Coordinates& coordinates) {
    session.capabilities().dialect.coordinates = coordinates;
    const Seconds margin =
        std::max(kMarginOfFirstTrial, session.engine().timeout.value_or(Seconds(0)));
    return repeat_until_clear([&] {
      return run_trial(session, Line(*game.rules), quick_limits(session.capabilities()), margin);
    });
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

void find_position_form(Session& session) {
  const GameBinding& game = session.engine().game;
  const Dialects& dialects = game.conventions.dialects;
  Capabilities& capabilities = session.capabilities();
  std::vector<PositionForm> forms = {nullptr};
  forms.insert(forms.end(), dialects.position_forms.begin(), dialects.position_forms.end());
  std::ranges::stable_partition(
      forms, [&](PositionForm form) { return form == capabilities.usual_position_form; });
  const auto is_read = [&](PositionForm form) {
    capabilities.dialect.position_form = form;
    return std::ranges::all_of(dialects.trial_positions, [&](std::string_view position) {
      return repeat_until_clear([&] {
               return run_trial(session, line_at(*game.rules, position),
                                quick_limits(capabilities));
             })
          .passed();
    });
  };
  capabilities.takes_positions =
      capabilities.takes_positions && std::ranges::any_of(forms, is_read);
}

void find_quiet_ply_limit(Session& session) {
  const DrawRules& draws = session.engine().game.conventions.draws;
  int missing = 0;
  for (const int limit : draws.shorter_limits) {
    // Engines differ by a ply in where they draw.
    if (!session.capabilities().takes_positions || !sees_a_draw_after(session, limit + 2)) {
      break;
    }
    missing = draws.quiet_plies - limit;
  }
  session.capabilities().dialect.missing_quiet_plies = missing;
}

}  // namespace ludolab::engines
