#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/games.hpp"

namespace ludolab::test {

struct Reply {
  int status = 0;
  std::string out;
  std::string err;
};

/// Splits at spaces, except between double quotes.
std::vector<std::string> shell_words(std::string_view command);

/// Runs a ludolab command in this process. `command` leaves out the program's name.
Reply run(std::string_view command, const Registry& offered = registry(),
          const std::string& input = "");

/// Adds --json. Throws unless the command succeeds and prints just one object.
nlohmann::json run_json(std::string_view command, const Registry& offered = registry());

/// Runs `export`, and parses each line as JSON.
std::vector<nlohmann::json> exported(std::string_view flags = "");

/// Returns the value of `key` in each object of a list.
nlohmann::json column(const nlohmann::json& rows, const std::string& key);

}  // namespace ludolab::test
