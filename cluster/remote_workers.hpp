#pragma once

#include <functional>
#include <optional>
#include <string>

namespace ludolab {
class Batch;
struct RemoteThreads;
}  // namespace ludolab

namespace ludolab::cluster {

/// Has the other ranks share in a batch of a game. Without `threads`, each uses its cores.
using RemoteWorkers = std::function<RemoteThreads(const Batch&, const std::string& game_spec,
                                                  std::optional<int> threads)>;

}  // namespace ludolab::cluster
