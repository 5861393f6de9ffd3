#include "ludolab/eval/games/othello/patterns.hpp"

#include <algorithm>
#include <string_view>

#include <fmt/core.h>

#include "ludolab/eval/square_symmetries.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::othello {
namespace {

constexpr std::array<std::string_view, Patterns::kTables.size()> kShapes = {
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4"};

/// A shape's cells under one of the board's eight symmetries.
std::vector<int> image_of(std::string_view shape, int symmetry) {
  std::vector<int> cells;
  for (const std::string_view name : split_words(shape)) {
    cells.push_back(square_image(8 * (name[1] - '1') + name[0] - 'a', symmetry, 8));
  }
  return cells;
}

/// Maps the base-3 code of each filling of `cells` to its code when read in the order of
/// `mirrored`.
std::vector<int> mirrored_codes(const std::vector<int>& cells, const std::vector<int>& mirrored) {
  std::vector<int> codes = {0};
  for (const int cell : cells) {
    int power = 1;
    for (std::size_t digit = 0; mirrored[digit] != cell; ++digit) {
      power *= 3;
    }
    for (std::size_t code = 0, known = codes.size(); code < 2 * known; ++code) {
      codes.push_back(codes[code] + power);
    }
  }
  return codes;
}

}  // namespace

[[gnu::cold]] Patterns::Patterns() {
  std::size_t placed = 0;
  for (std::size_t table = 0; table < kTables.size(); ++table) {
    const std::vector<int> cells = image_of(kShapes[table], 0);
    std::vector<int> mirrored = cells;
    std::vector<std::vector<int>> images;
    for (int symmetry = 0; symmetry < kSquareSymmetries; ++symmetry) {
      const std::vector<int> image = image_of(kShapes[table], symmetry);
      const auto is_the_same = [&](const std::vector<int>& other) {
        return std::ranges::is_permutation(image, other);
      };
      if (std::ranges::none_of(images, is_the_same)) {
        images.push_back(image);
        reader_.add_pattern(placed++, image);
      } else if (is_the_same(cells) && image != cells) {
        mirrored = image;
      }
    }
    const std::size_t first = entries_.size();
    auto next = static_cast<std::uint32_t>(start_of(kTables, kTables[table].name));
    for (const int twin : mirrored_codes(cells, mirrored)) {
      entries_.push_back(first + twin < entries_.size() ? entries_[first + twin] : next++);
    }
    first_codes_.at(table + 1) = entries_.size();
  }
}

[[gnu::cold]] TableShape Patterns::shape_of(const FeatureTable& table) {
  const Patterns& patterns = shared();
  const auto index = static_cast<std::size_t>(
      std::ranges::find(kTables, table.name, &FeatureTable::name) - kTables.begin());
  const std::string_view cells = kShapes.at(index);
  TableAxis fillings{fmt::format("{} (X: the mover)", cells)};
  const std::size_t first = patterns.first_codes_.at(index);
  for (std::size_t code = 0; first + code < patterns.first_codes_.at(index + 1); ++code) {
    // Entries are numbered in the order of their first code.
    if (patterns.entries_[first + code] == start_of(kTables, table.name) + fillings.labels.size()) {
      // Each disc stands below its cell's name.
      std::string& label = fillings.labels.emplace_back(cells.size() - 1, ' ');
      for (std::size_t place = 0, rest = code; place < label.size(); place += 3, rest /= 3) {
        label[place] = std::string_view(".XO")[rest % 3];
      }
    }
  }
  return {{fillings}};
}

Board Patterns::discs_on_edge(std::size_t code) {
  static_assert(kTables[2].name == "edge_and_x");
  static const std::vector<int> cells = image_of(kShapes[2], 0);
  std::array<Discs, 3> by_digit{};
  for (const int cell : cells) {
    by_digit[code % 3] |= Discs{1} << cell;
    code /= 3;
  }
  return {by_digit[1], by_digit[2]};
}

}  // namespace ludolab::othello
