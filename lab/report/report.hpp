#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/lab/report/figures.hpp"
#include "ludolab/selfplay/log/reader.hpp"

namespace ludolab::lab {

struct Report {
  std::string kind;  ///< `training`, `study`, or the kind of its runs
  std::vector<std::int64_t> runs;
  std::int64_t games = 0;
  bool is_finished = true;
  std::string html;
  std::vector<FigureFile> figures;    ///< each chart and table, as the page's links save it
  std::vector<std::string> left_out;  ///< a message for each chart that is past a limit
};

/// Reports on a run or, if it is a step of training, a study or a varied tournament, on that whole
/// job. The viewer gets a sample of the games, and those of `run` whose indexes are in `requested`.
Report make_report(const Registry& registry, LogReader& log, const LoggedRun& run,
                   const std::set<std::int64_t>& requested);

}  // namespace ludolab::lab
