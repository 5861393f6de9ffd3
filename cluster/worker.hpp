#pragma once

#include "ludolab/cluster/cluster.hpp"
#include "ludolab/cluster/network.hpp"

namespace ludolab::cluster {

/// Plays the games that rank 0 sends, batch after batch, until rank 0 says to quit.
void work_for_rank_0(Network& network, const Registry& registry, const Machine& machine);

}  // namespace ludolab::cluster
