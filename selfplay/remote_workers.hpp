#pragma once

#include <functional>
#include <optional>
#include <string>

namespace ludolab {

class Batch;
struct RemoteThreads;

/// Has other machines share in a batch's games. Without `threads`, each uses all of its cores.
using RemoteWorkers = std::function<RemoteThreads(const Batch&, const std::string& game_spec,
                                                  std::optional<int> threads)>;

}  // namespace ludolab
