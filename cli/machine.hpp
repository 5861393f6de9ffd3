#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "ludolab/core/options.hpp"

namespace ludolab::cli {

/// The release, and the commit that it was built from.
std::string_view version();

/// Tells builds of one version apart.
std::string program_hash();

/// The processor's name, and the vector kernels that this build uses on it.
std::string processor();

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return Seconds(std::chrono::steady_clock::now() - began_).count();
  }

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace ludolab::cli
