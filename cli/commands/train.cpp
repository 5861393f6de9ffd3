#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/fit_flags.hpp"
#include "ludolab/cli/sprt_args.hpp"
#include "ludolab/cli/workflow_output.hpp"

namespace ludolab::cli {
namespace {

struct Train {
  TrainConfig config;
  SprtArgs sprt{.bounds = fmt::format("{},{}", config.sprt.elo0, config.sprt.elo1)};

  Flags flags() {
    const auto with_default = [](std::string_view help, const auto& value) {
      return fmt::format("{} (default: {})", help, value);
    };
    return joined(
        {{game_flag(config.game),
          required(text_flag("--out", "FILE", config.out,
                             "the best weights so far, or in .safetensors a network; existing ones "
                             "are the first incumbent")),
          number_flag(setting::kRounds, config.rounds,
                      fmt::format("total rounds (default: {}, or as many as --time allows)",
                                  TrainConfig::kDefaultRounds)),
          time_flag("--time", config.time,
                    "time for the rounds, as in 10min; a final match follows"),
          text_flag("--agent", "AGENT", config.agent,
                    with_default("the agent for all games",
                                 config.final_agent() + ", or for a network growing nodes")),
          number_flag(setting::kRoundGames, config.games,
                      with_default("games of self-play in a round",
                                   fmt::format("{}, or for a network a growing number",
                                               TrainConfig::kDefaultGames))),
          explore_flag(config.explore), opening_plies_flag(config.opening_plies),
          number_flag(
              setting::kWindow, config.window,
              with_default("the replay window: rounds that a fit learns from", config.window)),
          real_flag(setting::kLambda, config.lambda,
                    with_default("λ for the TD(λ) targets", config.lambda)),
          real_flag(setting::kScores, config.scores,
                    with_default("the share of search scores in the targets", config.scores))},
         fit_flags(config.fit),
         {text_flag(
              "--sprt", "ELO0,ELO1", sprt.bounds,
              with_default("the bounds of the SPRT whose H1 promotes a candidate", *sprt.bounds)),
          number_flag(setting::kRoundTestGames, config.test_games,
                      with_default(
                          "games after which an undecided SPRT rejects",
                          fmt::format("{}, or more in a large round", config.least_test_games())))},
         sprt.flags(),
         {log_flag(config.log), restart_flag(config.restart), seed_flag(config.seed),
          threads_flag(config.threads, "threads to use (default: all cores)")}});
  }

  void check_flags() const {
    config.fit.check(config.out);
    std::ignore = sprt.test();
  }

  [[nodiscard]] TrainConfig job_config() const {
    TrainConfig chosen = config;
    chosen.sprt = *sprt.test();
    return chosen;
  }

  void run(const Context& context) const {
    Console console(context);
    print_result(context, train(job_config(), console.runtime()));
  }
};

}  // namespace

Command train_command() {
  return make_command<Train>("train", "Learn weights by self-play, and test each step",
                             "train othello --out trained.toml --rounds 1 --games 100 "
                             "--test-games 40 --agent greedy");
}

}  // namespace ludolab::cli
