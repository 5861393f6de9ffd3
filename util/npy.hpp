#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "ludolab/util/temporary_file.hpp"

// Arrays in NumPy's `.npy` format. They grow in temporary files, so they need little memory. An
// `.npz` file is a zip archive of such files.

namespace ludolab {

/// An array whose items are given as bytes.
class NpyFile {
 public:
  /// `type` is NumPy's name, such as `<f4`. `inner` lists the dimensions after the first.
  explicit NpyFile(std::string type, std::vector<std::size_t> inner = {});

  void append_item(std::string_view bytes);
  [[nodiscard]] std::size_t size() const { return items_; }
  /// Writes the header and gives up the file.
  FileHandle finish();

 private:
  std::string type_;
  std::vector<std::size_t> inner_;
  std::size_t items_ = 0;
  FileHandle file_ = open_temporary_file();
  std::string buffer_;
};

/// An array of signed integers or floating-point numbers.
template <class Number>
class NpyNumbers : public NpyFile {
 public:
  explicit NpyNumbers(std::vector<std::size_t> inner = {})
      : NpyFile({'<', std::is_floating_point_v<Number> ? 'f' : 'i', '0' + sizeof(Number)},
                std::move(inner)) {}

  template <class Value>
  void append(Value value) {
    const auto number = static_cast<Number>(value);
    append_item({reinterpret_cast<const char*>(&number), sizeof number});
  }
};

/// An array of byte strings, which are padded to the length of the longest.
class NpyStrings {
 public:
  void append(std::string_view text);
  [[nodiscard]] std::size_t size() const { return items_; }
  FileHandle finish();

 private:
  std::size_t items_ = 0;
  std::size_t width_ = 1;
  FileHandle unpadded_ = open_temporary_file();  ///< each string follows its length
};

}  // namespace ludolab
