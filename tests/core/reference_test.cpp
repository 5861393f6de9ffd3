#include "reference/reference.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/core/games/carcassonne/layout.hpp"
#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/core/word_file.hpp"

#include "support/against_reference.hpp"
#include "support/designs.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ludolab::test {
namespace {

std::string packed_map(const carcassonne::Layout& layout) {
  std::string text = "ludolab-map 1";
  for (int row = layout.rows() - 1; row >= 0; --row) {
    text += '\n';
    for (int column = 0; column < layout.columns(); ++column) {
      const std::string& tile = layout.at({column, row});
      text += tile.empty() ? ". " : tile + ' ';
    }
  }
  return pack_words("seeded", text);
}

/// The references know neither the maps of seeds nor the standard tile set, so they get the tiles
/// as text.
std::string with_tiles_as_text(const std::string& full_spec) {
  Spec spec = Spec::parse(full_spec);
  for (auto& [name, value] : spec.settings) {
    if (name == "map" && !is_packed(value)) {
      value = packed_map(carcassonne::Layout::generate(std::stoi(value)));
    } else if (name == "tiles" && value == "standard") {
      value = pack_words(value, bytes_of(source_path("tiles/high-voltage.txt")));
    }
  }
  return spec.text();
}

std::unique_ptr<reference::Game> reference_for(const LoadedGame& game) {
  if (game.composed_rules) {
    return reference::any_composed(*game.composed_rules);
  }
  auto slow = game.is_composed ? nullptr : reference::start(with_tiles_as_text(game.full_spec));
  return slow ? std::move(slow) : reference::any_race(*game.race_rules);
}

/// Random play seldom crowds a camp or reaches a goal, so most moves are greedy ones.
void expect_same_game(const LoadedGame& game, std::uint64_t seed) {
  const auto greedy = make_player(registry(), game, "greedy").make_agent();
  RandomPlay<AnyGame> play(*game.rules);
  Random random(seed);
  expect_same_play(game, *reference_for(game), 1000, [&](const Line& line) {
    const bool whim = line.to_move() == kChance || random.below(4) < seed % 3 + 1;
    return whim ? play.draw(line.state(), random) : ask(*greedy, {}, line).move;
  });
}

class AgainstReference : public testing::TestWithParam<std::string> {};

TEST_P(AgainstReference, SameMovesAndWinners) {
  const LoadedGame game = load(GetParam());
  const int games = game.rules->max_moves() > 1000 ? 1 : 12;
  for (int seed = 0; seed < games; ++seed) {
    expect_same_game(game, seed);
  }
}

TEST(AgainstReferenceRace, RandomDesigns) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const LoadedGame game = random_design(seed);
    SCOPED_TRACE(game.full_spec);
    expect_same_game(game, seed);
  }
}

/// Returns a map of 4 by 4 tiles with random sides, most of which are not in the base game.
std::string random_map(Random& random) {
  std::array<std::array<std::string, 4>, 4> rows;
  const auto any_side = [&] { return "frc"[random.below(3)]; };
  const auto facing = [](char side) { return side == 'd' ? 'c' : side; };
  std::string text = "ludolab-map 1";
  for (int y = 0; y < 4; ++y) {
    text += '\n';
    for (int x = 0; x < 4; ++x) {
      std::string& tile = rows[y][x];
      tile = {y == 0 ? any_side() : facing(rows[y - 1][x][2]), any_side(), any_side(),
              x == 0 ? any_side() : facing(rows[y][x - 1][1])};
      if (std::ranges::count(tile, 'c') > 1 && random.below(3) == 0) {
        tile[tile.rfind('c')] = 'd';
      }
      text += tile + (random.below(5) == 0 ? "* " : " ");
    }
  }
  return pack_words("random", text);
}

/// It takes many games to meet conflicts between long trains.
TEST(AgainstReferenceCarcassonne, RandomMaps) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const LoadedGame game =
        load(fmt::format("carcassonne-finale:map={},meeples={},roads={},limit=30",
                         random_map(random), seed % 7 + 1, seed % 2 == 0 ? "along" : "ends"));
    SCOPED_TRACE(game.full_spec);
    expect_same_game(game, seed);
  }
}

/// Stored games on such maps rely on this.
TEST(AgainstReferenceCarcassonne, AMonasteryInsideACityIsNoGround) {
  const std::string spec = "carcassonne-finale:map=m{ludolab-map 1;fcff cdcc* fffc}";
  EXPECT_THAT(legal_at(spec, ""), testing::ElementsAre("a1", "c1"));
  expect_same_game(load(spec), 0);
}

/// These sets have what the standard one lacks, such as blank tiles, stations with several leads in
/// the bag, and a start without a station.
TEST(AgainstReferenceVoltage, OtherTileSets) {
  for (const char* tiles : {"start r.b.*;12 rrbb;4 gy.y*", "start rbgy*;9 rbgy*;9 gg..;9 yrry",
                            "start r...*;2 ....;4 b...*;4 g.g.;3 yyr.*;3 rb..*;2 rbrb",
                            "start rrbb;20 gygy;20 rbgg*"}) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
      const LoadedGame game = load(
          fmt::format("high-voltage:tiles=set{{ludolab-tiles 1;{}}},size=5,players={},match={}",
                      tiles, seed % 3 + 2, seed < 4));
      SCOPED_TRACE(game.full_spec);
      expect_same_game(game, seed);
    }
  }
}

std::vector<std::string> variants_with_a_reference() {
  std::vector<std::string> specs = variants();
  std::erase_if(specs, [](const std::string& spec) {
    const std::string name = Spec::parse(spec).name;
    return name == "xiangqi" || name == "entropy" || name == "pig";
  });
  return specs;
}

INSTANTIATE_TEST_SUITE_P(Variants, AgainstReference, testing::ValuesIn(variants_with_a_reference()),
                         kNameBySpec);

INSTANTIATE_TEST_SUITE_P(
    CrowdedBoards, AgainstReference,
    testing::Values("halma:size=5,pieces=10,limit=40", "halma:size=5,pieces=10,jump=free,limit=40",
                    "halma:size=6,pieces=6,players=4,goal=closest,jump=symmetric,limit=40",
                    "halma:size=8,pieces=13,players=4,limit=30",
                    "super-halma:size=7,pieces=6,limit=40", "super-halma:size=9,pieces=3,limit=40"),
    kNameBySpec);

// The variants set several options at once, which would hide a mix-up between them.
INSTANTIATE_TEST_SUITE_P(
    TileGames, AgainstReference,
    testing::Values("carcassonne-finale:map=3,plebs=players,tie=defender,start=any,limit=15",
                    "carcassonne-finale:map=4,meeples=2,first=1,start=any,limit=20",
                    "carcassonne-finale:map=5,meeples=1,plebs=players,alone=true",
                    "high-voltage:size=6,token=3"),
    kNameBySpec);

}  // namespace
}  // namespace ludolab::test
