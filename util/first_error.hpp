#pragma once

#include <exception>
#include <mutex>
#include <stop_token>

namespace ludolab {

/// Stops every thread at the first exception and keeps it for `rethrow`, since an exception must
/// not leave an OpenMP region.
class FirstError {
 public:
  /// A stop from `outside` stops the threads too.
  explicit FirstError(const std::stop_token& outside) : forward_(outside, Forward{halt_}) {}

  template <class Work>
  void guard(Work work) noexcept {
    try {
      work();
    } catch (...) {
      std::call_once(first_, [&] { error_ = std::current_exception(); });
      halt_.request_stop();
    }
  }

  [[nodiscard]] std::stop_token halt() const { return halt_.get_token(); }

  void request_halt() { halt_.request_stop(); }

  void rethrow() const {
    if (error_) {
      std::rethrow_exception(error_);
    }
  }

 private:
  struct Forward {
    std::stop_source to;
    void operator()() const { to.request_stop(); }
  };

  std::once_flag first_;
  std::exception_ptr error_;
  std::stop_source halt_;
  std::stop_callback<Forward> forward_;
};

}  // namespace ludolab
