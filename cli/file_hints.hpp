#pragma once

#include <string>

namespace ludolab::cli {

// Each function returns the end of an error about a file, if its extension shows what was meant.

std::string hint_if_a_log(const std::string& path);
std::string hint_if_game_records(const std::string& path);

}  // namespace ludolab::cli
