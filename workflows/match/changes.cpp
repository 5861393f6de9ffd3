#include "ludolab/workflows/match/changes.hpp"

#include <fmt/core.h>

#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab {
namespace {

void list_changes(const PlayerRecord& then, const PlayerRecord& now,
                  std::vector<std::string>& changes) {
  if (now.weights_hash != then.weights_hash) {
    changes.push_back(fmt::format("the weights of {} have changed, from {} to {}", quote(then.name),
                                  then.weights_hash, now.weights_hash));
  }
  if (now.engine_name != then.engine_name) {
    changes.push_back(fmt::format("the engine of {} has changed its name, from {} to {}",
                                  quote(then.name), quote(then.engine_name),
                                  quote(now.engine_name)));
  }
  for (const auto& [file, hash] : then.engine_files) {
    if (!now.engine_files.contains(file) || now.engine_files.at(file) != hash) {
      changes.push_back(fmt::format("the engine of {} has changed: its file {} differs",
                                    quote(then.name), quote(file)));
    }
  }
}

}  // namespace

std::string changes_since(const LoggedRun& run, std::span<const Player> players) {
  std::vector<std::string> changes;
  if (run.version != version()) {
    changes.push_back(fmt::format("ludolab has changed, from version {} to {}",
                                  printable(run.version), version()));
  } else if (run.program_hash != program_hash()) {
    changes.emplace_back("ludolab has changed: this is another build of the same version");
  }
  for (std::size_t index = 0; index < players.size(); ++index) {
    list_changes(run.players[index], players[index], changes);
  }
  return join(changes, "; ");
}

}  // namespace ludolab
