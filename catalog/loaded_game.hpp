#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/options.hpp"
#include "ludolab/eval/any_features.hpp"
#include "ludolab/eval/weights.hpp"
#include "ludolab/search/solve/solution.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/labels.hpp"

namespace ludolab {

namespace race {
struct Rules;
}

/// All the agents of a player read one copy.
using SharedWeights = std::shared_ptr<const std::vector<double>>;

using AgentMaker = std::function<std::unique_ptr<Agent>(const Options&, const SharedWeights&)>;

/// What a game knows about how it is best played.
struct Presets {
  std::string strongest;                     ///< the agent spec that `auto` stands for
  std::vector<std::string> search_defaults;  ///< agent specs, whose values replace the defaults
  int opening_plies = 0;                     ///< random plies that make enough different games
  std::string_view default_weights;          ///< a weights file; without one, the untuned weights
};

/// One variant of a game, ready to play, with its type erased.
struct LoadedGame {
  std::shared_ptr<const AnyGame> rules;
  std::shared_ptr<const AnyFeatures> features;
  /// By name, the searches that were compiled for this game's own type. Others run on `rules`.
  std::map<std::string, AgentMaker> compiled_searches;
  Presets presets;

  /// Finds the exact final score, in a game that has one finer than win, draw and loss.
  std::function<Solution(const Line&, const AnyEvaluator&, const SolveSettings&)> score_solver;
  Oracle oracle;
  std::vector<MoveGoal> goals;  ///< that problems can have, besides a win

  std::string spec;       ///< with the options that differ from their defaults
  std::string full_spec;  ///< with every option or, for a composed game, the text of its rule file
  std::string summary;
  bool is_composed = false;
  std::shared_ptr<const race::Rules> race_rules;  ///< if it is a race
  std::vector<std::string> mechanisms;  ///< those that neither `rules` nor `race_rules` show

  /// The spec that says the most in one line.
  [[nodiscard]] const std::string& title() const { return is_composed ? spec : full_spec; }

  [[nodiscard]] WeightsFormat weights_format() const { return {spec, features->weight_layout()}; }

  /// `source` is `default`, `untuned` or a file, from `folder`.
  [[nodiscard]] Weights weights(std::string_view source,
                                const std::filesystem::path& folder = {}) const;
};

}  // namespace ludolab
