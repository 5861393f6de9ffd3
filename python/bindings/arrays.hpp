#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <pybind11/pybind11.h>

#include "ludolab/util/error.hpp"

// NumPy is reached through Python's buffer protocol alone. pybind11's own array type depends on
// NumPy's binary layout, which changed in NumPy 2.
namespace ludolab::python {

namespace py = pybind11;

/// The items of a contiguous NumPy array, which stay in place while this object lives. It must be
/// made and destroyed with the GIL held.
template <class Item>
class Array {
 public:
  /// Makes an array whose items are not initialised.
  static Array empty(const py::tuple& shape) {
    return Array(py::module_::import("numpy").attr("empty")(shape, format()), true);
  }

  /// Throws an InputError unless the array has `size` items of this type.
  static Array borrow(const py::object& array, std::size_t size) {
    const py::object converted =
        py::module_::import("numpy").attr("require")(array, format(), "CA");
    Array borrowed(converted, false);
    if (borrowed.items().size() != size) {
      throw InputError("an array has the wrong size");
    }
    return borrowed;
  }

  [[nodiscard]] const py::object& object() const { return object_; }
  [[nodiscard]] std::span<Item> items() const {
    return {static_cast<Item*>(buffer_.ptr),
            static_cast<std::size_t>(buffer_.size * buffer_.itemsize) / sizeof(Item)};
  }

 private:
  Array(const py::object& array, bool writable)
      : object_(array), buffer_(py::buffer(array).request(writable)) {}

  static std::string format() { return py::format_descriptor<Item>::format(); }

  py::object object_;
  py::buffer_info buffer_;
};

template <class Item>
py::object to_array(const std::vector<Item>& items) {
  const auto array = Array<Item>::empty(py::make_tuple(items.size()));
  std::ranges::copy(items, array.items().begin());
  return array.object();
}

}  // namespace ludolab::python
