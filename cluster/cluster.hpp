#pragma once

#include <functional>
#include <ostream>
#include <string>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/selfplay/remote_workers.hpp"

namespace ludolab::cluster {

/// What a rank tells rank 0 about itself.
struct Machine {
  std::string version;
  int cores = 1;
};

/// Under mpirun, rank 0 calls `lead`, and the others play games for it until that returns. Without
/// mpirun, `lead` gets an empty function. Returns the exit status.
int run(const Registry& registry, const Machine& machine, std::ostream& err,
        const std::function<int(const RemoteWorkers&)>& lead);

}  // namespace ludolab::cluster
