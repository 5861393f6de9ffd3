// A module of its own, since it must run on any processor before the main one is chosen.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "ludolab/cli/usable_kernels.hpp"

PYBIND11_MODULE(_processor, module) {
  module.attr("USABLE_KERNELS") = ludolab::cli::usable_kernels(LUDOLAB_BUILT_KERNELS);
}
