#include "ludolab/workflows/fit/calibrate.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/eval/fit/scored_positions.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/fit/fit_options.hpp"
#include "ludolab/workflows/fit/run_selection.hpp"

namespace ludolab {

CalibrateResult calibrate_weights(const CalibrateConfig& config, const Runtime& runtime) {
  constexpr std::int64_t kFewestCalibrationGames = 10;
  const LoadedGame game = runtime.registry.load_game(config.game);
  const WeightsFile out(game, config.out, {config.log});
  const FitOptions options{config.init};
  Weights weights = options.initial_weights(game, out);
  if (const auto held = out.read(); held && !held->plays_as(weights)) {
    throw InputError(
        fmt::format("--out {} has other weights than --init; to calibrate those, name them in both",
                    quote(out.path())));
  }

  LogReader log(config.log);
  std::vector<LoggedRun> runs = runs_to_fit(runtime.registry, log, game, config.run);
  std::erase_if(runs, [&](const LoggedRun& run) {
    return !std::ranges::all_of(run.players, [&](const PlayerRecord& player) {
      return player.weights_bytes &&
             out.as_stored(game.model_format().parse(*player.weights_bytes, player.name))
                 .plays_as(weights);
    });
  });
  ScoredPositions positions(*game.rules, *game.features);
  for (const LoggedRun& run : runs) {
    const std::vector<Calibration> calibrations = run.calibrations();
    log.for_each_game(run, [&](const GameRecord& record) {
      if (runtime.stop.stop_requested()) {
        throw Interrupted("interrupted; no weights were written");
      }
      positions.add(record, calibrations);
    });
  }
  if (positions.games() < kFewestCalibrationGames) {
    throw InputError(fmt::format(
        "calibration needs at least {} games of self-play with the weights of --init, {}, "
        "and {} has {}",
        kFewestCalibrationGames, quote(options.init_name(game, out)),
        config.run ? fmt::format("run {}", *config.run) : "log " + log.name(), positions.games()));
  }

  const double before = positions.error_with(weights.calibration);
  weights.calibration = positions.fit();
  out.write(weights);
  return {game.spec,         ids_of(runs), runs_text(runs, log),
          positions.games(), before,       positions.error_with(weights.calibration)};
}

}  // namespace ludolab
