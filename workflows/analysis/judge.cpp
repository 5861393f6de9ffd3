#include "ludolab/workflows/analysis/judge.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/selfplay/log/score_precision.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

/// Rounds as the log does, so that a stored judgement equals a fresh one.
Judgement judgement_of(double best_score, double played_score, const std::string& best) {
  const double loss = rounded_as_logged(best_score - played_score);
  return loss < kLeastLoss ? Judgement{rounded_as_logged(best_score), 0}
                           : Judgement{rounded_as_logged(best_score), loss, best};
}

}  // namespace

Judge::Judge(const AnyGame& game, const Player& player, std::uint64_t seed, std::stop_token stop)
    : game_(game),
      player_(player),
      seed_(seed),
      stop_(std::move(stop)),
      is_zero_sum_(game.seats() == 2 && !game.has_chance() && !game.has_secrets()),
      agent_(make_ready_agent(player)) {
  if (!is_zero_sum_ && !player.ranks_moves) {
    throw InputError(
        fmt::format("with chance, secrets or more seats than two, a judge must score every move, "
                    "and {} has no multi-PV",
                    quote(player.name)));
  }
}

std::vector<Judgement> Judge::judge(const GameRecord& record, std::optional<int> player) {
  searches_.clear();
  std::vector<Judgement> judgements(record.plies.size());
  Line line = line_at(game_, record.start_position);
  for (std::size_t ply = 0; ply < record.plies.size() && !stop_.stop_requested(); ++ply) {
    const Line before = line;
    line.play_text_regardless(record.plies[ply].move);
    if (std::cmp_less(ply, record.opening_plies) || before.to_move() < 0 ||
        (player && player != record.slot.players[before.to_move()]) ||
        before.legal_moves().size() < 2) {
      continue;
    }
    const AnyMove played = line.moves().back();
    judgements[ply] =
        is_zero_sum_ ? by_later_positions(before, played) : by_multi_pv(before, played);
    failures_ += judgements[ply].loss ? 0 : 1;
  }
  return judgements;
}

Judgement Judge::by_later_positions(const Line& line, AnyMove played) {
  const Choice<AnyMove>& best = search(line, 0);
  if (!best.score) {
    return {};
  }
  const double hoped = *best.score;
  const std::optional<double> got = best.move == played ? hoped : value_after(line, played);
  if (!got) {
    return {};
  }
  // A search after a move sees a ply further. The best move gets such a search too, so that the
  // move that was played is not blamed for a threat which no move could have met.
  const double confirmed =
      hoped - *got < kLeastLoss ? hoped : value_after(line, best.move).value_or(hoped);
  return judgement_of(std::min(hoped, confirmed), *got, game_.move_text(best.move));
}

Judgement Judge::by_multi_pv(const Line& line, AnyMove played) {
  // Engines limit the option MultiPV, often to about this.
  constexpr std::size_t kMostEngineLines = 256;
  const std::size_t legal = line.legal_moves().size();
  const Choice<AnyMove>& found =
      search(line, static_cast<int>(player_.is_engine ? std::min(legal, kMostEngineLines) : legal));
  const auto own = std::ranges::find_if(found.lines, [&](const Variation<AnyMove>& variation) {
    return !variation.moves.empty() && variation.moves.front() == played;
  });
  if (own == found.lines.end() || !found.score) {
    return {};
  }
  return judgement_of(*found.score, found.move == played ? *found.score : own->score,
                      game_.move_text(found.move));
}

std::optional<double> Judge::value_after(Line line, AnyMove move) {
  constexpr int kMostForcedPlies = 100;
  const Seat mover = line.to_move();
  line.play(move);
  // Agents do not search a forced move.
  for (int ply = 0; ply < kMostForcedPlies && line.legal_moves().size() == 1; ++ply) {
    line.play(line.legal_moves().front());
  }
  if (line.to_move() == kNobody) {
    return line.outcome().share(mover, 2);
  }
  const std::optional<double> score = search(line, 0).score;
  return score && line.to_move() != mover ? 1 - *score : score;
}

const Choice<AnyMove>& Judge::search(const Line& line, int lines) {
  const auto [entry, is_new] =
      searches_.try_emplace({line.moves().size(), game_.hash(line.state())});
  if (is_new) {
    Random random(seed_);
    try {
      entry->second = consult(*agent_, {line.state(), line.start(), line.moves(), random,
                                        player_.limits, stop_, lines});
    } catch (const Forfeit& fault) {
      fault_ = fault_.empty() ? fault.what() : fault_;
    }
  }
  return entry->second;
}

}  // namespace ludolab
