#include "ludolab/engines/engine_player.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include "ludolab/engines/dialect_trials.hpp"
#include "ludolab/engines/engine_agent.hpp"
#include "ludolab/engines/engine_perft.hpp"
#include "ludolab/engines/limit_support.hpp"
#include "ludolab/engines/limit_trials.hpp"
#include "ludolab/engines/trial_notice.hpp"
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

void check_it_starts(Session& session) {
  try {
    session.start({});
  } catch (const Forfeit& fault) {
    const Engine& engine = session.engine();
    throw InputError(fmt::format("{} does not start as an engine for {}: {}{}",
                                 quote(engine.launch.words.front()), engine.protocol.title,
                                 fault.what(), session.abandon()));
  }
}

/// Returns warnings.
std::vector<std::string> run_trials(Session& session, const Limits& limits, bool strict) {
  const Capabilities& capabilities = session.capabilities();
  Seconds warm_up{};
  // Without a depth, nothing makes the trials of its dialect quick.
  if (capabilities.limits.depth) {
    const Trial first = find_coordinates(session);
    if (!first.passed()) {
      // The fault is its own, and it may still play its games.
      return {"failed a trial move: " + first.details};
    }
    const Trial again = run_trial(session, Line(session.game()), quick_limits(capabilities));
    warm_up = std::max(first.time - again.time, Seconds(0));
    find_position_form(session);
    find_quiet_ply_limit(session);
  }
  LimitTrials trials(session, limits, warm_up);
  trials.find_unit_of_time();
  trials.find_need_to_stop();
  if (!strict) {
    return {};
  }
  check_limits_can_be_told(limits, capabilities.limits);
  const auto warning = trials.check_limits_are_kept();
  return warning ? std::vector{*warning} : std::vector<std::string>();
}

Capabilities probe(const std::shared_ptr<const Engine>& engine, const Player& player, bool strict,
                   TrialResults& results) try {
  const auto timer = results.capabilities ? nullptr : std::make_unique<TrialTimer>(player.name);
  Session session(engine, player.name, results.capabilities.value_or(Capabilities()));
  check_it_starts(session);
  Capabilities& capabilities = session.capabilities();
  if (!results.capabilities) {
    capabilities.dialect.position_form = capabilities.usual_position_form;
    if (capabilities.needs_trials) {
      results.warnings = run_trials(session, player.limits, strict);
    }
    if (player.limits.search_time() && !capabilities.supports_ping) {
      results.warnings.emplace_back("has no ping, so its clock also runs while it sets up a game");
    }
    results.capabilities = capabilities;
  }
  if (strict) {
    check_limits_can_be_told(player.limits, capabilities.limits);
  }
  return capabilities;
} catch (const std::system_error& error) {
  throw InputError(error.what());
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

void attach_engine(Engine engine, Player& player, bool strict, TrialResults& results) {
  const auto shared = std::make_shared<const Engine>(std::move(engine));
  const auto files = files_named_by(*shared);
  const Capabilities capabilities = probe(shared, player, strict, results);
  for (const NamedFile& file : files) {
    // A file that the engine has just written is its log, not a part of it.
    if (std::error_code gone; !player.engine_files.contains(file.name) &&
                              fs::last_write_time(file.path, gone) == file.written) {
      player.engine_files[file.name] = hash_of_file(file.path);
    }
  }
  player.engine_name = printable(capabilities.name);
  player.is_engine = true;
  player.keeps_a_board = capabilities.keeps_a_board;
  player.ranks_moves = capabilities.has_multipv;
  player.engine_options = capabilities.options;
  player.heeds_depth = capabilities.limits.depth;
  player.heeds_nodes = capabilities.limits.nodes;
  player.takes_positions = capabilities.takes_positions;
  player.threads = threads_of(*shared);
  player.warnings = results.warnings;
  player.make_agent = [shared, name = player.name, capabilities] {
    return std::make_unique<EngineAgent>(shared, name, capabilities);
  };
  player.start_perft = [shared, name = player.name, capabilities] {
    return std::make_unique<EnginePerft>(shared, name, capabilities);
  };
}

}  // namespace ludolab::engines
