#pragma once

#include <span>
#include <string>

#include "ludolab/cli/json.hpp"
#include "ludolab/lab/study/profile.hpp"

namespace ludolab::cli {

/// An object with the keys `variants` and `findings`.
Json study_json(std::span<const lab::Profile> profiles);
std::string study_text(std::span<const lab::Profile> profiles);

}  // namespace ludolab::cli
