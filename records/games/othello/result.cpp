#include "ludolab/records/games/othello/result.hpp"

#include "ludolab/core/line.hpp"
#include "ludolab/records/games/othello/discs.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/tags.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::othello {
namespace {

double komi_of(const GameRecord& game) {
  return parse_real(records::tag_value(game.tags, "Komi")).value_or(0);
}

double final_lead_with_komi(const GameRecord& game) {
  return DiscCount(game.final_position).final_lead() - komi_of(game);
}

/// Reads `47-17`, `W+12` or `-12.00:r`.
std::optional<double> recorded_lead(const GameRecord& game) {
  const std::string text = lowercase(records::tag_value(game.tags, records::kRecordedResultTag));
  if (const auto score = records::parse_final_score(text)) {
    return score->first - score->second;
  }
  if (text.starts_with("b+") || text.starts_with("w+")) {
    const std::optional<double> margin = parse_real(text.substr(2));
    return margin && text.front() == 'w' ? -*margin : margin;
  }
  return parse_real(text.substr(0, text.find(':')));
}

}  // namespace

std::optional<double> final_lead_of_black(const records::Entry& entry) {
  const GameRecord& game = entry.record;
  const bool is_over = line_at(*entry.game.rules, game.final_position).to_move() == kNobody;
  for (const auto lead :
       {recorded_lead(game), is_over ? std::optional(final_lead_with_komi(game)) : std::nullopt}) {
    if (lead && records::winners_by(*lead) == game.winners) {
      return lead;
    }
  }
  return std::nullopt;
}

std::optional<std::uint8_t> winners_with_komi(const GameRecord& game,
                                              std::optional<std::uint8_t> stated) {
  if (komi_of(game) == 0) {
    return std::nullopt;
  }
  const double lead = final_lead_with_komi(game);
  return stated == records::winners_by(lead + 2 * komi_of(game)) ? stated
                                                                 : records::winners_by(lead);
}

}  // namespace ludolab::othello
