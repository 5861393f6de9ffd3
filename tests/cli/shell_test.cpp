#include <cstdlib>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/command_line.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace ludolab::test {
namespace {

using testing::HasSubstr;

/// Returns bash's completions of the last word.
std::string offered_by_bash(std::string_view words) {
  const ScratchFolder folder;
  write_bytes(
      "press-tab",
      fmt::format(R"(source '{}'; COMP_WORDS=('{}' {}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
                             _ludolab "$COMP_WORDS" "${{COMP_WORDS[-1]}}"; printf %s "${{COMPREPLY[*]}}")",
                  source_path("cli/completion.bash").string(), LUDOLAB_PROGRAM, words));
  EXPECT_EQ(Program("press-tab", "", "bash").wait(), 0);
  return bytes_of("out.txt");
}

TEST(Completion, OffersCommandsFlagsGamesAgentsAndChoices) {
  EXPECT_EQ(offered_by_bash("t"), "tournament train tune");
  EXPECT_EQ(offered_by_bash("stats ''"), "ratings sprt");
  EXPECT_EQ(offered_by_bash("perft sa"), "salta salto-lungo");
  EXPECT_EQ(offered_by_bash("tournament othello --ga"), "--games --gauntlet");
  EXPECT_EQ(offered_by_bash("selfplay tab --agent mc"), "mcts");
  EXPECT_EQ(offered_by_bash("engine xiangqi --protocol u"), "ucci uci ugi");
  EXPECT_EQ(offered_by_bash("runs --db ''"), "");
  EXPECT_EQ(offered_by_bash("nonsense ''"), "");
}

TEST(ManPage, ShowsEveryCommandAndGameWithoutAWarning) {
  const ScratchFolder folder;
  write_bytes("ludolab.6", run("--man").out);
  ASSERT_EQ(Program("--warnings -l ludolab.6", "LC_ALL=C.UTF-8 MANWIDTH=200", "man").wait(), 0);
  EXPECT_EQ(bytes_of("err.txt"), "");
  const std::string page = bytes_of("out.txt");
  for (const char* words :
       {"tournament GAME", "stats sprt", "--opening-plies N", "salta", "mcts"}) {
    EXPECT_THAT(page, HasSubstr(words));
  }
}

}  // namespace
}  // namespace ludolab::test
