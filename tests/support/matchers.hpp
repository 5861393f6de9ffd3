#pragma once

#include <string>

#include <gmock/gmock.h>

#include "ludolab/util/error.hpp"

namespace ludolab::test {

/// Matches a function that throws an InputError with `words` in its message.
inline auto refuses(const std::string& words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

}  // namespace ludolab::test
