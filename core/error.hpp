#pragma once

#include <stdexcept>

namespace ludolab {

/// A mistake in what the user gave us. The message names the value and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace ludolab
