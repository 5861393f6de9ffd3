#pragma once

#include <string>

#include "ludolab/core/options.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab::composed {

/// Writes a file that has been read in the standard layout, with the values of `parameters` as
/// their defaults.
std::string standard_text(const TomlSection& file, const std::string& name,
                          const Options& parameters);

}  // namespace ludolab::composed
