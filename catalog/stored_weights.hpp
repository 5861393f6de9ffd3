#pragma once

#include <memory>
#include <string>

#include "ludolab/catalog/loaded_game.hpp"

namespace ludolab {

/// A player's weights, as text that all players with the same weights share. Parsed values take ten
/// times the memory, so only the recently used ones are cached.
class StoredWeights {
 public:
  StoredWeights(const LoadedGame& game, Weights weights);

  [[nodiscard]] const std::string& hash() const { return hash_; }
  [[nodiscard]] const std::shared_ptr<const std::string>& text() const { return text_; }
  /// Returns the parsed values. It is thread-safe.
  [[nodiscard]] SharedWeights values(const LoadedGame& game) const;

 private:
  std::string hash_;
  std::shared_ptr<const std::string> text_;
};

}  // namespace ludolab
