#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab {

/// An array of numbers in row-major order.
struct Tensor {
  std::vector<std::size_t> shape;
  std::vector<float> values;
};

/// A file in the safetensors format: the length of a JSON header, the header, and the tensors'
/// bytes.
struct Safetensors {
  static constexpr std::string_view kExtension = ".safetensors";

  std::map<std::string, std::string, std::less<>> metadata;
  std::map<std::string, Tensor, std::less<>> tensors;

  static bool is_named(std::string_view path);
  static bool begins(std::string_view bytes);

  /// Reads tensors of F16, BF16, F32 and F64. Throws an InputError that gives the cause.
  static Safetensors parse(std::string_view bytes);
  /// Like `parse`, but leaves the tensors out.
  static Safetensors parse_metadata(std::string_view bytes);

  /// Writes every tensor as F32.
  [[nodiscard]] std::string bytes() const;
};

/// Formats a shape as in "[2, 3]".
std::string shape_text(std::span<const std::size_t> shape);

}  // namespace ludolab
