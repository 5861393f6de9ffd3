#include "ludolab/cluster/cluster.hpp"

#include <cstdlib>

#include "ludolab/util/text.hpp"

#ifdef LUDOLAB_HAS_MPI
#include "ludolab/cluster/coordinator.hpp"
#include "ludolab/cluster/worker.hpp"
#endif

namespace ludolab::cluster {
namespace {

constexpr const char* kRanksVariable = "OMPI_COMM_WORLD_SIZE";

bool is_under_mpirun() {
  const char* const ranks = std::getenv(kRanksVariable);
  return ranks != nullptr && parse_integer(ranks).value_or(1) > 1;
}

}  // namespace

int run([[maybe_unused]] const Registry& registry, [[maybe_unused]] const Machine& machine,
        std::ostream& err, const std::function<int(const RemoteWorkers&)>& lead) {
  if (!is_under_mpirun()) {
    return lead({});
  }
#ifdef LUDOLAB_HAS_MPI
  Network network;
  // An engine that a rank starts may be ludolab too, and is no rank.
  unsetenv(kRanksVariable);
  if (network.rank() != 0) {
    work_for_rank_0(network, registry, machine);
    return 0;
  }
  Coordinator coordinator(network, machine.version);
  const int status = lead(std::bind_front(&Coordinator::helpers, &coordinator));
  err << coordinator.summary();
  return status;
#else
  err << "ludolab: this build has no MPI, so each rank would do all the work; install Open MPI and "
         "cereal (Debian: libopenmpi-dev, libcereal-dev), and build again\n";
  return 1;
#endif
}

}  // namespace ludolab::cluster
