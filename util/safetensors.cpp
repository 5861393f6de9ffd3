#include "ludolab/util/safetensors.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/util/eigen.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

static_assert(std::endian::native == std::endian::little, "the format is little-endian");

constexpr std::size_t kLengthBytes = sizeof(std::uint64_t);
constexpr std::size_t kMostHeaderBytes = 1 << 20;
constexpr const char* kMetadataKey = "__metadata__";

std::uint64_t header_length(std::string_view bytes) {
  std::uint64_t length = 0;
  std::memcpy(&length, bytes.data(), kLengthBytes);
  return length;
}

[[noreturn]] void refuse_as_cut_short(std::size_t size, std::uint64_t needed) {
  throw InputError(fmt::format("it is cut short: it has {} bytes, and needs {}", size, needed));
}

template <class Number>
std::vector<float> floats_from(std::string_view data, double count) {
  if (count * sizeof(Number) != static_cast<double>(data.size())) {
    throw InputError("its shape does not fit its bytes");
  }
  std::vector<float> values(data.size() / sizeof(Number));
  for (std::size_t index = 0; index < values.size(); ++index) {
    Number number;
    std::memcpy(static_cast<void*>(&number), &data[index * sizeof number], sizeof number);
    const auto wide = static_cast<double>(number);
    values[index] =
        std::abs(wide) > std::numeric_limits<float>::max() ? HUGE_VALF : static_cast<float>(wide);
  }
  return values;
}

Tensor tensor_from(const nlohmann::json& entry, std::string_view data) {
  Tensor tensor{entry.at("shape").get<std::vector<std::size_t>>()};
  double count = 1;
  for (const std::size_t size : tensor.shape) {
    count *= static_cast<double>(size);
  }
  const std::map<std::string, decltype(&floats_from<float>)> readers = {
      {"F16", floats_from<Eigen::half>},
      {"BF16", floats_from<Eigen::bfloat16>},
      {"F32", floats_from<float>},
      {"F64", floats_from<double>}};
  const auto type = entry.at("dtype").get<std::string>();
  if (!readers.contains(type)) {
    throw InputError(fmt::format("its type is {}, not F16, BF16, F32 or F64", quote(type)));
  }
  tensor.values = readers.at(type)(data, count);
  return tensor;
}

void read_tensors(const nlohmann::json& header, std::string_view bytes, Safetensors& file) {
  const std::size_t first = kLengthBytes + header_length(bytes);
  using Offsets = std::pair<std::uint64_t, std::uint64_t>;
  std::multimap<Offsets, std::string> places;
  std::uint64_t length = 0;
  for (const auto& [name, entry] : header.items()) {
    const auto place = entry.at("data_offsets").get<Offsets>();
    places.emplace(place, name);
    length = std::max(length, place.second);
  }
  if (bytes.size() - first < length) {
    refuse_as_cut_short(bytes.size(), std::max(first + length, length));
  }
  if (bytes.size() - first > length) {
    throw InputError("it has bytes after its last tensor");
  }
  std::size_t taken = 0;
  for (const auto& [place, name] : places) {
    if (place.first != std::exchange(taken, place.second) || place.second < place.first) {
      throw InputError("its tensors overlap, or leave a gap");
    }
    const std::string_view data = bytes.substr(first + place.first, place.second - place.first);
    const nlohmann::json& entry = header.at(name);
    file.tensors[name] =
        with_context("tensor " + quote(name), [&] { return tensor_from(entry, data); });
  }
}

Safetensors parse_file(std::string_view bytes, bool with_tensors) try {
  if (bytes.size() <= kLengthBytes) {
    refuse_as_cut_short(bytes.size(), kLengthBytes + 2);
  }
  if (!Safetensors::begins(bytes)) {
    throw InputError("it is not in the safetensors format");
  }
  if (bytes.size() < kLengthBytes + header_length(bytes)) {
    refuse_as_cut_short(bytes.size(), kLengthBytes + header_length(bytes));
  }
  auto header = nlohmann::json::parse(bytes.substr(kLengthBytes, header_length(bytes)));
  Safetensors file;
  if (header.contains(kMetadataKey)) {
    for (const auto& [key, value] : header[kMetadataKey].items()) {
      file.metadata[key] = value.get<std::string>();
    }
    header.erase(kMetadataKey);
  }
  if (with_tensors) {
    read_tensors(header, bytes, file);
  }
  return file;
} catch (const nlohmann::json::exception& error) {
  throw InputError("its header is damaged: " + printable(error.what()));
}

}  // namespace

bool Safetensors::is_named(std::string_view path) { return lowercase(path).ends_with(kExtension); }

bool Safetensors::begins(std::string_view bytes) {
  return bytes.size() > kLengthBytes && header_length(bytes) <= kMostHeaderBytes &&
         bytes[kLengthBytes] == '{';
}

Safetensors Safetensors::parse(std::string_view bytes) { return parse_file(bytes, true); }

Safetensors Safetensors::parse_metadata(std::string_view bytes) { return parse_file(bytes, false); }

std::string Safetensors::bytes() const {
  nlohmann::json header = {{kMetadataKey, metadata}};
  std::string data;
  for (const auto& [name, tensor] : tensors) {
    const std::size_t first = data.size();
    data.append(reinterpret_cast<const char*>(tensor.values.data()),
                tensor.values.size() * sizeof(float));
    header[name] = {
        {"dtype", "F32"}, {"shape", tensor.shape}, {"data_offsets", {first, data.size()}}};
  }
  std::string text = header.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  // Spaces align the tensors, for readers that map the file into memory.
  text.append(-text.size() % kLengthBytes, ' ');
  const std::uint64_t length = text.size();
  return std::string(reinterpret_cast<const char*>(&length), kLengthBytes) + text + data;
}

std::string shape_text(std::span<const std::size_t> shape) { return '[' + join(shape, ", ") + ']'; }

}  // namespace ludolab
