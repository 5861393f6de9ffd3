#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab::engines {

/// How to start a program, without a shell.
struct Launch {
  std::filesystem::path program;
  std::vector<std::string> words;  ///< its arguments, the first being its name
  std::filesystem::path folder;

  /// Splits `command` into words at spaces outside quotes, and finds its program: by a path from
  /// `folder` or else from `base`, in PATH, in /usr/games, or in `folder`. Throws an InputError.
  static Launch find(std::string_view command, const std::filesystem::path& folder,
                     const std::filesystem::path& base);
};

}  // namespace ludolab::engines
