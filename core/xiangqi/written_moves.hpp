#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ludolab/core/xiangqi/xiangqi.hpp"

// The notations that name a move by its piece, and so need the position.

namespace ludolab::xiangqi {

/// WXF's `C2=5` or the Chinese 炮二平五, if just one legal move fits.
std::optional<Xiangqi::Move> parse_relative(const Xiangqi::State& state, std::string_view text);

/// XBoard's `Che2`, if just one legal move fits.
std::optional<Xiangqi::Move> parse_algebraic(const Xiangqi::State& state, std::string_view text);

// The move must be legal.
std::string wxf_text(const Xiangqi::State& state, Xiangqi::Move move);
std::string chinese_text(const Xiangqi::State& state, Xiangqi::Move move);
std::string algebraic_text(const Xiangqi::State& state, Xiangqi::Move move);

}  // namespace ludolab::xiangqi
