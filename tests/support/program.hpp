#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace ludolab::test {

/// The real program, or another, in a process group of its own, as a shell would start it. It
/// writes to out.txt and err.txt.
class Program {
 public:
  /// `words` and `before` are for the shell.
  explicit Program(std::string_view words, std::string_view before = "",
                   std::string_view program = LUDOLAB_PROGRAM);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// To its whole group, as a terminal does.
  void signal(int number) const;

  /// Its exit status, or 128 plus the signal that ended it.
  int wait();

 private:
  pid_t id_ = 0;
};

/// Those that run this file.
std::vector<pid_t> processes_of(const std::filesystem::path& program);

/// Whether the condition comes true within a minute.
bool eventually(const std::function<bool()>& condition);

/// Whether the latest run in ludolab.db has at least this many games.
bool has_logged(int games);

/// An agent's spec, in quotes, for tests/engines/mock_engine.py with this habit.
std::string mock(std::string_view habit, std::string_view options = "");

/// Whether every process that a mock has noted in the working folder is gone.
bool mocks_are_gone();

}  // namespace ludolab::test
