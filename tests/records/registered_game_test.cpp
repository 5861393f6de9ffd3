#include <gmock/gmock.h>

#include "ludolab/records/sgf.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string row_as_letter(std::string_view move) {
  return {move[0], static_cast<char>(move[1] - '1' + 'a')};
}

std::string row_as_digit(std::string_view move) {
  return {move[0], static_cast<char>(move.back() - 'a' + '1')};
}

/// Adds a game that borrows Othello's rules, and registers only its names and coordinates.
Registry registry_with_flip() {
  Registry extended = builtin_registry();
  extended.add_game({.name = "flip",
                     .load = [](Options& /*options*/) { return load("othello"); },
                     .record_conventions = {.title = "Flip",
                                            .formats = {&records::kSgf, 1},
                                            .sgf = {.game_number = 99,
                                                    .read_move = row_as_digit,
                                                    .write_move = row_as_letter}},
                     .engine_conventions = {
                         .gtp = {.name = "Flip", .coordinates = {row_as_letter, row_as_digit}}}});
  return extended;
}

class RegisteredGame : public testing::Test {
 protected:
  ScratchFolder folder;
  Registry offered = registry_with_flip();
};

TEST_F(RegisteredGame, ServesGtpUnderItsOwnNameAndCoordinates) {
  const Reply reply =
      run("engine flip --protocol gtp --agent random --seed 1", offered,
          "list_games\nset_game Othello\nboardsize 8\nplay black fe\ngenmove white\n");
  EXPECT_THAT(reply.out, testing::MatchesRegex(
                             "= Flip\n\n\\? unsupported game\n\n= \n\n= \n\n= (df|fd|ff)\n\n"));
}

TEST_F(RegisteredGame, DrivesAGtpEngine) {
  write_bytes("engine.sh", R"(while read -r line; do
    echo "$line" >>sent.txt
    case $line in list_commands) answer=set_game ;; genmove*) answer=df ;; *) answer= ;; esac
    printf '= %s\n\n' "$answer"
  done)");
  const json result =
      run_json("analyse flip --moves f5 --agent \"gtp:cmd=sh engine.sh\" --seed 1", offered);
  EXPECT_EQ(result["best"], "d6");
  EXPECT_THAT(bytes_of("sent.txt"),
              HasSubstr("set_game Flip\nboardsize 8\nclear_board\nplay black fe\ngenmove white\n"));
}

TEST_F(RegisteredGame, ReadsAndWritesSgf) {
  write_bytes("games.sgf",
              "(;GM[99]SZ[8]PB[a]PW[b]RE[W+R];B[fe];W[df])\n(;GM[2];B[fe])\n(;GM[99]AB[aa])");
  EXPECT_THAT(
      run_json("import flip games.sgf", offered)["errors"].get<std::vector<std::string>>(),
      testing::ElementsAre(HasSubstr("a game of '2', not Flip"), HasSubstr("it sets up stones")));
  EXPECT_EQ(exported()[0]["moves"], json({"f5", "d6"}));
  EXPECT_EQ(run("export --format sgf", offered).out,
            "(;GM[99]FF[4]CA[UTF-8]SZ[8]PB[a]PW[b]RE[W+R]\n;B[fe];W[df])\n");
}

TEST_F(RegisteredGame, IsRefusedWhatItDidNotRegister) {
  write_bytes("games.sgf", "(;GM[99];B[fe])");
  EXPECT_THAT(run("import flip games.sgf --format ggf", offered).err,
              HasSubstr("the format ggf is for othello, not flip"));
  EXPECT_THAT(run("import tab games.sgf", offered).err,
              HasSubstr("the format sgf is for othello and flip, not tab"));
  EXPECT_THAT(
      run("engine flip --protocol nboard", offered).err,
      HasSubstr("nboard is a protocol for othello, and does not suit flip; these do: gtp, ugi"));
  EXPECT_THAT(run("engine --help", offered).out,
              HasSubstr("gtp for othello and flip; nboard for othello"));
}

}  // namespace
}  // namespace ludolab::test
