#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/spec.hpp"

namespace ludolab {

/// A parsed GAME argument, from a command line or a log.
struct GameSource {
  enum class Kind { kName, kPath, kRuleText };

  Kind kind = Kind::kName;
  std::string text;
  std::vector<Spec::Setting> settings;
  std::string folder;  ///< where relative paths start, if not in the working folder

  /// Parses `NAME` or `FILE.toml`, each with any `:option=value,...`, or the text of a rule file.
  static GameSource parse(std::string_view game);

  /// Replaces any setting of that name.
  void set(const Spec::Setting& setting);
};

}  // namespace ludolab
