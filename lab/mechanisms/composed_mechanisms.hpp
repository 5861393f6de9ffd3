#pragma once

#include "ludolab/core/rules/language/rules.hpp"
#include "ludolab/lab/mechanisms/mechanisms.hpp"

namespace ludolab::lab {

/// The mechanisms that the form of these rules shows, in no order.
Mechanisms mechanisms_shown_by(const composed::Rules& rules);

}  // namespace ludolab::lab
