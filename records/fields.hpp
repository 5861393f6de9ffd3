#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/records/record.hpp"
#include "ludolab/util/csv.hpp"

// The names that CSV's columns and JSON's keys have in ludolab's exports and in public data sets.

namespace ludolab::records {

/// The columns for a `TableReader`. The first is any of those that show a table to be of games.
std::vector<std::string> game_columns();

/// Fills in a record from named values, and keeps those with other names as tags. Returns whether
/// any of them gave moves, a position or a result. Throws an InputError for a wrong value.
bool add_fields(std::span<const TableField> fields, const GameBinding& game, Record& record);

/// Returns the name of a column that `add_fields` reads as this tag.
std::string column_for_tag(std::string_view tag);

}  // namespace ludolab::records
