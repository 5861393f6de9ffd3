#include "ludolab/core/epd.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/core.h>

#include "ludolab/core/written_line.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

bool begins_a_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with('%') || text.starts_with("//");
}

/// Returns the length of the first operation, which a comment after a space also ends.
std::size_t operation_length(std::string_view text) {
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (quoted && text.substr(at).starts_with("\\\"")) {
      ++at;
    } else if (text[at] == '"') {
      quoted = !quoted;
    } else if (!quoted &&
               (text[at] == ';' || (text[at] == ' ' && begins_a_comment(text.substr(at + 1))))) {
      return at;
    }
  }
  return text.size();
}

}  // namespace

bool is_standard_opcode(std::string_view word) {
  constexpr auto kOpcodes =
      std::to_array<std::string_view>({"acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn",
                                       "hmvc", "id", "nic", "pm", "pv", "rc", "sm", "sv"});
  const bool is_numbered =
      word.size() == 2 && (word[0] == 'c' || word[0] == 'v') && names_a_cell(word);
  return is_numbered || std::ranges::count(kOpcodes, word) > 0;
}

bool begins_with_operation(std::string_view text) {
  const std::string_view opcode = take_word(text);
  const auto is_symbol = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  if (opcode.empty() || text.empty() || !std::ranges::all_of(opcode, is_symbol) ||
      std::isalpha(static_cast<unsigned char>(opcode.front())) == 0 || is_a_pass(opcode) ||
      equal_ignoring_case(opcode, "moves")) {
    return false;
  }
  if (names_a_cell(opcode)) {
    // An opcode such as `c0` could be a move, but no quote follows a move.
    return text.starts_with('"');
  }
  return is_standard_opcode(opcode) || text.find(';') != std::string_view::npos;
}

std::vector<std::string> split_operations(std::string_view text, bool& has_comment) {
  std::vector<std::string> operations;
  while (!(text = trim(text)).empty() && !begins_a_comment(text)) {
    const std::size_t length = operation_length(text);
    if (length > 0) {
      operations.emplace_back(trim(text.substr(0, length)));
    }
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  has_comment = !text.empty();
  return operations;
}

std::optional<std::string_view> operands_of(std::span<const std::string> operations,
                                            std::string_view opcode) {
  for (std::string_view operation : operations) {
    if (take_word(operation) == opcode) {
      const bool quoted =
          operation.size() > 1 && operation.starts_with('"') && operation.ends_with('"');
      return quoted ? operation.substr(1, operation.size() - 2) : operation;
    }
  }
  return std::nullopt;
}

std::string with_epd_counters(std::string_view fen, std::span<const std::string> operations) {
  const auto quiet_plies = operands_of(operations, "hmvc");
  const auto move_number = operands_of(operations, "fmvn");
  if (fen.empty() || (!quiet_plies && !move_number)) {
    return std::string(fen);
  }
  std::vector<std::string_view> fields = split_words(fen);
  std::vector<std::string_view> counters;
  for (; fields.size() > 1 && parse_integer(fields.back()); fields.pop_back()) {
    counters.insert(counters.begin(), fields.back());
  }
  return fmt::format("{} {} {}", join(fields, " "),
                     quiet_plies.value_or(counters.empty() ? "0" : counters[0]),
                     move_number.value_or(counters.size() < 2 ? "1" : counters[1]));
}

}  // namespace ludolab
