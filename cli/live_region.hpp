#pragma once

#include <cstddef>
#include <ostream>
#include <span>
#include <string>

namespace ludolab::cli {

struct TerminalSize {
  std::size_t columns = 80;
  std::size_t rows = 24;
};

/// Lines at the end of a terminal's output, which are redrawn in place.
///
/// The cursor rests at the region's first line. Terminals differ in how they rewrap lines when they
/// are resized, and from there everything below can be erased without counting those.
class LiveRegion {
 public:
  explicit LiveRegion(std::ostream& terminal) : terminal_(terminal) {}
  LiveRegion(const LiveRegion&) = delete;
  LiveRegion& operator=(const LiveRegion&) = delete;
  ~LiveRegion() { erase(); }

  /// The room for lines in the terminal of stderr, as it is now.
  static TerminalSize room();

  /// The lines must fit the `room`.
  void draw(std::span<const std::string> lines);
  void erase();

 private:
  std::ostream& terminal_;
  bool is_drawn_ = false;
};

}  // namespace ludolab::cli
