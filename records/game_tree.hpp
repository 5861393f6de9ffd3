#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "ludolab/util/text_stream.hpp"

// The parser for the syntax that SGF and GGF share: `(;KEY[value]...(variation)...)`.

namespace ludolab::records {

struct TreeProperty {
  std::string key;  ///< in lower case
  std::string value;
  int line;
};

/// What was wrong with a tree's syntax, and whether any of it was left out.
struct TreeErrors {
  bool too_deep = false;
  bool unclosed_tree = false;
  bool unclosed_value = false;
  bool has_variations = false;
};

/// Visits the properties of one tree's main line. The opening parenthesis must have been consumed.
/// It stops early where the next game begins, so that a truncated game does not spoil that one.
TreeErrors parse_game_tree(TextStream& text, const std::function<void(const TreeProperty&)>& visit);

/// Whether a line has the start of a tree.
bool begins_game_tree(std::string_view line);

/// Escapes text for use as a property's value.
std::string escape_property(std::string_view text);

}  // namespace ludolab::records
