#pragma once

#include <cstdint>

namespace ludolab::test {

/// How many times this thread has called `operator new`.
std::uint64_t allocations();

}  // namespace ludolab::test
