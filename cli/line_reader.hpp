#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab::cli {

/// Prompts for lines of input.
class LineReader {
 public:
  /// Returns every line that Tab may complete to.
  using Completions = std::function<std::vector<std::string>()>;

  virtual ~LineReader() = default;

  /// Returns nothing at the end of the input. Throws Interrupted for Ctrl-C at a terminal.
  virtual std::optional<std::string> read(const std::string& prompt) = 0;
};

/// Returns the texts that begin with `prefix`, ignoring letter case.
std::vector<std::string> starting_with(std::vector<std::string> texts, std::string_view prefix);

/// The reader has line editing, history and completion if the streams are the process's own, and
/// are both terminals.
std::unique_ptr<LineReader> make_line_reader(std::istream& in, std::ostream& out,
                                             LineReader::Completions completions);

}  // namespace ludolab::cli
