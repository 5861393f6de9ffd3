#pragma once

#include <string>
#include <variant>

#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/workflows/import.hpp"
#include "ludolab/workflows/spsa.hpp"
#include "ludolab/workflows/study.hpp"
#include "ludolab/workflows/train/train.hpp"

namespace ludolab {

/// The configuration of any workflow that is a job in the log.
using JobConfig = std::variant<TrainConfig, SpsaConfig, StudyConfig, ImportConfig>;

/// The JSON object that the log stores. It leaves out `restart`, which a resumed job never has.
std::string stored_config(JobConfig config);

/// Throws an InputError if the step's configuration is damaged, or of a later version.
JobConfig read_config(const JobStep& step);

}  // namespace ludolab
