#include "support/program.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {

Program::Program(std::string_view words, std::string_view before, std::string_view program) {
  std::array<std::string, 3> shell = {
      "sh", "-c", fmt::format("{} exec '{}' >out.txt 2>err.txt {}", before, program, words)};
  const std::array<char*, 4> arguments = {shell[0].data(), shell[1].data(), shell[2].data()};
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id_, "sh", nullptr, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) {
    throw std::runtime_error("cannot start a shell");
  }
}

Program::~Program() {
  if (id_ != 0) {
    signal(SIGKILL);
    wait();
  }
}

void Program::signal(int number) const { kill(-id_, number); }

int Program::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

PseudoTerminal::PseudoTerminal()
    : master_(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
  if (master_ < 0 || grantpt(master_) != 0 || unlockpt(master_) != 0) {
    throw std::runtime_error("cannot open a pseudo-terminal");
  }
  path_ = ptsname(master_);
  slave_ = open(path_.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC);
}

PseudoTerminal::~PseudoTerminal() {
  close(slave_);
  close(master_);
}

void PseudoTerminal::type(std::string_view keys) const {
  if (write(master_, keys.data(), keys.size()) != std::ssize(keys)) {
    throw std::runtime_error("cannot type at the pseudo-terminal");
  }
}

void PseudoTerminal::resize(unsigned short columns, unsigned short rows) const {
  const winsize size{.ws_row = rows, .ws_col = columns};
  if (ioctl(master_, TIOCSWINSZ, &size) != 0) {
    throw std::runtime_error("cannot resize the pseudo-terminal");
  }
}

const std::string& PseudoTerminal::output() {
  std::array<char, 4096> bytes{};
  for (ssize_t count = 0; (count = read(master_, bytes.data(), bytes.size())) > 0;) {
    unread_.append(bytes.data(), count);
  }
  return unread_;
}

bool PseudoTerminal::shows(std::string_view text) {
  return eventually([&] {
    const std::size_t place = output().find(text);
    if (place != std::string::npos) {
      unread_.erase(0, place + text.size());
    }
    return place != std::string::npos;
  });
}

bool PseudoTerminal::is_in_cooked_mode() const {
  constexpr tcflag_t kCooked = ECHO | ICANON | ISIG;
  termios modes{};
  return tcgetattr(slave_, &modes) == 0 && (modes.c_lflag & kCooked) == kCooked;
}

std::vector<pid_t> processes_of(const std::filesystem::path& program) {
  std::vector<pid_t> ids;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    std::error_code not_ours;
    if (std::filesystem::read_symlink(entry.path() / "exe", not_ours) == program) {
      ids.push_back(std::stoi(entry.path().filename()));
    }
  }
  return ids;
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

bool has_logged(int games) {
  const Reply reply = run("runs --json");
  const auto runs = reply.status == 0 ? nlohmann::json::parse(reply.out)["runs"] : nullptr;
  return !runs.empty() && runs.back()["games"] >= games;
}

std::string mock(std::string_view behaviour, std::string_view options) {
  return fmt::format("\"ugi:cmd=python3 '{}' {},name={}{}\"",
                     source_path("tests/engines/mock_engine.py").string(), behaviour, behaviour,
                     options);
}

bool mocks_are_gone() {
  std::istringstream ids(bytes_of("pids"));
  for (std::string id; ids >> id;) {
    // A zombie process still has its folder in /proc, but its command line is empty.
    if (std::ifstream("/proc/" + id + "/cmdline").peek() != EOF) {
      return false;
    }
  }
  return true;
}

}  // namespace ludolab::test
