#pragma once

#include <string>
#include <string_view>

#include "ludolab/lab/report/markup.hpp"
#include "ludolab/selfplay/log/run_record.hpp"

namespace ludolab::lab {

/// A whole HTML file, which can load nothing from elsewhere. `first` says how its work began.
std::string page(std::string_view title, std::string_view facts, const LoggedRun& first,
                 const Markup& cards);

}  // namespace ludolab::lab
