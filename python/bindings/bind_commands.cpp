#include <array>
#include <istream>
#include <ostream>
#include <streambuf>

#include <poll.h>
#include <unistd.h>

#include "ludolab/cli/dispatch.hpp"

#include "python_agent.hpp"

namespace ludolab::python {
namespace {

/// Gives each line that is written to a Python function, as bytes.
class LineWriter final : public std::streambuf {
 public:
  LineWriter(const py::function& write, BackgroundWork& work) : write_(write), work_(work) {}

 protected:
  int_type overflow(int_type letter) override {
    line_ += traits_type::to_char_type(letter);
    if (letter == '\n') {
      sync();
    }
    return letter;
  }

  int sync() override {
    if (!line_.empty()) {
      work_.call_python([&] { write_(py::bytes(line_)); });
      line_.clear();
    }
    return 0;
  }

 private:
  const py::function& write_;
  BackgroundWork& work_;
  std::string line_;
};

/// The standard input, which ends at a stop request.
class StoppableInput final : public std::streambuf {
 public:
  explicit StoppableInput(std::stop_token stop) : stop_(std::move(stop)) {}

 protected:
  int_type underflow() override {
    constexpr int kPollMilliseconds = 20;
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    while (!stop_.stop_requested() && poll(&input, 1, kPollMilliseconds) <= 0) {
    }
    const ssize_t size = stop_.stop_requested() ? 0 : read(input.fd, bytes_.data(), bytes_.size());
    if (size <= 0) {
      return traits_type::eof();
    }
    setg(bytes_.data(), bytes_.data(), bytes_.data() + size);
    return traits_type::to_int_type(bytes_.front());
  }

 private:
  std::stop_token stop_;
  std::array<char, 4096> bytes_{};
};

void run_command(const std::vector<std::string>& args, const py::dict& given_agents,
                 const py::function& write_output, const py::function& write_diagnostics) {
  BackgroundWork work;
  const py::dict agents = given_agents.attr("copy")();  // keeps them alive
  Registry with_python = registry();
  with_python.add_search(python_agent_kind(agents, work));
  StoppableInput input(work.stop());
  LineWriter output(write_output, work);
  LineWriter diagnostics(write_diagnostics, work);
  std::istream in(&input);
  std::ostream out(&output);
  std::ostream err(&diagnostics);
  work.run([&] {
    cli::dispatch(args,
                  {.registry = with_python, .in = in, .out = out, .err = err, .stop = work.stop()});
    out.flush();
  });
}

}  // namespace

void bind_commands(py::module_& module) { module.def("run_command", run_command); }

}  // namespace ludolab::python
