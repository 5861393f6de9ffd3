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
#include "ludolab/eval/fit/labels.hpp"
#include "ludolab/eval/model.hpp"
#include "ludolab/search/kernels.hpp"
#include "ludolab/search/solve/solution.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

namespace composed {
struct Rules;
}
namespace race {
struct Rules;
}
namespace rl {
class Encoding;
struct Scheme;
}  // namespace rl

using AgentMaker = std::function<std::unique_ptr<Agent>(const Options&, const Model&)>;

/// The shape of the networks that a game trains.
struct NetworkPresets {
  int most_units = 64;  ///< more hidden units would cost a search more time than they gain
  /// Whether a network adds to the linear evaluation, or replaces it.
  bool has_linear_part = true;
};

/// A game's default agent and search settings.
struct Presets {
  std::string strongest;                     ///< the agent spec that `auto` stands for
  std::vector<std::string> search_defaults;  ///< agent specs, whose values replace the defaults
  int opening_plies = 0;                     ///< random plies needed for varied games
  /// The game whose shipped weights `default` stands for. If empty, it stands for `untuned`.
  std::string default_weights;
  /// The shipped network that `default` stands for instead, if there is one.
  std::string default_network;
  NetworkPresets network;
};

/// One variant of a game, ready to play, with its type erased.
struct LoadedGame {
  std::shared_ptr<const AnyGame> rules;
  std::shared_ptr<const AnyFeatures> features;
  SearchKernels kernels{};
  /// The searches that were compiled for this game's own type, by name. Other searches run on the
  /// type-erased `rules`.
  std::map<std::string, AgentMaker> compiled_searches;
  Presets presets;
  int board_size = 0;  ///< the side of its board; GTP and SGF need it

  /// Solves for the exact final score, in a game whose score is finer than win, draw or loss.
  std::function<Solution(const Line&, const AnyEvaluator&, const SolveSettings&)> score_solver;
  Oracle oracle;
  /// Declares the planes and actions of `rules`, to which the result may refer.
  std::function<rl::Scheme(const AnyGame& rules)> scheme;
  /// The built-in weights files that suit these features: linear ones by the name of their game,
  /// and networks by their own.
  std::map<std::string, std::string_view, std::less<>> shipped_weights;
  std::vector<MoveGoal> goals;  ///< the goals that `solve` offers besides a win

  std::string spec;       ///< with the options that differ from their defaults
  std::string full_spec;  ///< with every option or, for a composed game, the text of its rule file
  std::string summary;
  bool is_composed = false;  ///< it comes from a rule file, and not from the registry
  std::shared_ptr<const race::Rules> race_rules;          ///< if it is a race
  std::shared_ptr<const composed::Rules> composed_rules;  ///< if it is in the rule language
  std::vector<std::string> mechanisms;  ///< those that none of the rules above show

  /// The most complete spec that fits on one line.
  [[nodiscard]] const std::string& title() const { return is_composed ? spec : full_spec; }

  /// Describes `race_rules` or `composed_rules`, one of which it must have, as Markdown.
  [[nodiscard]] std::string rules_in_english(const std::string& heading) const;

  /// Throws an InputError if the game has no `scheme`.
  [[nodiscard]] std::shared_ptr<const rl::Encoding> make_encoding() const;

  // The results of these two functions refer to this game, which must outlive them.
  [[nodiscard]] WeightsFormat weights_format() const;
  [[nodiscard]] ModelFormat model_format() const;
  /// It refers to nothing of this object.
  [[nodiscard]] Model model(Weights weights) const;

  /// Resolves `default` and `default:linear` to `untuned` or `shipped:NAME`. Any other source is
  /// returned unchanged.
  [[nodiscard]] std::string weights_name(std::string_view source) const;
  /// The same, for a use that needs linear weights: `default` is never a network.
  [[nodiscard]] std::string linear_weights_name(std::string_view source) const;

  /// Reads a file of weights, and refuses a network whose accumulators would overflow.
  [[nodiscard]] Weights read_weights(const std::string& path) const;

  /// Loads built-in weights by their name, or a file. A relative path starts from `folder`.
  [[nodiscard]] Weights weights(std::string_view source,
                                const std::filesystem::path& folder = {}) const;
};

}  // namespace ludolab
