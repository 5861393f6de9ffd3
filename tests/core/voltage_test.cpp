#include <map>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "ludolab/util/text.hpp"

#include "support/command_line.hpp"
#include "support/files.hpp"

namespace ludolab::test {
namespace {

using testing::HasSubstr;

/// An independent implementation of the rules on a position's text: lines are groups of segments
/// that share a border.
class PlainVoltage {
 public:
  explicit PlainVoltage(const std::string& position) {
    for (const std::string_view item : split(split_words(position)[0], '/')) {
      tiles_[{item[0] - 'a', item[1] - '1'}] = item.substr(3);
    }
  }

  /// The colours of each line that links two stations.
  [[nodiscard]] std::multiset<std::string> links() const {
    std::vector<Group> groups;
    for (const auto& [cell, tile] : tiles_) {
      for (const char colour : std::string("rbgy")) {
        Group group{std::string(1, colour)};
        for (int side = 0; side < 4; ++side) {
          if (tile[side] == colour) {
            const Cell other = next(cell, side);
            group.borders.insert({cell.first + other.first, cell.second + other.second});
          }
        }
        if (group.borders.size() == 1) {
          group.stations.insert(cell);
        }
        std::erase_if(groups, [&](const Group& other) { return group.absorbs(other); });
        groups.push_back(group);
      }
    }
    std::multiset<std::string> lines;
    for (const Group& group : groups) {
      if (group.stations.size() == 2) {
        lines.insert(group.colours);
      }
    }
    return lines;
  }

  [[nodiscard]] std::vector<std::string> placements(std::string tile, int size, bool match) const {
    std::vector<std::string> moves;
    std::set<std::string> tried;
    for (const char turn : std::string("nesw")) {
      for (int index = tried.insert(tile).second ? 0 : size * size; index < size * size; ++index) {
        if (const Cell cell = {index % size, index / size}; fits(tile, cell, match)) {
          moves.push_back(fmt::format("{:c}{}{}", 'a' + cell.first, cell.second + 1, turn));
        }
      }
      tile = tile[3] + tile.substr(0, 3);
    }
    std::ranges::sort(moves);
    return moves.empty() ? std::vector<std::string>{"pass"} : moves;
  }

 private:
  using Cell = std::pair<int, int>;

  struct Group {
    std::string colours;
    std::set<Cell> borders;
    std::set<Cell> stations;

    bool absorbs(const Group& other) {
      if (std::ranges::find_first_of(borders, other.borders) == borders.end()) {
        return false;
      }
      colours += other.colours;
      borders.insert(other.borders.begin(), other.borders.end());
      stations.insert(other.stations.begin(), other.stations.end());
      return true;
    }
  };

  static Cell next(Cell cell, int side) {
    return {cell.first + std::array{0, 1, 0, -1}[side],
            cell.second + std::array{1, 0, -1, 0}[side]};
  }

  [[nodiscard]] bool fits(const std::string& tile, Cell cell, bool match) const {
    bool touches = false;
    for (int side = 0; side < 4; ++side) {
      if (const auto other = tiles_.find(next(cell, side)); other != tiles_.end()) {
        touches = true;
        if (match && (tile[side] == '.') != (other->second[(side + 2) % 4] == '.')) {
          return false;
        }
      }
    }
    return touches && !tiles_.contains(cell);
  }

  std::map<Cell, std::string> tiles_;
};

int sum_of(std::string_view numbers) {
  int sum = 0;
  for (const std::string_view number : split(numbers, '/')) {
    sum += std::stoi(std::string(number));
  }
  return sum;
}

void expect_plain_score(const std::string& position, int segments_for_a_token) {
  std::string all;
  int tokens = 0;
  for (const std::string& line : PlainVoltage(position).links()) {
    all += line;
    tokens += (static_cast<int>(line.size()) - 1) / segments_for_a_token + 1;
  }
  const auto count = [&](char colour) { return std::ranges::count(all, colour); };
  const auto words = split_words(position);
  EXPECT_EQ(words[3], fmt::format("{}/{}/{}/{}", count('r'), count('b'), count('g'), count('y')))
      << position;
  EXPECT_EQ(sum_of(words[4]), tokens) << position;
}

TEST(HighVoltage, AgreesWithAPlainReadingOfItsRules) {
  const std::vector<std::string> tiles = {"rbrb", "rrbb", "gb.b", "yg..", "g.g."};
  for (int seed = 0; seed < 24; ++seed) {
    const int size = 5 + seed % 4;
    const bool match = seed % 2 == 0;
    const int token = 1 + seed % 3;
    const LoadedGame game =
        load(fmt::format("high-voltage:size={},match={},token={},tiles=t{{ludolab-tiles 1;start "
                         "rbgy*;9 rbrb;25 rrbb;9 gb.b*;6 yg..*;3 g.g.}}",
                         size, match, token));
    for (const AnyState& state : random_states(game, seed, 200)) {
      const std::string position = game.rules->position_text(state);
      expect_plain_score(position, token);
      if (game.rules->to_move(state) >= 0) {
        ASSERT_EQ(legal_texts(game, state),
                  PlainVoltage(position).placements(tiles[position.back() - '1'], size, match))
            << position;
      }
    }
  }
}

TEST(HighVoltage, PaysTheCompaniesAndTheSeatThatCloses) {
  // Red leaves d4 to the north, yellow bends it east at d5, and a green lead ends it at e5.
  const std::string game =
      "show \"high-voltage:tiles=t{ludolab-tiles 1;start rbgy*;1 .yy.;1 ...g*}\" --moves ";
  EXPECT_THAT(run(game + "\"4 2 1 d5n 2 e5n\"").out,
              testing::AllOf(HasSubstr("red 1, blue 0, green 1, yellow 1"),
                             HasSubstr("seat 0 (yellow) 0, seat 1 (blue) 2"),
                             HasSubstr("seat 1 wins (highest total)")));
  EXPECT_THAT(run(game + "\"4 2 2 c4s 1 d5n\"").out,
              HasSubstr("seat 0 (yellow) 1, seat 1 (blue) 0"));
}

TEST(HighVoltage, IsCalledAReconstruction) {
  const ScratchFolder folder;
  for (const char* command :
       {"rules high-voltage", "games", "show high-voltage", "show high-voltage --svg",
        "tournament high-voltage:size=5 --agent random greedy --games 2 --seed 1", "runs"}) {
    EXPECT_THAT(run(command).out, HasSubstr("reconstruction")) << command;
  }
  run("report --run 1 --out run.html");
  EXPECT_THAT(bytes_of("run.html"),
              HasSubstr("Tournament of high-voltage:size=5 (a reconstruction)"));
}

TEST(HighVoltage, ACopyOfTheStandardSetIsTheSameGame) {
  const std::string copy =
      "perft high-voltage:tiles=" + source_path("tiles/high-voltage.txt").string();
  EXPECT_EQ(run_json(copy + " 4")["nodes"], run_json("perft high-voltage 4")["nodes"]);
  // There are 12 deals. Beside the start, a crossing fits 8 ways, two bends 16 and a station 12.
  EXPECT_EQ(run_json(copy + " 4")["nodes"], 12 * (6 * 8 + 6 * 16 + 12 * 12));
}

TEST(HighVoltage, NamesWhatIsWrongWithATileSet) {
  const ScratchFolder folder;
  for (const auto& [lines, cause] : std::vector<std::pair<std::string, std::string>>{
           {"1 rbrb", "one 'start' tile"},
           {"start r...*\n1 rbr.", "line 3: in 'rbr.', b must be on two sides"},
           {"start rr..*\n1 rbrb", "no segment leads to the station"},
           {"start r...*\n1 rrbb\n2 brrb", "line 4: 'brrb' is an earlier tile again"},
           {"start r...*\n100 rrbb", "from 1 to 99"},
           {("start r...*\n99 rrbb\n99 rrgg\n99 rryy\n99 bbgg\n99 bbyy\n99 ggyy\n99 rbrb\n99 rgrg\n"
             "99 ryry\n99 bgbg\n11 byby"),
            "line 13: it passes the limit of 1000 tiles"},
           {"start r...*\n1 rrb", "'rrb' is not a tile"}}) {
    write_bytes("tiles.txt", "ludolab-tiles 1\n" + lines);
    const Reply reply = run("show high-voltage:tiles=tiles.txt");
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace ludolab::test
