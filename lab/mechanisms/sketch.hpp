#pragma once

#include <initializer_list>
#include <list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ludolab::lab {

/// The tables of a rule file that is being put together. A table or a key may be credited to the
/// mechanism that it is there for, so that the file can also be written without that mechanism.
class Sketch {
 public:
  struct Entry {
    std::string key;
    std::string value;  ///< a string, unless it looks like another value of TOML
    std::string credit;
  };

  struct Table {
    std::string header;  ///< with its brackets; empty for the keys at the top
    std::vector<Entry> entries;
    std::string credit;

    [[nodiscard]] bool has(std::string_view key) const;
    /// Adds the key, or replaces its value.
    Table& set(std::string key, std::string value, std::string_view mechanism = {});
  };

  /// The reference stays valid.
  Table& add(std::string header, std::initializer_list<Entry> entries,
             std::string_view mechanism = {});
  /// Returns the first table with this header, and adds it if there is none.
  Table& table(std::string_view header);
  /// Returns the tables whose headers begin like this, in the order in which they were added.
  std::vector<Table*> all(std::string_view header);

  /// The text has the tables in the manual's order, and their credits as comments.
  [[nodiscard]] std::string text(std::string_view without = {}) const;

 private:
  std::list<Table> tables_;
};

}  // namespace ludolab::lab
