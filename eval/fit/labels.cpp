#include "ludolab/eval/fit/labels.hpp"

#include <algorithm>

namespace ludolab {
namespace {

SeatValues blend(SeatValues first, const SeatValues& second, double share_of_second) {
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    first[seat] += share_of_second * (second[seat] - first[seat]);
  }
  return first;
}

}  // namespace

void undo_calibration(GameRecord& record, std::span<const AnyState> states,
                      const AnyFeatures& features, std::span<const Calibration> by_player) {
  for (std::size_t index = 0; index < record.plies.size(); ++index) {
    if (PlyRecord& ply = record.plies[index]; ply.score && ply.mover >= 0) {
      ply.score = by_player[record.slot.players[ply.mover]].undo(
          *ply.score, {features.progress(states[index]), ply.depth, record.seats()});
    }
  }
}

SeatValues Labeller::from_lead(double lead) const {
  const double share = logistic(settings_.margins ? lead : lead * 1e9);
  return {share, 1 - share};
}

SeatValues Labeller::evaluation(const AnyState& state) {
  SeatValues results{};
  for (Seat seat = 0; seat < game_.seats(); ++seat) {
    results[seat] = seat == 1 && game_.seats() == 2
                        ? 1 - results[0]
                        : expected_result(game_, evaluator_, state, seat);
  }
  return results;
}

std::optional<SeatValues> Labeller::score_of(const PlyRecord& ply, const AnyState& next) {
  // A proven result says nothing of its margin.
  const bool grades = settings_.margins && oracle_.final_lead;
  if (settings_.scores == 0 || !ply.score || ply.mover < 0 ||
      (grades && (ply.score == 0.0 || ply.score == 1.0))) {
    return std::nullopt;
  }
  constexpr double kLeastShare = 1e-9;
  const double score = std::clamp(*ply.score, 0.0, 1.0);
  SeatValues results = game_.seats() == 2 ? SeatValues{} : evaluation(next);
  double rest = 0;
  for (Seat seat = 0; seat < game_.seats(); ++seat) {
    results[seat] = seat == ply.mover ? 0 : std::max(results[seat], kLeastShare);
    rest += results[seat];
  }
  results = blend({}, results, (1 - score) / rest);
  results[ply.mover] = score;
  return results;
}

SeatValues Labeller::td_lambda_target(const PlyRecord& ply, const AnyState& next,
                                      const SeatValues* ending,
                                      const std::optional<SeatValues>& later) {
  const auto score = score_of(ply, next);
  if (ending != nullptr || (later && (ply.mover == kChance || (settings_.scores == 1 && !score)))) {
    return ending != nullptr ? *ending : *later;
  }
  SeatValues one_step = score && settings_.scores == 1 ? *score : evaluation(next);
  one_step = blend(one_step, score.value_or(one_step), settings_.scores);
  return blend(one_step, later.value_or(one_step), *settings_.lambda);
}

std::vector<std::optional<SeatValues>> Labeller::targets(const GameRecord& record,
                                                         const Replay& replay, bool explores) {
  const AnyState& last = replay.states.back();
  SeatValues result = oracle_.final_lead && settings_.margins && game_.to_move(last) == kNobody
                          ? from_lead(oracle_.final_lead(last))
                          : record.outcome().shares(game_.seats());
  std::vector<std::optional<SeatValues>> targets(record.plies.size() + 1);
  for (auto index = std::ssize(record.plies) - 1; index >= record.opening_plies; --index) {
    const PlyRecord& ply = record.plies[index];
    const AnyState& next = replay.states[index + 1];
    if (const auto lead = settings_.exact && oracle_.solved_lead
                              ? oracle_.solved_lead(replay.states[index], evaluator_)
                              : std::nullopt) {
      targets[index] = result = from_lead(*lead);
    } else if (!settings_.lambda) {
      targets[index] = blend(result, score_of(ply, next).value_or(result), settings_.scores);
    } else if (!explores || ply.score || ply.mover == kChance) {
      targets[index] =
          td_lambda_target(ply, next, &next == &last ? &result : nullptr, targets[index + 1]);
    }
  }
  targets.pop_back();
  return targets;
}

}  // namespace ludolab
