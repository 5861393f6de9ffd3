#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/catalog/registry.hpp"

namespace ludolab::fuzz {

/// A parser under test. It may refuse any input but its seeds with an InputError. Any other
/// exception is a finding. It works in the current folder.
struct Target {
  std::string name;
  void (*read)(std::string_view input);
  std::vector<std::string> seeds;
};

std::vector<Target> all_targets();
std::vector<Target> file_targets();
std::vector<Target> word_targets();
std::vector<Target> protocol_targets();

const Registry& offered();

/// The games that an input may name.
const std::vector<std::string>& game_specs();

/// Takes the first line off an input.
std::string_view take_line(std::string_view& input);
const LoadedGame& take_game(std::string_view& input);

/// Refuses text that might name a file outside the current folder.
void refuse_paths(std::string_view input);

std::filesystem::path as_file(std::string_view input);
std::string project_file(std::string_view path);

void require(bool holds, const char* property);

/// Plays a few moves from a position that was accepted, which must survive being written and read.
void exercise(const LoadedGame& game, AnyState state);

}  // namespace ludolab::fuzz
