#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "ludolab/core/spec.hpp"
#include "ludolab/util/text.hpp"

#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

/// Checks each registered game against its rows in the tables of tests/data. It must have some.
class Conformance : public testing::TestWithParam<std::string> {
 protected:
  static bool is_ours(std::string_view spec) { return Spec::parse(spec).name == GetParam(); }
};

TEST_P(Conformance, PerftAgreesWithIndependentCounts) {
  int checked = 0;
  for (const auto& row : data_rows("perft.tsv")) {
    if (is_ours(row[0])) {
      const LoadedGame game = load(row[0]);
      const AnyState state = line_of(game, "", row[1]).state();
      for (const LastPly last : {LastPly::kCounted, LastPly::kPlayed}) {
        EXPECT_EQ(game.rules->perft(state, std::stoi(row[2]), last), std::stoull(row[3]))
            << row[0] << " after " << row[1];
      }
      ++checked;
    }
  }
  EXPECT_GT(checked, 0);
}

void expect_replay(const nlohmann::json& record) {
  const LoadedGame game = load(record["game"].get<std::string>());
  const std::string moves = record["moves"];
  Line line(*game.rules);
  std::vector<std::size_t> counts;
  for (const std::string_view move : split_words(moves)) {
    counts.push_back(game.rules->legal_moves(line.state()).size());
    line.play_text(move);
  }
  EXPECT_EQ(counts, record["legal_counts"].get<std::vector<std::size_t>>()) << game.spec;
  ASSERT_EQ(line.to_move(), kNobody) << game.spec;
  EXPECT_EQ(game.rules->outcome(line.state()).winning_seats(),
            record["winners"].get<std::vector<Seat>>())
      << game.spec;
}

TEST_P(Conformance, WholeGamesReplay) {
  if (load(GetParam()).composed_rules) {
    return;  // Its whole games are compared with the reference interpreter's.
  }
  const std::string text = bytes_of(source_path("tests/data/games.jsonl"));
  int checked = 0;
  for (const std::string_view row : split(trim(text), '\n')) {
    if (const auto record = nlohmann::json::parse(row);
        is_ours(record["game"].get<std::string>())) {
      expect_replay(record);
      ++checked;
    }
  }
  EXPECT_GT(checked, 0);
}

/// Xiangqi has tables of its own, and the tile games' rulings are ours alone.
std::vector<std::string> games_in_the_tables() {
  std::vector<std::string> names = names_of(builtin_registry().games());
  for (const char* name : {"xiangqi", "carcassonne-finale", "high-voltage"}) {
    std::erase(names, name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Games, Conformance, testing::ValuesIn(games_in_the_tables()), kNameBySpec);

}  // namespace
}  // namespace ludolab::test
