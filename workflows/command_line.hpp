#pragma once

#include <string>
#include <vector>

namespace ludolab {

/// Quotes a word, if it needs that, so that a POSIX shell reads it unchanged.
std::string shell_quoted(const std::string& word);

/// Returns the shell command that runs ludolab with these arguments.
std::string command_line_of(const std::vector<std::string>& args);

}  // namespace ludolab
