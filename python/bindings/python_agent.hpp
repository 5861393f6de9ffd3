#pragma once

#include "background_work.hpp"
#include "bindings.hpp"

namespace ludolab::python {

/// The kind of agent that stands for Python's agents in specs. `agents` has them by name, each as
/// an `Entrant`. Both arguments must outlive the result and the agents that it makes.
SearchKind python_agent_kind(const py::dict& agents, BackgroundWork& work);

}  // namespace ludolab::python
