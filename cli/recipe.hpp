#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "ludolab/cli/command.hpp"

namespace ludolab::cli {

/// An experiment file, as the command lines that it stands for.
struct Recipe {
  struct Step {
    int number;  ///< from 1; a step for several games has a command line for each
    std::vector<std::string> args;
  };

  std::string title;
  std::vector<Step> steps;

  /// `common` has flags and their values, for each step that takes them and doesn't set them.
  /// Throws an InputError that names the line of a wrong command, flag or game.
  static Recipe read(const std::filesystem::path& path, const Context& context,
                     const std::map<std::string, std::string>& common);
};

}  // namespace ludolab::cli
