#pragma once

#include "ludolab/records/conventions.hpp"
#include "ludolab/records/game_tree.hpp"

namespace ludolab::records {

/// Reads the main line of each game. It also reads GGF, which has the same syntax.
void read_sgf(TextStream& text, const GameBinding& game, const RecordSink& sink);
/// Returns the value of the first game's property CA.
std::string_view sgf_encoding(std::string_view bytes);
std::string write_sgf(const Entry& entry);
bool sgf_holds_tag(std::string_view name);

/// Writes those of the tags that have a key as properties.
std::string tag_properties(std::span<const Tag> tags, std::span<const TagAlias> keys);

/// The Smart Game Format, for any game that registers it and fills in its `SgfConventions`.
inline constexpr Format kSgf = {.name = "sgf",
                                .title = "SGF",
                                .read = read_sgf,
                                .matches_line = begins_game_tree,
                                .declared_encoding = sgf_encoding,
                                .write = write_sgf,
                                .holds_tag = sgf_holds_tag};

}  // namespace ludolab::records
