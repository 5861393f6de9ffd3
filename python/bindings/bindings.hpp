#pragma once

#include <cstdint>
#include <string>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/rl/positions.hpp"
#include "ludolab/workflows/settings.hpp"

#include "long_call.hpp"

namespace ludolab::python {

namespace py = pybind11;

const Registry& registry();

/// Declares a class whose objects only C++ can make. Otherwise Python could call a method of an
/// object that `__new__` has left uninitialised. Only a `__reduce_ex__` of its own pickles it.
template <class... Types>
py::class_<Types...> sealed_class(const py::module_& module, const char* name, const char* doc) {
  const py::custom_type_setup seal(
      [](PyHeapTypeObject* type) { type->ht_type.tp_flags |= Py_TPFLAGS_DISALLOW_INSTANTIATION; });
  py::class_<Types...> type(module, name, doc, py::is_final(), seal);
  type.def("__reduce__", [name](const py::object& /*self*/) {
    throw py::type_error(std::string("cannot pickle a ") + name);
  });
  return type;
}

/// Returns `value`, or throws an InputError that gives the range.
template <class Number>
Number checked(const Setting<Number>& setting, Number value) {
  setting.check(value);
  return value;
}

inline int checked_threads(std::int64_t threads) {
  return static_cast<int>(checked({"threads", setting::kThreads.range}, threads));
}

inline int checked_max_plies(std::int64_t plies) {
  return static_cast<int>(checked({"max_plies", setting::kMaxPlies.range}, plies));
}

/// Marks an object as in use while the GIL is released, and refuses a second user.
class ExclusiveUse {
 public:
  explicit ExclusiveUse(bool& is_in_use) : is_in_use_(is_in_use) {
    if (is_in_use_) {
      throw std::runtime_error("another thread is using this object");
    }
    is_in_use_ = true;
  }
  ExclusiveUse(const ExclusiveUse&) = delete;
  ExclusiveUse& operator=(const ExclusiveUse&) = delete;
  ~ExclusiveUse() { is_in_use_ = false; }

 private:
  bool& is_in_use_;
};

/// Returns flat arrays, by the names of the fields.
py::dict arrays_of(const rl::Positions& positions);

void bind_games(py::module_& module);
void bind_vector_env(py::module_& module);
void bind_search(py::module_& module);
void bind_logs(py::module_& module);
void bind_agents(py::module_& module);
void bind_commands(py::module_& module);

}  // namespace ludolab::python
