#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "ludolab/core/options.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/stats/sprt.hpp"

namespace ludolab {

// The defaults and ranges of the workflows' settings. An error names a setting by its flag on the
// command line.

inline constexpr const char* kDefaultLog = "ludolab.db";
/// This agent plays the games of fitting, training and SPSA, unless the configuration names one.
inline constexpr const char* kDefaultTuningAgent = "auto:nodes=1000";
inline constexpr std::int64_t kDefaultTestGames = 600;

/// A numeric setting's name and range, which the library and the command line both check.
template <class Number>
struct Setting {
  std::string_view flag;
  Option::Range<Number> range;

  /// Throws an InputError for a value outside the range.
  void check(std::optional<Number> value) const;
};

using IntegerSetting = Setting<std::int64_t>;
using RealSetting = Setting<double>;

namespace setting {

inline constexpr std::int64_t kMostPlies = 1'000'000;

inline constexpr IntegerSetting kThreads{"--threads", {1, 1024}};
inline constexpr IntegerSetting kSeed{"--seed", {0, std::numeric_limits<std::int64_t>::max()}};
inline constexpr IntegerSetting kGames{"--games", {1, kMostGames}};
inline constexpr IntegerSetting kOpeningPlies{"--opening-plies", {0, 1000}};
inline constexpr IntegerSetting kMaxPlies{"--max-plies", {1, kMostPlies}};
inline constexpr RealSetting kExplore{"--explore", {0, 1}};
inline constexpr RealSetting kMargin{"--margin", {0, 24 * 3600}};  ///< in seconds

inline constexpr RealSetting kAdjudicateWin{"--adjudicate-win", {0.6, 1}};
inline constexpr RealSetting kAdjudicateDraw{"--adjudicate-draw", {0, 0.1}};
inline constexpr IntegerSetting kAdjudicateMoves{"--adjudicate-moves", {1, 1000}};
inline constexpr IntegerSetting kAdjudicateAfter{"--adjudicate-after", {0, kMostPlies}};
inline constexpr RealSetting kAlpha{"--alpha", {1e-9, 0.499}};
inline constexpr RealSetting kBeta{"--beta", kAlpha.range};

inline constexpr IntegerSetting kTestGames{"--test-games", {0, kMostGames}};
inline constexpr IntegerSetting kSteps{"--steps", {1, 10'000}};
inline constexpr RealSetting kRidge{"--ridge", {0.001, 1e6}};
inline constexpr IntegerSetting kUnits{"--units", {32, 1024}};
inline constexpr RealSetting kEpochs{"--epochs", {0.01, 10'000}};
inline constexpr RealSetting kLambda{"--lambda", {0, 1}};
inline constexpr RealSetting kScores{"--scores", {0, 1}};
inline constexpr RealSetting kRate{"--rate", {1e-6, 10}};

inline constexpr RealSetting kTime{"--time", {1e-6, 24 * 3600}};  ///< in seconds
inline constexpr IntegerSetting kRounds{"--rounds", {1, 100'000}};
inline constexpr IntegerSetting kWindow{"--window", {1, 100}};
inline constexpr IntegerSetting kRoundGames{"--games", {10, kMostGames}};
inline constexpr IntegerSetting kRoundTestGames{"--test-games", {2, kMostGames}};

inline constexpr IntegerSetting kStudyGames{"--games", {2, kMostGames}};
inline constexpr IntegerSetting kRivalGames{"--rival-games", {0, kMostGames}};

}  // namespace setting

/// Checks the three settings that every workflow with games has.
template <class Config>
void check_common_settings(const Config& config) {
  setting::kThreads.check(config.threads);
  setting::kSeed.check(config.seed);
  setting::kOpeningPlies.check(config.opening_plies);
}

[[noreturn]] void refuse_sprt_bounds(std::string_view text);
/// Throws an InputError for wrong bounds or error rates.
void check_sprt(const Sprt& test);

std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed);
int threads_or_all_cores(std::optional<int> threads);

}  // namespace ludolab
