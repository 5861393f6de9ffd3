#include <thread>

#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/selfplay/log/writer.hpp"

#include "support/files.hpp"
#include "support/matchers.hpp"

namespace ludolab::test {
namespace {

sqlite::Database database(const char* path) { return {path, sqlite::Database::Access::kCreate}; }

class Log : public testing::Test {
 protected:
  static std::vector<GameRecord> games_in(const char* path) {
    LogReader reader(path);
    std::vector<GameRecord> games;
    reader.for_each_game(reader.run({}), [&](const GameRecord& game) { games.push_back(game); });
    return games;
  }

  ScratchFolder folder_;
  const RunRecord run_ = {
      .kind = "tournament",
      .game = "tab",
      .settings = {.games = 2, .seed = INT64_MAX},
      .players = {{"'); DROP TABLE games; --", "random"},
                  {"b", "greedy", "0f", std::make_shared<const std::string>("text")}}};
  const GameRecord game_ = {
      .slot = {0, 0, 0, {1, 0}},
      .seed = 99,
      .opening_plies = 1,
      .plies = {{"1"}, {"i1-i2", 0, 0.625, 3, 5'000'000'000, 77, {}, "i1-i2 2", "cp 88"}},
      .winners = 2,
      .reason = "why",
      .final_position = "there"};
};

TEST_F(Log, GivesBackWhatWasWritten) {
  LogWriter("a.db", run_).append({&game_, 1});
  const LoggedRun run = LogReader("a.db").run(1);
  EXPECT_EQ(run.players[0].name, run_.players[0].name);
  EXPECT_EQ(*run.players[1].weights_bytes, "text");
  EXPECT_EQ(run.settings.seed, INT64_MAX);
  EXPECT_EQ(run.games, 1);
  const GameRecord game = games_in("a.db").at(0);
  EXPECT_EQ(
      std::tie(game.slot.players, game.seed, game.winners, game.reason, game.final_position),
      std::tie(game_.slot.players, game_.seed, game_.winners, game_.reason, game_.final_position));
  EXPECT_THAT(game.plies,
              testing::ElementsAre(testing::FieldsAre("1", kChance, std::nullopt, 0, 0, 0,
                                                      testing::IsEmpty(), "", ""),
                                   testing::FieldsAre("i1-i2", 0, 0.625, 3, 5'000'000'000, 77,
                                                      testing::IsEmpty(), "i1-i2 2", "cp 88")));
}

TEST_F(Log, AnyNameIsJustAFile) {
  for (const char* path : {":memory:", "file:a?mode=memory", "100% #1.db"}) {
    LogWriter(path, run_).append({&game_, 1});
    EXPECT_TRUE(std::filesystem::exists(path));
    EXPECT_EQ(sqlite::Database(path, sqlite::Database::Access::kFrozen)
                  .integer_of("SELECT count(*) FROM games"),
              1);
  }
}

TEST_F(Log, TheViewHasARowForEachPly) {
  LogWriter("a.db", run_).append({&game_, 1});
  EXPECT_EQ(database("a.db").integer_of(
                "SELECT nodes FROM plies WHERE move = 'i1-i2' AND ply = 1 AND NOT opening"
                " AND score = 0.625 AND depth = 3 AND microseconds = 77"
                " AND pv = 'i1-i2 2' AND own_score = 'cp 88'"),
            5'000'000'000);
}

TEST_F(Log, VersionOneOpensWhole) {
  database("old.db").execute(bytes_of(source_path("tests/data/log-v1.sql")));
  const std::vector<GameRecord> games = games_in("old.db");
  ASSERT_EQ(games.size(), 2);
  EXPECT_THAT(games[1].slot.players, testing::ElementsAre(1, 0));
  EXPECT_EQ(games[1].plies.size(), 8);
  EXPECT_EQ(games[1].reason, "ply cap");
  GameRecord game = game_;
  game.plies.front().visits = {{"a", 3}, {"b", 1}};
  LogWriter writer("old.db", run_);
  writer.append({&game, 1});
  EXPECT_EQ(writer.run(), 2);
  EXPECT_EQ(games_in("old.db").front().plies.front().visits, game.plies.front().visits);
  EXPECT_EQ(LogReader("old.db").run(1).games, 2);
  EXPECT_EQ(LogReader("old.db").run(1).players[0].name, "alphabeta:depth=2");
}

TEST_F(Log, VersionTwoOpensWholeAndGainsTags) {
  database("old.db").execute(bytes_of(source_path("tests/data/log-v2-jobs.sql")));
  const std::int64_t games = database("old.db").integer_of("SELECT count(*) FROM games");
  const std::size_t latest = games_in("old.db").size();
  EXPECT_EQ(latest, LogReader("old.db").run({}).games);
  GameRecord game = game_;
  game.tags = {{"Event", "a \"b\""}, {"Date", "1981"}};
  LogWriter("old.db", run_).append({&game, 1});
  EXPECT_THAT(games_in("old.db").at(0).tags,
              testing::ElementsAre(testing::FieldsAre("Event", "a \"b\""),
                                   testing::FieldsAre("Date", "1981")));
  EXPECT_EQ(database("old.db").integer_of("SELECT count(*) FROM games"), games + 1);
}

TEST_F(Log, VersionThreeOpensWhole) {
  database("old.db").execute(bytes_of(source_path("tests/data/log-v3.sql")));
  EXPECT_THAT(games_in("old.db").at(0).tags, testing::Contains(testing::FieldsAre("Komi", "8.00")));
  EXPECT_EQ(LogReader("old.db").annotation(LogReader("old.db").run({}), game_), std::nullopt);
  const std::int64_t plies = database("old.db").integer_of("SELECT count(*) FROM plies");
  LogWriter("old.db", run_).append({&game_, 1});
  EXPECT_EQ(database("old.db").integer_of("SELECT count(*) FROM plies WHERE pv IS NULL"),
            plies + 1);
  EXPECT_EQ(games_in("old.db").at(0).plies.at(1).pv, "i1-i2 2");
}

TEST_F(Log, VersionFourOpensWhole) {
  database("old.db").execute(bytes_of(source_path("tests/data/log-v4.sql")));
  const GameRecord game = games_in("old.db").at(0);
  EXPECT_THAT(game.plies.at(8).pv, testing::StartsWith(game.plies[8].move + ' '));
  LogReader reader("old.db");
  EXPECT_GT(reader.annotation(reader.run({}), game).value_or(Annotation()).worst_loss(), 0);
}

TEST_F(Log, TheLatestAnnotationOfEachGameCounts) {
  LogWriter writer("a.db", run_);
  writer.append({&game_, 1});
  writer.annotate({0, "1", "first", 0.2, {{}, {0.75, 0.5, "a1-a2"}}});
  LogReader reader("a.db");
  const LoggedRun run = reader.run({});
  EXPECT_THAT(reader.games_with_blunders(run, 9), testing::ElementsAre(0));
  writer.annotate({0, "2", "second", 0.2, {{}, {0.75, 0.125, "a1-a3"}}});
  EXPECT_THAT(reader.games_with_blunders(run, 9), testing::IsEmpty());
  EXPECT_EQ(reader.annotation(run, game_).value_or(Annotation()).judge, "second");
  EXPECT_THAT(reader.annotation(run, game_, "1").value_or(Annotation()).plies.at(1),
              testing::FieldsAre(0.75, 0.5, "a1-a2"));
}

TEST_F(Log, OtherFilesAreRefusedUntouched) {
  write_bytes("notes.txt", "not a database, but somebody's notes\n");
  write_bytes("byte.txt", "x");
  database("other.db").execute("CREATE TABLE things (name)");
  LogWriter("newer.db", run_).append({});
  database("newer.db").execute("PRAGMA user_version = 999");
  for (const char* path : {"notes.txt", "byte.txt", "other.db", "newer.db"}) {
    const std::string before = bytes_of(path);
    EXPECT_THAT([&] { LogWriter(path, run_); }, refuses(path));
    EXPECT_THAT([&] { LogReader{path}; }, refuses(path));
    EXPECT_EQ(bytes_of(path), before) << path;
  }
}

TEST_F(Log, ADamagedGameIsNamed) {
  for (const std::string damage :
       {"moves = '['", "agents = '[0,7]'", "winners = '[40]'", "nodes = '[]'"}) {
    LogWriter("a.db", run_).append({&game_, 1});
    database("a.db").execute("UPDATE games SET " + damage);
    EXPECT_THAT([] { games_in("a.db"); }, refuses("game 0 is damaged")) << damage;
  }
}

TEST_F(Log, SeveralRunsCanCreateAndWriteItAtOnce) {
  {
    std::vector<std::jthread> writers(4);
    for (std::jthread& writer : writers) {
      writer = std::jthread([&] { LogWriter("a.db", run_).append({&game_, 1}); });
    }
  }
  EXPECT_THAT(
      LogReader("a.db").runs(),
      testing::AllOf(testing::SizeIs(4), testing::Each(testing::Field(&LoggedRun::games, 1))));
}

}  // namespace
}  // namespace ludolab::test
