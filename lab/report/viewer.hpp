#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ludolab/lab/report/digest.hpp"
#include "ludolab/lab/report/markup.hpp"

namespace ludolab::lab {

/// The game viewer: its boards, and the data that viewer.js steps through.
class Viewer {
 public:
  /// `runs` share the games that a page has room for.
  explicit Viewer(std::size_t runs) : runs_(runs) {}

  /// The games that were asked for, and some of the sample.
  void add(const Digest& digest, std::string_view title);

  [[nodiscard]] Markup section() const;

 private:
  std::size_t runs_;
  int boards_drawn_ = 0;
  Markup boards_;
  Markup choices_;
  std::vector<std::string> games_;  ///< as JSON
};

}  // namespace ludolab::lab
