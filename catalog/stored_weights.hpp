#pragma once

#include <memory>
#include <string>

#include "ludolab/catalog/loaded_game.hpp"

namespace ludolab {

/// A player's weights, as text that all players with the same weights share. The numbers take ten
/// times the memory, so only those that agents have used lately are kept.
class StoredWeights {
 public:
  StoredWeights(const LoadedGame& game, Weights weights);

  [[nodiscard]] const std::string& hash() const { return hash_; }
  [[nodiscard]] const std::shared_ptr<const std::string>& text() const { return text_; }
  /// For any thread.
  [[nodiscard]] SharedWeights values(const LoadedGame& game) const;

 private:
  std::string hash_;
  std::shared_ptr<const std::string> text_;
};

}  // namespace ludolab
