#include <gmock/gmock.h>

#include "ludolab/records/importer.hpp"

#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

TEST(RecordFile, ReturnsEarlyAfterAStop) {
  const ScratchFolder folder;
  write_bytes("games.txt", "f5d6\nf5f5\nf5f6\nf5f4\n");
  const LoadedGame game = load("othello");
  records::RecordFile file("games.txt", registry().record_binding(game), "", "");

  std::stop_source stop_survey;
  const auto stop_at_a_bad_game = [&](const std::string& /*message*/) {
    stop_survey.request_stop();
  };
  EXPECT_EQ(file.survey(stop_at_a_bad_game, stop_survey.get_token()).games, 1);
  const records::RecordFile::Survey survey = file.survey(stop_at_a_bad_game);
  EXPECT_EQ(survey.games, 3);

  std::stop_source stop_copy;
  int visits = 0;
  const auto stop_at_the_second = [&](const GameRecord& /*game*/) {
    if (++visits == 2) {
      stop_copy.request_stop();
    }
  };
  file.for_each_game(survey.players, stop_at_the_second, stop_copy.get_token());
  EXPECT_EQ(visits, 2);
}

}  // namespace
}  // namespace ludolab::test
