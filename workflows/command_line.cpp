#include "ludolab/workflows/command_line.hpp"

#include <string_view>

namespace ludolab {

std::string shell_quoted(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) {
    return word;
  }
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return quoted + "'";
}

std::string command_line_of(const std::vector<std::string>& args) {
  std::string line = "ludolab";
  for (const std::string& arg : args) {
    line += ' ' + shell_quoted(arg);
  }
  return line;
}

}  // namespace ludolab
