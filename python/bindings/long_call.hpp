#pragma once

namespace ludolab::python {

/// Counts a call that gives up the GIL, so that the interpreter's exit can end it first. Python
/// kills a daemon thread that asks for the GIL any later, and inside C++ that aborts the process.
class LongCall {
 public:
  LongCall();
  LongCall(const LongCall&) = delete;
  LongCall& operator=(const LongCall&) = delete;
  ~LongCall();
};

/// Throws KeyboardInterrupt after Ctrl-C, and SystemExit in a daemon thread once Python is exiting.
void check_signals();

/// For `atexit`. It does not wait long for a call that is blocked in Python.
void end_long_calls();

/// For the child of a fork, in which the other threads' calls never end.
void forget_long_calls();

}  // namespace ludolab::python
