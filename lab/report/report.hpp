#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/selfplay/log/reader.hpp"

namespace ludolab::lab {

struct Report {
  std::string kind;  ///< `training`, `study`, or that of a run on its own
  std::vector<std::int64_t> runs;
  std::int64_t games = 0;
  std::string html;
};

/// On a run or, if it is a step of training or a study, on all of that. The viewer has a sample of
/// the games, and those of `run` whose indices are `asked`.
Report make_report(const Registry& registry, LogReader& log, const LoggedRun& run,
                   const std::set<std::int64_t>& asked);

}  // namespace ludolab::lab
