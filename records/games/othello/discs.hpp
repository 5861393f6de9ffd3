#pragma once

#include <algorithm>
#include <string_view>

namespace ludolab::othello {

/// The discs in a position's text, which begins with a letter for each of the 64 cells.
struct DiscCount {
  explicit DiscCount(std::string_view position) {
    const std::string_view cells = position.substr(0, position.find(' '));
    black = static_cast<int>(std::count(cells.begin(), cells.end(), 'X'));
    white = static_cast<int>(std::count(cells.begin(), cells.end(), 'O'));
    empty = static_cast<int>(cells.size()) - black - white;
  }

  /// Black's lead at the end of a game, where the empty cells count for the winner.
  [[nodiscard]] int final_lead() const {
    const int lead = black - white;
    return lead == 0 ? 0 : lead + (lead > 0 ? empty : -empty);
  }

  int black;
  int white;
  int empty;
};

}  // namespace ludolab::othello
