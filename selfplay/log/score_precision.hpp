#pragma once

#include <cmath>

namespace ludolab {

/// The log stores scores and losses in millionths.
inline constexpr double kLoggedScoreScale = 1e6;

inline double rounded_as_logged(double score) {
  return std::round(score * kLoggedScoreScale) / kLoggedScoreScale;
}

}  // namespace ludolab
