#pragma once

#include <string>
#include <string_view>

namespace ludolab {

/// The release, and the commit that it was built from.
std::string_view version();

/// A hash of the running program, which tells builds of one version apart.
std::string program_hash();

/// The processor's name, and the vector kernels that this build uses on it.
std::string processor();

}  // namespace ludolab
