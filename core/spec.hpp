#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ludolab {

/// `NAME[:option=value,...]`, which names a game or an agent.
/// In a value, a backslash escapes a comma or a backslash.
struct Spec {
  struct Setting {
    std::string name;
    std::string value;
  };

  std::string name;
  std::vector<Setting> settings;

  static Spec parse(std::string_view text);
  /// Adds a setting, which replaces any of the same name.
  void set(const Setting& setting);
  /// Returns a copy in which packed files are reduced to their names.
  [[nodiscard]] Spec brief() const;

  [[nodiscard]] std::string text() const;
};

}  // namespace ludolab
