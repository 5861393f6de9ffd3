#pragma once

#include <stdexcept>
#include <string>

namespace ludolab {

/// A mistake in what the user gave us. The message names the value and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs `work`, and puts `place` before the message of an InputError from it.
template <class Work>
auto with_context(const std::string& place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace ludolab
