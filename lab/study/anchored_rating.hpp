#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludolab/lab/study/estimate.hpp"
#include "ludolab/stats/standings.hpp"

namespace ludolab::lab {

/// `lower`, `upper`, `undetermined`, or nothing for an estimate.
std::string_view bound_name(Bound bound);

/// A rating relative to an anchor, as tables and charts show it.
struct AnchoredRating : Rating {
  Bound bound = Bound::kNone;
  bool is_anchor = false;
  bool is_signed = true;  ///< the anchor is at 0, so this is a lead

  [[nodiscard]] Estimate interval() const { return {elo, elo - error, elo + error}; }

  /// As in "+45", "1545" or "≥+763".
  [[nodiscard]] std::string elo_text() const;
  /// As in "±14". The anchor has none.
  [[nodiscard]] std::string error_text() const;
  [[nodiscard]] std::string text() const;
};

/// The rating of each row of the standings.
std::vector<AnchoredRating> anchored_ratings(const Standings& standings, const Anchor& anchor);
/// For a caller that has already fitted `standings.ratings()`.
std::vector<AnchoredRating> anchored_ratings(const Standings& standings, const Ratings& ratings,
                                             const Anchor& anchor);

}  // namespace ludolab::lab
