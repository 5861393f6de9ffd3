#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The operations that follow a position in EPD, as in `bm h2e2; id "a; b";`.

namespace ludolab {

bool is_standard_opcode(std::string_view word);

/// Whether the text begins with an opcode and its operand, rather than with moves.
bool begins_with_operation(std::string_view text);

/// Splits at the semicolons outside quotes. `#`, `%` or `//` in the place of an operation begins a
/// comment.
std::vector<std::string> split_operations(std::string_view text, bool& has_comment);

/// Returns the operands, without quotes around them, of the first operation with this opcode.
std::optional<std::string_view> operands_of(std::span<const std::string> operations,
                                            std::string_view opcode);

/// Puts the operands of `hmvc` and `fmvn` in the place of a FEN's two counters.
std::string with_epd_counters(std::string_view fen, std::span<const std::string> operations);

}  // namespace ludolab
