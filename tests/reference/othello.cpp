#include <map>

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

class Othello : public Game {
 public:
  [[nodiscard]] std::vector<std::string> moves() const override {
    const std::vector<std::string> own = placements(side_);
    return own.empty() && !winners() ? std::vector<std::string>{"pass"} : own;
  }

  void play(const std::string& move) override {
    if (move != "pass") {
      for (const Cell cell : flips(Cell::named(move), side_)) {
        discs_[cell] = side_;
      }
      discs_[Cell::named(move)] = side_;
    }
    side_ = 1 - side_;
  }

  [[nodiscard]] std::optional<std::vector<int>> winners() const override {
    if (!placements(0).empty() || !placements(1).empty()) {
      return std::nullopt;
    }
    int lead = 0;
    for (const auto& [cell, owner] : discs_) {
      lead += owner == 0 ? 1 : -1;
    }
    return lead == 0 ? std::vector<int>() : std::vector<int>{lead > 0 ? 0 : 1};
  }

 private:
  [[nodiscard]] bool is(Cell cell, int side) const {
    return discs_.contains(cell) && discs_.at(cell) == side;
  }

  [[nodiscard]] std::vector<Cell> flips(Cell placed, int side) const {
    std::vector<Cell> all;
    for (const Cell way : kEightWays) {
      std::vector<Cell> run;
      Cell cell = placed + way;
      for (; is(cell, 1 - side); cell = cell + way) {
        run.push_back(cell);
      }
      if (is(cell, side)) {
        all.insert(all.end(), run.begin(), run.end());
      }
    }
    return all;
  }

  [[nodiscard]] std::vector<std::string> placements(int side) const {
    std::vector<std::string> names;
    for (int index = 0; index < 64; ++index) {
      const Cell cell{index % 8, index / 8};
      if (!discs_.contains(cell) && !flips(cell, side).empty()) {
        names.push_back(cell.name());
      }
    }
    return names;
  }

  std::map<Cell, int> discs_ = {{{3, 4}, 0}, {{4, 3}, 0}, {{3, 3}, 1}, {{4, 4}, 1}};
  int side_ = 0;
};

}  // namespace

std::unique_ptr<Game> othello() { return std::make_unique<Othello>(); }

}  // namespace ludolab::reference
