#include "ludolab/engines/process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

/// The watchdog leads the process group and kills it when a pipe closes that only we hold open,
/// which happens however we exit. It is told the child's id, in case the child leaves the group.
constexpr const char* kWatchdogScript =
    "read -r child; read -r _; kill -s KILL -- ${child:+$child -$child} 0";

struct Pipe {
  Descriptor reading;
  Descriptor writing;
};

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe to an engine");
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor without_blocking(Descriptor end) {
  fcntl(end.number(), F_SETFL, O_NONBLOCK);
  return end;
}

/// `streams` become the child's stdin, stdout and stderr, with -1 for /dev/null. A `group` of 0
/// starts a new process group.
pid_t spawn(const Launch& launch, std::array<int, 3> streams, pid_t group) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < std::ssize(streams); ++stream) {
    streams[stream] < 0 ? posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0)
                        : posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }
  posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> words = launch.words;
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(),
                 [](std::string& word) { return word.data(); });
  pid_t id = 0;
  const int error =
      posix_spawn(&id, launch.program.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(),
                            "cannot start " + quote(launch.words.front()));
  }
  return id;
}

/// Writes what the pipe takes, and closes it if its reader has gone. SIGPIPE is held back for this
/// thread and call alone, since a library must not change what signals do.
void write_some(Descriptor& pipe, std::string& text) {
  if (text.empty() || !pipe.is_open()) {
    return;
  }
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  if (const ssize_t count = ::write(pipe.number(), text.data(), text.size()); count >= 0) {
    text.erase(0, count);
  } else if (errno == EPIPE) {
    const timespec at_once{};
    sigtimedwait(&broken_pipe, nullptr, &at_once);
    pipe = Descriptor();
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

bool read_some(Descriptor& pipe, std::string& text) {
  std::array<char, 1 << 16> block;
  const ssize_t count = read(pipe.number(), block.data(), block.size());
  if (count > 0) {
    text.append(block.data(), count);
  } else if (count == 0) {
    pipe = Descriptor();
  }
  return count > 0;
}

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) {
    close(number_);
  }
}

Process::Process(const Launch& launch) {
  start_watchdog();
  try {
    start_child(launch);
  } catch (...) {
    kill_all();
    throw;
  }
}

Process::~Process() { kill_all(); }

void Process::start_watchdog() {
  Pipe watchdog_pipe = make_pipe();
  watchdog_ = spawn({"/bin/sh", {"sh", "-c", kWatchdogScript}, "/"},
                    {watchdog_pipe.reading.number(), -1, -1}, 0);
  watchdog_pipe_ = std::move(watchdog_pipe.writing);
}

void Process::start_child(const Launch& launch) {
  Pipe input = make_pipe();
  Pipe output = make_pipe();
  Pipe errors = make_pipe();
  child_ = spawn(launch, {input.reading.number(), output.writing.number(), errors.writing.number()},
                 watchdog_);
  std::string id = std::to_string(child_) + '\n';
  write_some(watchdog_pipe_, id);
  input_ = without_blocking(std::move(input.writing));
  output_ = without_blocking(std::move(output.reading));
  errors_ = without_blocking(std::move(errors.reading));
}

void Process::kill_all() noexcept {
  // Neither has been waited for, so neither id can have gone to another process.
  for (const pid_t id : {watchdog_, child_}) {
    if (id > 0) {
      kill(-id, SIGKILL);
      kill(id, SIGKILL);
      while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
      }
    }
  }
}

void Process::write(std::string_view text) {
  unwritten_ += text;
  write_some(input_, unwritten_);
}

bool Process::exchange(std::chrono::milliseconds timeout, std::string& output,
                       std::string& errors) {
  std::array<pollfd, 3> pipes = {{{output_.number(), POLLIN, 0},
                                  {errors_.number(), POLLIN, 0},
                                  {unwritten_.empty() ? -1 : input_.number(), POLLOUT, 0}}};
  poll(pipes.data(), pipes.size(), static_cast<int>(timeout.count()));
  write_some(input_, unwritten_);
  const bool has_output = pipes[0].revents != 0 && read_some(output_, output);
  const bool has_errors = pipes[1].revents != 0 && read_some(errors_, errors);
  return has_output || has_errors;
}

std::optional<Process::ExitStatus> Process::exit_status() const {
  siginfo_t info{};
  if (waitid(P_PID, child_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
    return std::nullopt;
  }
  return ExitStatus{info.si_code != CLD_EXITED, info.si_status};
}

}  // namespace ludolab::engines
