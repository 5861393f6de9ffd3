#include "ludolab/catalog/loaded_game.hpp"

#include <mutex>

namespace ludolab {

Weights LoadedGame::weights(std::string_view source, const std::filesystem::path& folder) const {
  const WeightsFormat format = weights_format();
  if (source != "default" && source != "untuned") {
    return format.read(folder / source);
  }
  if (source == "untuned" || presets.default_weights.empty()) {
    return format.untuned();
  }
  // Large tables take some milliseconds to read.
  static std::mutex mutex;
  static std::map<std::string, Weights, std::less<>> parsed;
  const std::scoped_lock lock(mutex);
  auto known = parsed.find(presets.default_weights);
  if (known == parsed.end()) {
    known = parsed.emplace(presets.default_weights, format.parse(presets.default_weights, source))
                .first;
  }
  return known->second;
}

}  // namespace ludolab
