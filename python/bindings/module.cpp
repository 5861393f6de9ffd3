#include <omp.h>
#include <pthread.h>

#include "ludolab/core/vector_kernels.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/workflows/machine.hpp"

#include "bindings.hpp"

const ludolab::Registry& ludolab::python::registry() {
  static const Registry builtin = builtin_registry();
  return builtin;
}

PYBIND11_MODULE(_core, module) {
  using namespace ludolab;
  using namespace ludolab::python;
  module.attr("VERSION") = version();
  module.attr("KERNELS") = kVectorKernels;
  module.attr("DEFAULT_LOG") = kDefaultLog;
  module.attr("MAX_PLIES") = BatchSettings().max_plies;
  module.attr("CHANCE") = kChance;
  module.attr("NOBODY") = kNobody;
  py::register_local_exception<InputError>(module, "InputError", PyExc_ValueError).doc() =
      "A wrong game, position, move, setting or file. The message names the cause.";
  py::module_::import("atexit").attr("register")(py::cpp_function(end_long_calls));
  // A child that inherited OpenMP's pool, but none of its threads, would wait for them for ever.
  pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, forget_long_calls);
  bind_games(module);
  bind_vector_env(module);
  bind_search(module);
  bind_logs(module);
  bind_agents(module);
  bind_commands(module);
}
