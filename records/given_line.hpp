#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ludolab/core/line.hpp"
#include "ludolab/records/conventions.hpp"

namespace ludolab::records {

struct GivenLine {
  Line line;
  std::vector<std::string> notes;  ///< what was left out or changed
};

/// Reads a position and the moves after it, as a command's flags give them. Either may be anything
/// that a file of one record may be. Throws an InputError that names what is wrong.
GivenLine read_given_line(const GameBinding& game, const std::optional<std::string>& position,
                          std::string_view moves, bool past_the_end);

}  // namespace ludolab::records
