#include <map>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/core/games/carcassonne/layout.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// 3  .     fcff  fcfc  ffrc  .       city5 runs from b3 to d3, and parts the fields of c3.
// 2  frcf  frrr  frfr  rfcr  ffcf    road2, road3 and road1 meet at b2; road3 goes on to d3.
// 1  cfdf  rfff* ffff* cfff  cfff    city1, city3 and city4 reach up; city2 is at a1's foot.
std::string village(std::string_view options = "") {
  return fmt::format("carcassonne-finale:map={}{}", source_path("tiles/village.txt").string(),
                     options);
}

/// Lists the places to which a meeple with a train can step from `place`.
std::string steps_from(const std::string& place, std::string_view options = "") {
  std::string steps;
  for (const std::string& move : legal_at(village(options), place + "=g city1 - 0")) {
    steps += (steps.empty() ? "" : " ") + move.substr(place.size() + 1);
  }
  return steps;
}

std::string village_after(std::string_view position, std::string_view moves,
                          std::string_view options = "") {
  const LoadedGame game = load(village(options));
  const Line line = line_of(game, position, moves);
  return line.to_move() == kNobody ? outcome_text(line.outcome())
                                   : game.rules->position_text(line.state());
}

TEST(Carcassonne, DerivesItsPlacesFromTheTiles) {
  EXPECT_EQ(steps_from("a1"), "b1 city1 city2");
  EXPECT_EQ(steps_from("b1"), "a1 b2 c1 road1");
  EXPECT_EQ(steps_from("b2"), "a2 b1 b3 c2 road1 road2 road3");
  EXPECT_EQ(steps_from("c3s"), "c2 city5");
  EXPECT_EQ(steps_from("c3n"), "city5");
  EXPECT_EQ(steps_from("d2"), "c2 city3 d3 e2 road3");
  EXPECT_EQ(steps_from("road1"), "b1 b2 road2 road3");
  EXPECT_EQ(steps_from("road2"), "a2 b2 city1 road1 road3");
  EXPECT_EQ(steps_from("road3"), "b2 c2 city5 d2 d3 road1 road2");
  EXPECT_EQ(steps_from("road3", ",roads=ends"), "b2 city5 d3 road1 road2");
}

TEST(Carcassonne, PlayersPlaceMeeplesAndThenPlebs) {
  const std::string spec = village(",meeples=3,plebs=players");
  EXPECT_THAT(legal_at(spec, "city1/city4 city2 - setup"), ElementsAre("city3", "city5"));
  EXPECT_EQ(legal_at(spec, "city1/city4/city5 city2/city3 - setup").size(), 5);
  EXPECT_EQ(legal_at(spec + ",start=any", "city1/city4 city2 - setup").size(), 5);
  EXPECT_EQ(village_after("", "city1 city2 a1 b1 c1 d1", ",meeples=1,plebs=players"),
            "city1 city2 a1=g/b1=y/c1=k/d1=g setup");
  EXPECT_EQ(line_of(load(spec), "", "city1 city2 city3 city4 city5 city1 a1").to_move(), 1);
}

TEST(Carcassonne, ChanceScattersThePlebsBeforeTheMeeplesCome) {
  const LoadedGame game = load(village(",meeples=1"));
  const std::string all_but_one = "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2 b3 c3n c3s";
  EXPECT_EQ(line_of(game, "", all_but_one).to_move(), kChance);
  EXPECT_EQ(line_of(game, "", all_but_one + " d3").to_move(), 0);
  EXPECT_EQ(line_of(game, "", all_but_one + " d3 city1").to_move(), 1);
  EXPECT_EQ(line_of(game, "", all_but_one + " d3 city1 city2 city1-a1").to_move(), 1);
  EXPECT_EQ(
      line_of(load(village(",meeples=1,first=1")), "", all_but_one + " d3 city1 city2").to_move(),
      1);
  EXPECT_THROW(line_of(game, "city1 - a1=g setup", ""), InputError);
}

TEST(Carcassonne, TrainsGrowAndFightByColoursAndThenLength) {
  EXPECT_EQ(village_after("b2=g city1 c2=y 0", "b2-c2"), "c2=gy city1 - 1");
  EXPECT_EQ(village_after("b2=gy/city1 c2=kkk/city1 - 0", "b2-c2"), "c2=gykkk/city1 city1 - 1");
  EXPECT_EQ(village_after("b2=g/city1 c2=kk/city1 - 0", "b2-c2"), "city1 c2=gkk/city1 - 1");
  EXPECT_EQ(village_after("b2=g/city1 c2=k/city1 - 0", "b2-c2"), "c2=gk/city1 city1 - 1");
  EXPECT_EQ(village_after("b2=g/city1 c2=k/city1 - 0", "b2-c2", ",tie=defender"),
            "city1 c2=gk/city1 - 1");
}

TEST(Carcassonne, ACityTakesOneMeepleWithATrain) {
  EXPECT_THAT(legal_at(village(), "a1 city3 c1=g 0"), ElementsAre("a1-b1"));
  EXPECT_THAT(legal_at(village(",alone=true"), "a1 city3 c1=g 0"),
              ElementsAre("a1-b1", "a1-city1", "a1-city2"));
  EXPECT_THAT(legal_at(village(), "c3n=g city3/city5=y! - 0"), ElementsAre("pass"));
  EXPECT_THAT(legal_at(village(), "c3s/c2=k/city5=y! city3 - 0"),
              testing::Not(testing::Contains("c3s-c2")));
}

TEST(Carcassonne, EndsInFourWays) {
  EXPECT_EQ(village_after("a1=gy b2/city3=kk! c1=g 0", "a1-city1"),
            "seat 0 wins (no meeple in play)");
  EXPECT_EQ(village_after("a1=gy/b3 b2/city3=kkkk! - 0", "a1-city1"), "seat 1 wins (no pleb left)");
  EXPECT_EQ(village_after("a1=g/b3/city2=g!/city4=g! b2/city3=k!/city5=y! c1=g 0", "a1-city1"),
            "a draw (no free city)");
  EXPECT_EQ(village_after("a1=g b2/city3=k! - 0", "a1-b1 b2-c2", ",limit=1"),
            "seat 1 wins (move limit)");
}

TEST(Carcassonne, GeneratesLegalMapsOfTheBaseGame) {
  std::set<std::string> maps;
  for (int seed = 0; seed < 10; ++seed) {
    const auto layout = carcassonne::Layout::generate(seed);
    std::map<char, int> signs;
    std::string rows;
    for (int row = layout.rows() - 1; row >= 0; --row) {
      rows += ';';
      for (int column = 0; column < layout.columns(); ++column) {
        const std::string& tile = layout.at({column, row});
        rows += tile.empty() ? ". " : tile + ' ';
        std::ranges::for_each(tile, [&](char sign) { ++signs[sign == 'd' ? 'c' : sign]; });
      }
    }
    // The published list of tiles has these sides, and six monasteries.
    EXPECT_EQ(signs, (std::map<char, int>{{'c', 79}, {'r', 94}, {'f', 115}, {'*', 6}}));
    // The map reader refuses sides that don't match and disconnected tiles, so this validates it.
    EXPECT_EQ(run("show \"carcassonne-finale:map=m{ludolab-map 1" + rows + "}\"").out,
              run(fmt::format("show carcassonne-finale:map={}", seed)).out);
    maps.insert(rows);
  }
  EXPECT_EQ(maps.size(), 10);
}

TEST(Carcassonne, ASeedKeepsItsMapSoThatLogsStillOpen) {
  EXPECT_EQ(run("show carcassonne-finale").out,
            bytes_of(source_path("tests/data/carcassonne-map-1.txt")));
}

TEST(Carcassonne, ABooksOpeningsReachPastThePlebs) {
  const ScratchFolder folder;
  run_json(
      "book carcassonne-finale --out book.txt --openings 1 --agent greedy --tolerance 0.5 --seed "
      "1");
  EXPECT_THAT(bytes_of("book.txt"), HasSubstr(" city"));
}

TEST(Carcassonne, LosesNoPleb) {
  const LoadedGame game = load("carcassonne-finale:map=4,limit=1000");
  for (const AnyState& state : random_states(game, 1, 2000)) {
    const std::string text = game.rules->position_text(state);
    std::string plebs;
    bool is_a_train = false;
    for (const char letter : text) {
      is_a_train = letter == '=' || (is_a_train && std::isalpha(letter) != 0);
      plebs += is_a_train && letter != '=' ? std::string(1, letter) : "";
    }
    std::ranges::sort(plebs);
    ASSERT_TRUE(text.ends_with("setup") || plebs == "gggggggkkkkkkkyyyyyyy") << text;
  }
}

TEST(Carcassonne, NamesWhatIsWrongWithAMap) {
  const ScratchFolder folder;
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"cfff\n", "must begin with the line 'ludolab-map 1'"},
           {"ludolab-map 2\ncfff\n", "version '2'"},
           {"ludolab-map 1\n", "no tile"},
           {"ludolab-map 1\n\ncfff cffr\n", "line 3: a road of b1 (cffr) meets a field of a1"},
           {"ludolab-map 1\ncfff . ffff\n", "no tiles join c1 to a1"},
           {"ludolab-map 1\ncfff ffff\nffff\n", "line 3: it has 1 place"},
           {"ludolab-map 1\ncfff,ffff,\n,ffff,ffff\n", "line 3 of 'map.txt' has an empty cell"},
           {"ludolab-map 1\ncfff\t\tffff\n", "line 2 of 'map.txt' has an empty cell"},
           {"ffff\nludolab-map 1\ncfff\n", "line 1 has a tile above"},
           {"ludolab-map 1\ncffx\n", "'cffx' is not a tile"},
           {"ludolab-map 1\nffff*\n", "needs a city"},
           {std::string(100'000, '\n'), "limit"}}) {
    write_bytes("map.txt", text);
    const Reply reply = run("show carcassonne-finale:map=map.txt");
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.err, HasSubstr(cause));
  }
}

TEST(Carcassonne, AMapReadsAsPeopleSaveItAndTravelsInTheLog) {
  const ScratchFolder folder;
  write_bytes("plain.txt", "ludolab-map 1\ncfff ffff*\nfcff fffc\n");
  write_bytes(
      "saved.txt",
      "\xef\xbb\xbfOur table\r\nLudolab-Map\t1\r\n\r\n CFFF;FFFF* # top\r\nfcff, fffc,\r\n");
  EXPECT_EQ(run("show carcassonne-finale:map=saved.txt").out,
            run("show carcassonne-finale:map=plain.txt").out);
  EXPECT_EQ(
      run_json(
          "selfplay carcassonne-finale:map=saved.txt --agent greedy --games 2 --seed 1")["game"],
      "carcassonne-finale:map=saved.txt");
  write_bytes("saved.txt", "ludolab-map 1\ncfff ffff\nfcff fffc\n");
  EXPECT_THAT(run("tune carcassonne-finale:map=saved.txt --run 1 --out w.toml").err,
              HasSubstr("with its present rules"));
  std::filesystem::remove("saved.txt");
  EXPECT_EQ(run_json("resume --games 4")["games"], 4);
  EXPECT_EQ(run("report --out report.html").status, 0);
}

}  // namespace
}  // namespace ludolab::test
