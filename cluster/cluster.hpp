#pragma once

#include <functional>
#include <ostream>
#include <string>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/cluster/remote_workers.hpp"

namespace ludolab::cluster {

/// What a rank tells rank 0 about itself.
struct Machine {
  std::string version;
  int cores = 1;
};

/// How many ranks mpirun has put on this machine; 1 without it.
int ranks_here();

/// Under mpirun, rank 0 calls `lead`, and the others play games for it until that returns. Else
/// `lead` gets an empty workers. Returns the exit status.
int run(const Registry& registry, const Machine& machine, std::ostream& err,
        const std::function<int(const RemoteWorkers&)>& lead);

}  // namespace ludolab::cluster
