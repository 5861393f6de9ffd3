#pragma once

// The public header for `InputError` and `with_context`, which games and searches use to refuse
// bad input. They are defined one layer down, where the file readers need them too.

#include "ludolab/util/error.hpp"  // IWYU pragma: export
