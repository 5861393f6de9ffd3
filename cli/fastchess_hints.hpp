#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ludolab/catalog/registry.hpp"

namespace ludolab::cli {

/// A row of docs/from-fastchess.md.
struct Hint {
  std::string_view theirs;  ///< flags or engine keys of fastchess and cutechess, between spaces
  std::string_view ours;
};

inline constexpr std::string_view kPgnOutputHint =
    "the log keeps every game; ludolab export --format pgn --with-search > games.pgn writes them";

std::span<const Hint> fastchess_hints();

/// If one of `strays` is a flag or a key of theirs, throws an InputError that gives our spelling of
/// it, and of every other in `args`.
void refuse_fastchess_words(std::span<const std::string> strays, std::span<const std::string> args);

/// Throws an InputError that gives our spelling, if an agent is written with their keys.
void refuse_fastchess_keys(const Registry& registry, std::span<const std::string> agents);

/// Throws an InputError if the value of --log is their `file=NAME`.
void refuse_fastchess_log(const std::string& path);

}  // namespace ludolab::cli
