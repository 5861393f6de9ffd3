#pragma once

#include <string>

#include "ludolab/lab/report/saved_column.hpp"

namespace ludolab::lab {

/// A `tabular` of the key columns and then the data, which needs no package. Keys that are the same
/// in every row go into a last line. If the table is still wider than the text of the class
/// `article`, such data goes there too, and then the header and the widest cells are wrapped.
std::string latex_table(const SavedColumns& keys, const SavedColumns& data);

}  // namespace ludolab::lab
