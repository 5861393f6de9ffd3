#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/games/xiangqi/xiangqi.hpp"

// The notations that name a move by its piece, and so need the position.

namespace ludolab::xiangqi {

/// The legal moves that fit WXF's `C2=5` or the Chinese 炮二平五.
std::vector<Xiangqi::Move> relative_readings(const Xiangqi::State& state, std::string_view text);

/// The legal moves that fit XBoard's `Che2`.
std::vector<Xiangqi::Move> algebraic_readings(const Xiangqi::State& state, std::string_view text);

/// Adds `shift` to each rank of ICCS or algebraic moves. WXF and Chinese moves have no ranks, and
/// stay as they are.
std::string with_ranks_shifted(std::string_view moves, int shift);

// The move must be legal.
std::string wxf_text(const Xiangqi::State& state, Xiangqi::Move move);
std::string chinese_text(const Xiangqi::State& state, Xiangqi::Move move);
std::string algebraic_text(const Xiangqi::State& state, Xiangqi::Move move);

}  // namespace ludolab::xiangqi
