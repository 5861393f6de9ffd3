#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace ludolab::test {

/// Runs ludolab, or another program, in a process group of its own, as a shell would. Its output
/// goes to out.txt and err.txt.
class Program {
 public:
  /// The shell parses the arguments `words`. `before` is shell text to put before the command.
  explicit Program(std::string_view words, std::string_view before = "",
                   std::string_view program = LUDOLAB_PROGRAM);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// Sends a signal to the whole process group, as a terminal does.
  void signal(int number) const;

  /// Returns the exit status, or 128 plus the signal that ended the program.
  int wait();

 private:
  pid_t id_ = 0;
};

/// A pseudo-terminal, to which a Program's streams can be redirected by its path.
class PseudoTerminal {
 public:
  PseudoTerminal();
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;
  ~PseudoTerminal();

  [[nodiscard]] const std::string& path() const { return path_; }
  void type(std::string_view keys) const;
  void resize(unsigned short columns, unsigned short rows) const;
  /// What programs have written, after the text that was last waited for.
  const std::string& output();
  /// Whether the text appears within a minute, after the one that was last waited for.
  bool shows(std::string_view text);
  /// Whether the terminal echoes, collects lines and turns Ctrl-C into a signal, as at first.
  [[nodiscard]] bool is_in_cooked_mode() const;

 private:
  int master_;
  int slave_ = -1;  ///< kept open, so that the modes outlast the program
  std::string path_;
  std::string unread_;
};

/// Returns the ids of the processes that run this executable.
std::vector<pid_t> processes_of(const std::filesystem::path& program);

/// Whether the condition comes true within a minute.
bool eventually(const std::function<bool()>& condition);

/// Whether the latest run in ludolab.db has at least this many games.
bool has_logged(int games);

/// Returns the quoted agent spec for tests/engines/mock_engine.py with the behaviour `behaviour`.
std::string mock(std::string_view behaviour, std::string_view options = "");

/// Whether all mock engines that wrote their ids to the working folder have exited.
bool mocks_are_gone();

}  // namespace ludolab::test
