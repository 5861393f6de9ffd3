#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "ludolab/core/games/xiangqi/geometry.hpp"

namespace ludolab::xiangqi {

/// Collects those of a seat's pieces that attack an enemy. Few do, and a branch for each piece
/// would often be mispredicted.
class Attackers {
 public:
  struct Attacker {
    Cells victims;
    int cell;
  };

  void add(int cell, Cells victims) {
    attackers_[count_] = {victims, cell};
    count_ += victims != 0 ? 1 : 0;
  }

  [[nodiscard]] std::span<const Attacker> list() const { return {attackers_.data(), count_}; }

 private:
  std::array<Attacker, 16> attackers_;
  std::size_t count_ = 0;
};

}  // namespace ludolab::xiangqi
