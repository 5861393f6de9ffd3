#include "ludolab/eval/linear/table_shape.hpp"

#include <set>

#include <gmock/gmock.h>

#include "ludolab/eval/linear/phase_labels.hpp"
#include "ludolab/util/join.hpp"

#include "support/games.hpp"

namespace ludolab::test {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::UnorderedElementsAre;

/// The labels, joined by '|', of the entries that seat 0 has in one table.
std::set<std::string> active_labels(const LoadedGame& game, const AnyState& state,
                                    std::string_view name) {
  const WeightLayout layout = game.features->weight_layout();
  const FeatureTable& table = *std::ranges::find(layout.tables, name, &FeatureTable::name);
  std::vector<EntryCount> counts;
  game.features->append_entries(state, 0, counts);
  const LabelledTable labelled(*game.features, table);
  std::set<std::string> found;
  for (const LabelledEntry& entry : labelled.entries) {
    const std::size_t index = start_of(layout.tables, name) + entry.entry;
    if (std::ranges::any_of(counts, [&](EntryCount count) { return count.entry == index; })) {
      std::vector<std::string> labels;
      labels.reserve(entry.labels.size());
      for (const std::size_t label : entry.labels) {
        labels.push_back(labelled.axes[labels.size()].labels[label]);
      }
      found.insert(join(labels, "|"));
    }
  }
  return found;
}

std::set<std::string> labels_after(std::string_view spec, std::string_view moves,
                                   std::string_view table, std::string_view position = "") {
  const LoadedGame game = load(spec);
  return active_labels(game, line_of(game, position, moves).state(), table);
}

TEST(TableShapes, LabelEveryEntryThatOccursInEveryVariant) {
  for (const std::string& spec : variants()) {
    const LoadedGame game = load(spec);
    const WeightLayout layout = game.features->weight_layout();
    std::vector<bool> is_labelled(layout.rows());
    for (const FeatureTable& table : layout.tables) {
      for (const LabelledEntry& entry : LabelledTable(*game.features, table).entries) {
        is_labelled[start_of(layout.tables, table.name) + entry.entry] = true;
      }
    }
    std::vector<EntryCount> counts;
    for (const AnyState& state : random_states(game, 1, 100)) {
      if (game.rules->to_move(state) != kNobody) {
        game.features->append_entries(state, 0, counts);
      }
    }
    EXPECT_TRUE(std::ranges::all_of(counts, [&](EntryCount count) -> bool {
      return is_labelled[count.entry];
    })) << spec;
  }
}

TEST(TableShapes, OthellosPatternsReadAsTheBoardDoes) {
  // Black is to move, with a1 and b1 against White's c1 and b2.
  const std::string board = "XXO------O-----------------OX------XO--------------------------- X";
  EXPECT_THAT(labels_after("othello", "", "corner_2x5", board),
              IsSupersetOf({"X  X  O  .  .  .  O  .  .  .", "X  .  .  .  .  X  O  .  .  ."}));
  EXPECT_THAT(labels_after("othello", "", "diagonal_8", board),
              UnorderedElementsAre(".  .  .  X  X  .  .  .", "X  O  .  O  O  .  .  ."));
}

TEST(TableShapes, XiangqiIsLabelledAsRedSeesIt) {
  const std::string moves = "h2e2 h9g7 f0e1 a9a8";
  EXPECT_THAT(labels_after("xiangqi", moves, "cells"),
              IsSupersetOf({"cannon|2|e", "cannon|2|b/h", "advisor|1|e", "soldier|3|c/g"}));
  EXPECT_THAT(labels_after("xiangqi", moves, "palace"), UnorderedElementsAre("0|e|d0 e1|no"));
  EXPECT_THAT(labels_after("xiangqi", moves, "aimed"), UnorderedElementsAre("cannon|the file|1|1"));
  EXPECT_THAT(labels_after("xiangqi", moves, "threats"),
              UnorderedElementsAre("yes|no|cannon|horse", "yes|yes|cannon|soldier"));
  const std::string ending = "3k5/4a4/1N7/9/9/9/9/9/9/R3K4 w";
  EXPECT_THAT(labels_after("xiangqi", "", "siege", ending), UnorderedElementsAre("horse|d|1|7|b"));
  EXPECT_THAT(labels_after("xiangqi", "", "forces", ending), UnorderedElementsAre("1|0|1|0|0|0|0"));
  EXPECT_THAT(labels_after("xiangqi", "", "mobility", ending), Contains("chariot|12"));
}

TEST(TableShapes, BoardsHaveThePiecesOnTheirCells) {
  EXPECT_THAT(labels_after("halma:size=6,pieces=6", "", "cells"),
              UnorderedElementsAre("1|a", "1|b", "1|c", "2|a", "2|b", "3|a"));
  EXPECT_THAT(labels_after("salta", "", "army_cells"), IsSupersetOf({"B★2|1|c", "B☼5|3|i"}));
  const std::string tab = "ooo------/---------/-X2-------/xx------- X throw";
  EXPECT_THAT(labels_after("tab", "", "cells", tab),
              UnorderedElementsAre("has not invaded|its own, to throw|2|b"));
  EXPECT_THAT(labels_after("tab", "", "home", tab),
              UnorderedElementsAre("2|0|0|its own, to throw"));
}

TEST(TableShapes, EntropysLinesHaveDifferentLabels) {
  const LoadedGame game = load("entropy");
  const std::vector<std::string> labels =
      LabelledTable(*game.features, game.features->weight_layout().tables[1]).axes.front().labels;
  EXPECT_EQ(std::set(labels.begin(), labels.end()).size(), labels.size());
  EXPECT_THAT(labels, IsSupersetOf({".......", "ABCDCBA", "A.A.A.A"}));
}

TEST(TableShapes, AreOptional) {
  const LabelledTable table(*load("pig").features, {"table", 3});
  EXPECT_THAT(table.axes.front().labels, testing::ElementsAre("0", "1", "2"));
  EXPECT_EQ(table.entries.back().entry, 2);
}

TEST(PhaseLabels, CountWhatIsOnTheBoard) {
  for (const auto& [spec, moves, label] :
       {std::tuple{"othello", "f5 d6 c3 d3 c4 f4 f6", "11 discs"},
        {"xiangqi", "h2h9", "15 pieces"},
        {"tab:columns=7", "", "14 pieces"},
        {"halma:size=6,pieces=6", "a1-c3 f6-d4", "2 plies"}}) {
    const LoadedGame game = load(spec);
    EXPECT_EQ(progress_label(game.features->weight_layout(),
                             game.features->progress(line_of(game, "", moves).state())),
              label);
  }
  EXPECT_THAT(phase_labels({.phases = 3}, 3), testing::ElementsAre("0%", "50%", "100%"));
}

}  // namespace
}  // namespace ludolab::test
