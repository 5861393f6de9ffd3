#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludolab/core/rules/language/rules.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab::composed {

inline constexpr int kLanguageVersion = 2;

/// The keys that a file may have at its top.
std::vector<std::string> file_keys();

/// Reads and checks a rule file of version 2. `overrides` set its parameters. Throws an InputError
/// that names the line and the cause.
Rules read_rules(const TomlSection& file, std::string name,
                 std::span<const Spec::Setting> overrides);

}  // namespace ludolab::composed
