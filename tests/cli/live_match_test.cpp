#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/display_width.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

/// A pseudo-terminal, and the text that a terminal would hold after its output.
class Screen : public PseudoTerminal {
 public:
  Screen(unsigned short columns, unsigned short rows) { resize(columns, rows); }

  [[nodiscard]] std::string for_stderr() const { return " 2>" + path(); }

  /// All lines, with those that have scrolled away.
  std::vector<std::string> lines() { return interpret(output()); }

  /// Waits until the lines meet the condition, and returns them as one text.
  template <class Condition>
  std::string once(Condition condition) {
    std::string text;
    EXPECT_TRUE(eventually([&] {
      const std::vector<std::string> now = lines();
      text = fmt::format("{}", fmt::join(now, "\n"));
      return condition(now, text);
    })) << text;
    return text;
  }

  std::string once_it_shows(const std::string& pattern) {
    return once([&](const auto& /*lines*/, const std::string& text) {
      return testing::Matches(ContainsRegex(pattern))(text);
    });
  }

 private:
  /// Knows returns, line feeds, and the sequences that move up and erase. A column is a byte here.
  static std::vector<std::string> interpret(std::string_view output) {
    std::vector<std::string> lines(1);
    std::size_t row = 0;
    std::size_t column = 0;
    for (std::size_t at = 0; at < output.size(); ++at) {
      if (output[at] == '\r') {
        column = 0;
      } else if (output[at] == '\n') {
        lines.resize(std::max(lines.size(), ++row + 1));
      } else if (output[at] != '\x1b') {
        lines[row].replace(column++, 1, 1, output[at]);
      } else if (const std::size_t end = output.find_first_of("AJKhlm", at); end < output.size()) {
        if (output[end] == 'A') {
          row -= std::stoul(std::string(output.substr(at + 2, end - at - 2)));
        } else if (output[end] == 'J' || output[end] == 'K') {
          lines.at(row).resize(column);
          lines.resize(output[end] == 'J' ? row + 1 : lines.size());
        }
        at = end;
      }
    }
    return lines;
  }
};

class LiveMatch : public testing::Test {
 protected:
  /// A test between equal agents, with bounds too close for a verdict.
  static constexpr std::string_view kEndless =
      "tournament tab --agent random:name=new random:name=old --sprt 0,0.01 --seed 1 --threads 1";

  ScratchFolder folder_;
};

TEST_F(LiveMatch, IsRedrawnInPlaceAndErasedByCtrlC) {
  Screen terminal(80, 24);
  Program program(std::string(kEndless) + terminal.for_stderr());
  const std::string frame =
      "^Playing[^\n]*\n\n"
      "# +name +Elo +95% +score +games +W-D-L +LOS\n"
      "(. +(new|old) [^\n]*% [^\n]*\n){2}"
      "LLR +-?0.[0-9]+ +H0 -2.94 \\[-+O-+\\] 2.94 H1\n"
      "Pentanomial: [0-9]+(, [0-9]+){4}\n"
      "Forfeits: none\n"
      "[0-9]+ games, about [0-9:]+ to [0-9:]+ left[^\n]*$";
  const std::string first = terminal.once_it_shows(frame);
  terminal.once([&](const auto& /*lines*/, const std::string& text) {
    return text != first && testing::Matches(ContainsRegex(frame))(text);
  });
  program.signal(SIGINT);
  EXPECT_THAT(terminal.once_it_shows("continues from there\n"),
              ContainsRegex("^Playing[^\n]*\nludolab: interrupted[^\n]*\n$"));
  EXPECT_EQ(program.wait(), 130);
  EXPECT_THAT(bytes_of("out.txt"), testing::Not(HasSubstr("\x1b")));
}

TEST_F(LiveMatch, FitsATerminalOfAnySize) {
  std::string command = "tournament tab --games 1000000000 --seed 1 --threads 1 --agent";
  for (int agent = 0; agent < 12; ++agent) {
    command += fmt::format(" random:name=一个名字很长的引擎-version-{}", agent);
  }
  Screen terminal(100, 30);
  const Program program(command + terminal.for_stderr());
  terminal.once_it_shows("\n12  一个名字很长的引擎-version-");
  // Size and content are awaited together, since the screen may be read while a frame is half
  // drawn.
  const auto fits_and_shows = [&](unsigned short columns, unsigned short rows,
                                  const char* pattern) {
    terminal.resize(columns, rows);
    terminal.once([&](const std::vector<std::string>& lines, const std::string& text) {
      // The first line announces the run.
      return lines.size() - 1 == rows &&
             std::all_of(lines.begin() + 1, lines.end(),
                         [&](const std::string& line) { return display_width(line) < columns; }) &&
             testing::Matches(ContainsRegex(pattern))(text);
    });
  };
  // The anchor has no error bar, and may stand in any row.
  fits_and_shows(40, 10, "一[^\n]*…[^\n]*±.*\n5  一[^\n]*…[^\n]*\nand 7 more\nForfeits");
  fits_and_shows(80, 3, "leads at");
  fits_and_shows(30, 1, "/1000000");
  fits_and_shows(2, 8, "…");
}

TEST_F(LiveMatch, KeepsMessagesAboveTheStandings) {
  Screen terminal(200, 24);
  const Program program(
      fmt::format("tournament othello --games 1000000 --seed 1 --threads 1 --agent random {}{}",
                  mock("hang", ",depth=1,timeout=500ms"), terminal.for_stderr()));
  EXPECT_THAT(terminal.once_it_shows("Forfeits: [1-9][0-9]* by hang \\(timeout\\)"),
              ContainsRegex("(^|\n)Playing[^\n]*\n(Game [0-9]+: hang forfeits[^\n]*\n)+\n# +name"));
}

TEST_F(LiveMatch, SelfPlayAndResumeShowTheSeats) {
  ASSERT_EQ(Program("selfplay tab --agent random --games 2 --seed 1 --threads 1").wait(), 0);
  Screen terminal(80, 24);
  const Program program("resume --games 1000000000" + terminal.for_stderr());
  terminal.once_it_shows("seat 1.*/1000000000 games, [0-9:]+ left");
}

TEST_F(LiveMatch, SaysHowToResumeAfterCtrlCHasEndedTheReaderOfItsOutput) {
  Program program(fmt::format("-c \"exec '{}' {} > >(cat)\"", LUDOLAB_PROGRAM, kEndless), "",
                  "bash");
  ASSERT_TRUE(eventually([] { return has_logged(2); }));
  program.signal(SIGTERM);
  EXPECT_EQ(program.wait(), 130);
  EXPECT_THAT(bytes_of("err.txt"), HasSubstr("ludolab resume"));
}

TEST_F(LiveMatch, NamesAnEngineThatIsSlowToStart) {
  write_bytes("seen", "");
  const Reply reply = run(fmt::format("analyse othello --agent {}", mock("slow-start")));
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.err, testing::StartsWith("Starting the engine 'slow-start'"));
}

TEST_F(LiveMatch, NamesACommandForTheCausesOfLaterForfeits) {
  const Reply reply =
      run("tournament xiangqi --agent greedy:tc=inf alphabeta:name=late --tc 1us --margin 0 "
          "--games 12 --seed 1 --threads 1");
  const std::string command = "export --db ludolab.db --run 1 --format pgn";
  EXPECT_THAT(reply.err, HasSubstr(command + " | grep TerminationDetails"));
  const std::string pgn = run(command).out;
  EXPECT_THAT(pgn.substr(pgn.find("[Round \"12\"]")),
              HasSubstr("[TerminationDetails \"late: it took"));
}

TEST_F(LiveMatch, ALogGetsTheKeyFiguresOfTheResult) {
  const Reply reply = run(std::string(kEndless) + " --games 200 --json");
  const auto result = nlohmann::json::parse(reply.out);
  const auto& first = result["standings"][0];
  EXPECT_THAT(
      reply.err,
      testing::EndsWith(fmt::format(
          "\n200/200 games, new at {:+.0f} ±{:.0f} Elo (W{} D{} L{}), LLR {:.2f} (-2.94, 2.94), "
          "pentanomial [{}], 0 forfeits\n",
          first["elo"].get<double>(), first["elo_error"].get<double>(), first["wins"].get<int>(),
          first["draws"].get<int>(), first["losses"].get<int>(),
          result["sprt"]["llr"].get<double>(),
          fmt::join(result["sprt"]["counts"].get<std::vector<int>>(), ", "))));
  EXPECT_THAT(reply.err, testing::Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace ludolab::test
