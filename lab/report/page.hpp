#pragma once

#include <string>
#include <string_view>

#include "ludolab/lab/report/markup.hpp"
#include "ludolab/selfplay/log/run_record.hpp"

namespace ludolab::lab {

/// A complete HTML file, which can load no other resource. Its header describes `first`, the job's
/// first run.
std::string page(std::string_view title, std::string_view facts, const LoggedRun& first,
                 const Markup& cards);

}  // namespace ludolab::lab
