#include "ludolab/engines/dialogue_log.hpp"

#include <cerrno>
#include <system_error>

#include <fmt/core.h>

#include "ludolab/core/options.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {

DialogueLog::DialogueLog(const std::filesystem::path& path) : name_(quote(path.string())) {
  file_.open(path, std::ios::app);
  if (!file_) {
    throw InputError(
        fmt::format("cannot write {}: {}", name_, std::generic_category().message(errno)));
  }
}

std::string DialogueLog::entry(std::string_view engine, char mark, std::string_view text) const {
  const Seconds time = std::chrono::steady_clock::now() - opened_;
  return fmt::format("{:.6f} {} {} {}\n", time.count(), engine, mark, text);
}

void DialogueLog::append(std::string_view entries) {
  const std::scoped_lock lock(mutex_);
  if (error_ == 0 && !(file_ << entries << std::flush)) {
    error_ = errno;
  }
}

void DialogueLog::check() {
  const std::scoped_lock lock(mutex_);
  if (!file_) {
    throw std::system_error(error_, std::generic_category(), "cannot write " + name_);
  }
}

}  // namespace ludolab::engines
