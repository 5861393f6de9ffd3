#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "ludolab/eval/any_features.hpp"
#include "ludolab/eval/linear/weights.hpp"

namespace ludolab {

/// Reads only the game, the origin and the calibration from the bytes of `ModelFormat::bytes`, and
/// so is quick.
Weights parse_header(std::string_view bytes);

/// Reads and writes one game's models of either kind: linear weights as TOML, and a network as
/// safetensors.
class ModelFormat {
 public:
  ModelFormat(WeightsFormat linear, std::shared_ptr<const AnyFeatures> features);

  [[nodiscard]] const AnyFeatures& features() const { return *features_; }

  /// Throws an InputError that names `source` and the cause.
  [[nodiscard]] Weights parse(std::string_view bytes, std::string_view source) const;
  /// A file whose name ends in `.safetensors` is a network.
  [[nodiscard]] Weights read(const std::string& path) const;

  [[nodiscard]] std::string bytes(const Weights& weights) const;

  /// 16 hex digits that depend only on the game's name, the weights and the calibration.
  [[nodiscard]] std::string hash(const Weights& weights) const;

 private:
  [[nodiscard]] Weights parse_as_network(std::string_view bytes, std::string_view source) const;

  WeightsFormat linear_;
  std::shared_ptr<const AnyFeatures> features_;
};

}  // namespace ludolab
