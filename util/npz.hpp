#pragma once

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ludolab {

/// Writes NumPy's `.npz`: a zip archive, without compression, with an `.npy` file for each array.
class NpzWriter {
 public:
  explicit NpzWriter(std::ostream& out) : out_(out) {}

  /// `inner` has the dimensions after the first.
  template <class Number>
  void add(std::string_view name, const std::vector<Number>& numbers,
           std::span<const std::size_t> inner = {}) {
    const char kind = std::is_floating_point_v<Number> ? 'f' : 'i';
    add_array(name, {'<', kind, '0' + sizeof(Number)}, numbers.size(), inner,
              {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
  }

  /// As byte strings of one width.
  void add_texts(std::string_view name, std::span<const std::string> texts);

  void finish();

 private:
  /// Throws an InputError if the archive would pass 4 GB.
  void add_array(std::string_view name, const std::string& type, std::size_t items,
                 std::span<const std::size_t> inner, std::string_view bytes);

  std::ostream& out_;
  std::uint64_t written_ = 0;
  std::uint64_t files_ = 0;
  std::string directory_;
};

}  // namespace ludolab
