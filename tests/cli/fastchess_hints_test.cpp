#include "ludolab/cli/fastchess_hints.hpp"

#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using testing::HasSubstr;

/// The error of a command that must be refused, as one line.
std::string unwrapped_error(const std::string& command) {
  const Reply reply = run(command);
  EXPECT_EQ(reply.status, 2) << command;
  return fmt::format("{}", fmt::join(split_words(reply.err), " "));
}

TEST(FastchessHints, AreTheRowsOfTheDocs) {
  std::vector<std::string> documented;
  for_each_line(bytes_of(source_path("docs/from-fastchess.md")), [&](std::string_view line, int) {
    if (line.starts_with("| `")) {
      std::erase(documented.emplace_back(line), '`');
    }
  });
  std::vector<std::string> rows;
  for (const cli::Hint& hint : cli::fastchess_hints()) {
    rows.push_back(
        fmt::format("| {} | {} |", fmt::join(split_words(hint.theirs), ", "), hint.ours));
  }
  EXPECT_THAT(documented, testing::ElementsAreArray(rows));
}

TEST(FastchessHints, NameOnlyFlagsThatExist) {
  const std::string help =
      run("tournament --help").out + run("export --help").out + run("--help").out;
  for (const cli::Hint& hint : cli::fastchess_hints()) {
    for (const std::string_view word : split_words(hint.ours)) {
      // A word that ends a quotation is an engine's argument.
      if (word.starts_with("--") && !word.ends_with('"')) {
        EXPECT_THAT(help, HasSubstr(std::string(word.substr(0, word.find_first_of(",;")))));
      }
    }
  }
}

TEST(FastchessHints, EveryFlagAndKeyGetsItsRow) {
  const ScratchFolder folder;
  for (const cli::Hint& hint : cli::fastchess_hints()) {
    for (const std::string_view word : split_words(hint.theirs)) {
      const std::string typed = fmt::format("{}{}", word.starts_with('-') ? "" : "-each ", word);
      EXPECT_THAT(unwrapped_error(typed), HasSubstr(std::string(hint.ours)));
      if (word != "-help") {
        EXPECT_THAT(unwrapped_error("tournament xiangqi " + typed),
                    HasSubstr(std::string(hint.ours)));
      }
    }
  }
  EXPECT_TRUE(std::filesystem::is_empty("."));
}

TEST(FastchessHints, ReachTheirSpellingsAmongOurs) {
  const ScratchFolder folder;
  for (const auto& [words, hint] : std::vector<std::pair<std::string, std::string>>{
           {"random --concurrency 4", "--threads N"},
           {"random --rounds=4", "--games N"},
           {"random -each tc=1 -pgnout file=x.pgn", "--with-search"},
           {"random --sprt elo0=0 elo1=5", "--sprt 0,5"},
           {"random --sprt elo0=0,elo1=5", "--sprt 0,5"},
           {"cmd=./new proto=uci", "uci:cmd=./new"},
           {"uci:cmd=./new,proto=uci", "the agent's kind"},
           {"uci:cmd=./new,st=0.1", "time=100ms"},
           {"uci:cmd=./new,ponder", "ponder no equivalent"},
           {"uci:cmd=./new --log file=x.log", "write --log x.log"},
           {"random --pgn x.pgn", "export --format pgn"},
           {"auto:option.Hash=64", "hash=64"},
           {"uci:cmd=./none,option.Hash=64,depth=3", "no program './none'"}}) {
    EXPECT_THAT(unwrapped_error("tournament xiangqi --agent random " + words), HasSubstr(hint));
  }
  EXPECT_THAT(unwrapped_error("tournament xiangqi --games 2 -openings plies=8"),
              testing::Not(testing::AnyOf(HasSubstr("depth=N"), HasSubstr("--games N"))));
}

}  // namespace
}  // namespace ludolab::test
