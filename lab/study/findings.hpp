#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludolab/lab/study/profile.hpp"

// What a study shows, in sentences. None claims a difference that the intervals leave open.

namespace ludolab::lab {

std::vector<std::string> findings_on(const Profile& profile);

/// How the variants differ; nothing for one alone.
std::vector<std::string> comparisons(std::span<const Profile> profiles);

/// Who played, and how to read the figures.
std::string method_of(std::span<const Profile> profiles);

}  // namespace ludolab::lab
