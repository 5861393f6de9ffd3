#include "ludolab/catalog/loaded_game.hpp"

#include <mutex>

#include <fmt/core.h>

#include "ludolab/core/rules/language/prose.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/eval/nnue/network.hpp"
#include "ludolab/rl/encoding.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/safetensors.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

/// No bound on the sums is known for all positions, so those of one game stand in for them.
bool fits_a_random_game(const LoadedGame& game, const NetworkParameters& network) {
  constexpr int kMostPlies = 200;
  const AnyGame& rules = *game.rules;
  Random random(0);
  AnyState state = rules.start();
  for (int ply = 0; ply < kMostPlies && rules.to_move(state) != kNobody; ++ply) {
    for (const std::vector<std::uint32_t>& inputs : game.features->active_inputs(state).by_seat) {
      if (!network.fits(inputs)) {
        return false;
      }
    }
    rules.play(state, rules.draw_move(state, random));
  }
  return true;
}

}  // namespace

std::string LoadedGame::rules_in_english(const std::string& heading) const {
  return composed_rules ? composed::describe(*composed_rules, heading)
                        : race::describe({heading, summary, *race_rules});
}

std::shared_ptr<const rl::Encoding> LoadedGame::make_encoding() const {
  if (!scheme) {
    throw InputError(spec + " declares no planes and actions");
  }
  return with_context(spec, [&] { return std::make_shared<rl::Encoding>(rules, scheme(*rules)); });
}

WeightsFormat LoadedGame::weights_format() const {
  return {
      spec, features->weight_layout(), [this](std::string_view base) {
        if (!is_built_in(base)) {
          throw InputError(quote(base) +
                           " is none of 'default', 'default:linear', 'untuned' and 'shipped:GAME'");
        }
        Weights found = weights(linear_weights_name(base));
        if (found.network) {
          throw InputError(quote(base) + " is a network, and a base must be linear");
        }
        return found;
      }};
}

ModelFormat LoadedGame::model_format() const { return {weights_format(), features}; }

Model LoadedGame::model(Weights weights) const {
  return {{{spec, features->weight_layout()}, features}, std::move(weights)};
}

std::string LoadedGame::weights_name(std::string_view source) const {
  return source == kDefaultWeights && !presets.default_network.empty()
             ? std::string(kShippedPrefix) + presets.default_network
             : linear_weights_name(source);
}

std::string LoadedGame::linear_weights_name(std::string_view source) const {
  if (source != kDefaultWeights && source != kDefaultLinearWeights) {
    return std::string(source);
  }
  return presets.default_weights.empty() ? std::string(kUntunedWeights)
                                         : std::string(kShippedPrefix) + presets.default_weights;
}

Weights LoadedGame::read_weights(const std::string& path) const {
  Weights found = model_format().read(path);
  if (found.network && !fits_a_random_game(*this, found.network->parameters())) {
    throw InputError(
        fmt::format("network {}: a position's hidden sums exceed ±128, which 16 bits cannot hold",
                    quote(path)));
  }
  return found;
}

Weights LoadedGame::weights(std::string_view source, const std::filesystem::path& folder) const {
  if (!is_built_in(source)) {
    return read_weights(folder / source);
  }
  const std::string name = weights_name(source);
  if (name == kUntunedWeights) {
    return weights_format().untuned();
  }
  const auto file = shipped_weights.find(std::string_view(name).substr(kShippedPrefix.size()));
  if (file == shipped_weights.end()) {
    std::vector<std::string> names = {std::string(kUntunedWeights)};
    for (const auto& [game, text] : shipped_weights) {
      names.push_back(std::string(kShippedPrefix) + game);
    }
    throw InputError(
        fmt::format("{} has no weights {}; {}", spec, quote(name), suggest(name, names)));
  }
  if (Safetensors::begins(file->second)) {
    return model_format().parse(file->second, name);
  }
  // The parsed weights are cached, since large tables take some milliseconds to read.
  static std::mutex mutex;
  static std::map<std::string_view, Weights> parsed;
  const std::scoped_lock lock(mutex);
  auto known = parsed.find(file->second);
  if (known == parsed.end()) {
    const WeightsFormat format(file->first, features->weight_layout());
    known = parsed.emplace(file->second, format.parse(file->second, name)).first;
  }
  Weights found = known->second;
  if (Spec::parse(spec).name != file->first) {
    found.game = spec;
  }
  return found;
}

}  // namespace ludolab
