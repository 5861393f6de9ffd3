#pragma once

#include <cstdlib>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace ludolab::test {

/// Checks a RapidCheck property with a fixed seed, unless RC_PARAMS chooses another.
template <class Property>
void expect_property(Property property) {
  setenv("RC_PARAMS", "seed=1 max_success=300", 0);
  EXPECT_TRUE(rc::check(property));
}

}  // namespace ludolab::test
