#include "ludolab/engines/engine_player.hpp"

#include <map>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include "ludolab/engines/engine_agent.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab::engines {
namespace {

namespace fs = std::filesystem;

struct NamedFile {
  fs::path path;
  fs::file_time_type written;
};

/// The program, and any argument or option that names a file, such as a script or a network.
std::map<std::string, NamedFile> files_named_by(const Engine& engine) {
  std::map<std::string, NamedFile> files;
  const auto add = [&](const std::string& name, const fs::path& path) {
    if (std::error_code ignored;
        fs::is_regular_file(path, ignored) && access(path.c_str(), R_OK) == 0) {
      files.emplace(name, NamedFile{path, fs::last_write_time(path, ignored)});
    }
  };
  const Launch& launch = engine.launch;
  add(launch.words.front(), launch.program);
  for (const std::string& word : std::span(launch.words).subspan(1)) {
    // The second is for the form --net=FILE.
    for (const std::string& name : {word, word.substr(word.find('=') + 1)}) {
      add(name, launch.folder / name);
    }
  }
  for (const Spec::Setting& option : engine.options) {
    add(option.value, launch.folder / option.value);
  }
  return files;
}

Profile examine(const std::shared_ptr<const Engine>& engine, const std::string& name) {
  EngineAgent agent(engine, name, {});
  try {
    return agent.examine();
  } catch (const Forfeit& fault) {
    throw InputError(fmt::format("{} does not start as an engine for {}: {}{}",
                                 quote(engine->launch.words.front()), engine->protocol->title,
                                 fault.what(), agent.abandon()));
  } catch (const std::system_error& error) {
    throw InputError(error.what());
  }
}

void check_limits_can_be_sent(const Limits& limits, const Profile& profile) {
  const bool lacks_depth = limits.depth && !profile.heeds_depth;
  if (lacks_depth || (limits.nodes && !profile.heeds_nodes)) {
    throw InputError(
        fmt::format("the engine cannot be told a limit of {}; give it a time or a clock, or set "
                    "its own options",
                    lacks_depth ? "depth" : "nodes"));
  }
}

std::vector<std::string> warnings_about(const Limits& limits, const Profile& profile) {
  std::vector<std::string> warnings;
  if (limits.time && *limits.time < Seconds(1) && profile.counts_whole_seconds) {
    warnings.emplace_back("counts whole seconds, and so may take one for a move");
  }
  if ((limits.time || !limits.clocks.empty()) && !profile.says_when_ready) {
    warnings.emplace_back("has no ping, so its clock also runs while it sets up a game");
  }
  if (!profile.doubt.empty()) {
    warnings.push_back("failed a trial move, and is taken to count ranks from 0: " + profile.doubt);
  }
  return warnings;
}

int threads_of(const Engine& engine) {
  std::int64_t threads = 1;
  for (const auto& [name, value] : engine.options) {
    if (equal_ignoring_case(name, "threads") || equal_ignoring_case(name, "cores")) {
      threads = parse_integer(trim(value)).value_or(1);
    }
  }
  return static_cast<int>(std::clamp<std::int64_t>(threads, 1, 1 << 16));
}

}  // namespace

void enlist(Engine engine, Player& player, bool strict) {
  const auto shared = std::make_shared<const Engine>(std::move(engine));
  const auto files = files_named_by(*shared);
  const Profile profile = examine(shared, player.name);
  if (strict) {
    check_limits_can_be_sent(player.limits, profile);
  }
  for (const auto& [name, file] : files) {
    // A file that the engine has just written is its log, not a part of it.
    if (std::error_code gone; fs::last_write_time(file.path, gone) == file.written) {
      player.engine_files[name] = hash_of_file(file.path);
    }
  }
  player.engine_name = printable(profile.name);
  player.is_engine = true;
  player.ranks_moves = profile.has_multipv;
  player.engine_options = profile.options;
  player.heeds_depth = profile.heeds_depth;
  player.takes_positions = profile.takes_positions;
  player.threads = threads_of(*shared);
  player.warnings = warnings_about(player.limits, profile);
  player.make_agent = [shared, name = player.name, profile] {
    return std::make_unique<EngineAgent>(shared, name, profile);
  };
}

}  // namespace ludolab::engines
