#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludolab/lab/study/profile.hpp"

// A study's findings, as sentences. None claims a difference that is not statistically significant.

namespace ludolab::lab {

std::vector<std::string> findings_on(const Profile& profile);

/// The significant differences between the variants, and any between their agents. Empty if there
/// is only one variant.
std::vector<std::string> comparisons(std::span<const Profile> profiles);

/// A paragraph that says who played and how to read the figures.
std::string method_of(std::span<const Profile> profiles);

}  // namespace ludolab::lab
