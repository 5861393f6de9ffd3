#include "long_call.hpp"

#include <chrono>
#include <optional>
#include <thread>

#include <pybind11/pybind11.h>

#include "ludolab/util/stopwatch.hpp"

namespace ludolab::python {
namespace {

// The GIL guards these.
int long_calls = 0;
std::optional<std::thread::id> exiting_thread;

}  // namespace

LongCall::LongCall() {
  check_signals();
  ++long_calls;
}

LongCall::~LongCall() { --long_calls; }

void check_signals() {
  if (exiting_thread && *exiting_thread != std::this_thread::get_id()) {
    PyErr_SetNone(PyExc_SystemExit);
    throw pybind11::error_already_set();
  }
  if (PyErr_CheckSignals() != 0) {
    throw pybind11::error_already_set();
  }
}

void end_long_calls() {
  constexpr double kMostSeconds = 3;
  exiting_thread = std::this_thread::get_id();
  for (const Stopwatch stopwatch; long_calls > 0 && stopwatch.seconds() < kMostSeconds;) {
    const pybind11::gil_scoped_release release;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

void forget_long_calls() { long_calls = 0; }

}  // namespace ludolab::python
