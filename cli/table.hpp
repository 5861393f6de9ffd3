#pragma once

#include <string>
#include <vector>

namespace ludolab::cli {

/// The column at which paragraphs are wrapped.
inline constexpr std::size_t kTextWidth = 80;

/// Text in aligned columns.
class Table {
 public:
  using Row = std::vector<std::string>;

  /// `alignments` has a '<' or a '>' for each column. The header is optional.
  explicit Table(std::string alignments, Row header = {});

  void add(Row row);
  [[nodiscard]] std::string text() const;

 private:
  std::string alignments_;
  std::vector<Row> rows_;
};

/// Formats a rate or a size to three significant digits, as in "12.3M".
std::string compact(double number);

}  // namespace ludolab::cli
