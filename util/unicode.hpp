#pragma once

#include <string>
#include <string_view>

namespace ludolab {

/// Unicode's normalization form C, in which names that look the same are the same. Text that is not
/// UTF-8 stays as it is.
std::string composed(std::string_view text);

}  // namespace ludolab
