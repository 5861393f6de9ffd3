#include "ludolab/engines/engine_player.hpp"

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
  std::string name;
  fs::path path;
  fs::file_time_type written;
};

/// Lists the program, and any argument or option that names a file, such as a script or a network.
std::vector<NamedFile> files_named_by(const Engine& engine) {
  std::vector<NamedFile> files;
  const auto add = [&](const std::string& name, const fs::path& path) {
    if (std::error_code ignored;
        fs::is_regular_file(path, ignored) && access(path.c_str(), R_OK) == 0) {
      files.push_back({name, path, fs::last_write_time(path, ignored)});
    }
  };
  const Launch& launch = engine.launch;
  add(launch.words.front(), launch.program);
  for (const std::string& word : std::span(launch.words).subspan(1)) {
    // A file may also follow an equals sign, as in --net=FILE.
    for (const std::string& name : {word, word.substr(word.find('=') + 1)}) {
      add(name, launch.folder / name);
    }
  }
  for (const Spec::Setting& option : engine.options) {
    add(option.value, launch.folder / option.value);
  }
  return files;
}

Capabilities probe(const std::shared_ptr<const Engine>& engine, const std::string& name) {
  EngineAgent agent(engine, name, {});
  try {
    return agent.probe();
  } catch (const Forfeit& fault) {
    throw InputError(fmt::format("{} does not start as an engine for {}: {}{}",
                                 quote(engine->launch.words.front()), engine->protocol.title,
                                 fault.what(), agent.abandon()));
  } catch (const std::system_error& error) {
    throw InputError(error.what());
  }
}

void check_limits_can_be_sent(const Limits& limits, const Capabilities& capabilities) {
  const bool lacks_depth = limits.depth && !capabilities.supports_depth;
  if (lacks_depth || (limits.nodes && !capabilities.supports_nodes)) {
    throw InputError(
        fmt::format("the engine cannot be told a limit of {}; give it a time or a clock, or set "
                    "its own options",
                    lacks_depth ? "depth" : "nodes"));
  }
}

std::vector<std::string> warnings_about(const Engine& engine, const Limits& limits,
                                        const Capabilities& capabilities) {
  std::vector<std::string> warnings;
  if (limits.time && *limits.time < Seconds(1) && capabilities.counts_whole_seconds) {
    warnings.emplace_back("counts whole seconds, and so may take one for a move");
  }
  if ((limits.time || !limits.clocks.empty()) && !capabilities.supports_ping) {
    warnings.emplace_back("has no ping, so its clock also runs while it sets up a game");
  }
  if (!capabilities.probe_error.empty()) {
    warnings.push_back(fmt::format("failed a trial move, and is taken to {}: {}",
                                   engine.game.conventions.uci.assumption,
                                   capabilities.probe_error));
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

void attach_engine(Engine engine, Player& player, bool strict) {
  const auto shared = std::make_shared<const Engine>(std::move(engine));
  const auto files = files_named_by(*shared);
  const Capabilities capabilities = probe(shared, player.name);
  if (strict) {
    check_limits_can_be_sent(player.limits, capabilities);
  }
  for (const NamedFile& file : files) {
    // A file that the engine has just written is its log, not a part of it.
    if (std::error_code gone; !player.engine_files.contains(file.name) &&
                              fs::last_write_time(file.path, gone) == file.written) {
      player.engine_files[file.name] = hash_of_file(file.path);
    }
  }
  player.engine_name = printable(capabilities.name);
  player.is_engine = true;
  player.ranks_moves = capabilities.has_multipv;
  player.engine_options = capabilities.options;
  player.heeds_depth = capabilities.supports_depth;
  player.takes_positions = capabilities.takes_positions;
  player.threads = threads_of(*shared);
  player.warnings = warnings_about(*shared, player.limits, capabilities);
  player.make_agent = [shared, name = player.name, capabilities] {
    return std::make_unique<EngineAgent>(shared, name, capabilities);
  };
}

}  // namespace ludolab::engines
