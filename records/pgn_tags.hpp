#pragma once

#include <span>

#include "ludolab/records/record.hpp"

namespace ludolab::records {

/// Fills in a record's names, position and result from PGN's tags, and keeps the other tags.
void apply_pgn_tags(std::span<const Tag> tags, const GameBinding& game, Record& record);

}  // namespace ludolab::records
