#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ludolab/core/any_game.hpp"

namespace ludolab {

/// A direct-mapped cache of `move_text`, which takes longer than playing a move in a fast game.
class MoveTextCache {
 public:
  explicit MoveTextCache(const AnyGame& game) : game_(game), entries_(kEntries) {}

  /// The result is valid until the next call.
  const std::string& text_of(AnyMove move) {
    Entry& entry = entries_[static_cast<std::uint32_t>(move) % kEntries];
    if (entry.move != move || entry.text.empty()) {
      entry = {move, game_.move_text(move)};
    }
    return entry.text;
  }

 private:
  static constexpr std::uint32_t kEntries = 1021;  ///< a prime, so that all bits of a code count

  struct Entry {
    AnyMove move;
    std::string text;
  };

  const AnyGame& game_;
  std::vector<Entry> entries_;
};

}  // namespace ludolab
