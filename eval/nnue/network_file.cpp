#include "ludolab/eval/nnue/network_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "ludolab/eval/linear/weights.hpp"
#include "ludolab/eval/nnue/network.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/safetensors.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr std::string_view kNetworkFormatName = "ludolab-network";
constexpr const char* kHiddenWeights = "hidden.weight";
constexpr const char* kHiddenBias = "hidden.bias";
constexpr const char* kOutputWeights = "output.weight";
constexpr const char* kOutputBias = "output.bias";
constexpr const char* kLinearWeights = "linear.weight";

const std::string& metadata_of(const Safetensors& file, std::string_view key) {
  const auto found = file.metadata.find(key);
  if (found == file.metadata.end()) {
    throw InputError(fmt::format(
        "its metadata lack {}; save it with the metadata of a network that ludolab wrote",
        quote(key)));
  }
  return found->second;
}

std::string calibration_text(const Calibration& calibration) {
  return fmt::format("{} {} {}", join(calibration.slopes, " "), join(calibration.offsets, " "),
                     calibration.growth);
}

Calibration parse_calibration(std::string_view text) {
  Calibration calibration;
  bool is_in_range = true;
  const auto take = [&](double& number, double least, double most) {
    number = parse_real(take_word(text)).value_or(HUGE_VAL);
    is_in_range = is_in_range && number >= least && number <= most;
  };
  if (!text.empty()) {
    for (double& slope : calibration.slopes) {
      take(slope, Calibration::kLeastSlope, Calibration::kLargestNumber);
    }
    for (double& offset : calibration.offsets) {
      take(offset, -Calibration::kLargestNumber, Calibration::kLargestNumber);
    }
    take(calibration.growth, -Calibration::kLargestGrowth, Calibration::kLargestGrowth);
  }
  if (!is_in_range || !trim(text).empty()) {
    throw InputError("its calibration is not five slopes, five offsets and a growth in range");
  }
  return calibration;
}

Weights header_of(const Safetensors& file) {
  if (const std::string& format = metadata_of(file, "format"); format != kNetworkFormatName) {
    throw InputError(
        fmt::format("its format is {}, not {}", quote(format), quote(kNetworkFormatName)));
  }
  if (const std::string& version = metadata_of(file, "version");
      parse_integer(version) != kNetworkFileVersion) {
    throw InputError(fmt::format("it has version {}, and this ludolab reads only version {}",
                                 quote(version), kNetworkFileVersion));
  }
  const auto text_of = [&](std::string_view key) {
    return file.metadata.contains(key) ? metadata_of(file, key) : "";
  };
  return {.game = metadata_of(file, "game"),
          .origin = text_of("origin"),
          .calibration = parse_calibration(text_of("calibration"))};
}

std::string board_of(const InputLayout& inputs) {
  return fmt::format("{}, {}", inputs.board(), count_of(inputs.seats(), "seat"));
}

/// The linear part and the feature inputs depend on the order and the sizes of these.
std::string features_of(const WeightLayout& layout) {
  std::vector<std::string> names;
  for (const Feature& feature : layout.named) {
    names.emplace_back(feature.name);
  }
  for (const FeatureTable& table : layout.tables) {
    names.push_back(fmt::format("{}[{}]", table.name, table.size));
  }
  return join(names, " ");
}

/// Takes a file's tensors out one by one, and checks them.
class TensorReader {
 public:
  explicit TensorReader(Safetensors file) : tensors_(std::move(file.tensors)) {
    const std::vector<std::string> names = {kHiddenWeights, kHiddenBias, kOutputWeights,
                                            kOutputBias, kLinearWeights};
    for (const auto& [name, tensor] : tensors_) {
      if (std::ranges::count(names, name) == 0) {
        throw InputError(
            fmt::format("it has an unknown tensor {}; {}", quote(name), suggest(name, names)));
      }
    }
  }

  [[nodiscard]] bool has(std::string_view name) const { return tensors_.contains(name); }
  [[nodiscard]] bool has_only(std::string_view name) const {
    return has(name) && tensors_.size() == 1;
  }

  /// The size of a tensor's last dimension, which must lie in a range.
  [[nodiscard]] std::size_t width(const char* name, std::string_view noun, std::size_t least,
                                  std::size_t most) {
    const std::vector<std::size_t>& shape = find(name).shape;
    if (shape.empty() || shape.back() < least || shape.back() > most) {
      throw InputError(fmt::format("{} has the shape {}, and a network has {} to {} {}", name,
                                   shape_text(shape), least, most, noun));
    }
    return shape.back();
  }

  std::vector<float> take(const char* name, const std::vector<std::size_t>& shape, double largest) {
    Tensor& tensor = find(name);
    if (tensor.shape != shape) {
      throw InputError(fmt::format("{} has the shape {}, and needs {}", name,
                                   shape_text(tensor.shape), shape_text(shape)));
    }
    for (const float value : tensor.values) {
      if (!std::isfinite(value)) {
        throw InputError(fmt::format("{} has a number that is not finite", name));
      }
      if (std::abs(value) > largest) {
        throw InputError(
            fmt::format("{} has {}, and must stay within {} of 0", name, value, largest));
      }
    }
    return std::move(tensor.values);
  }

 private:
  Tensor& find(const char* name) {
    if (!has(name)) {
      throw InputError(fmt::format("it lacks the tensor {}", name));
    }
    return tensors_.at(name);
  }

  decltype(Safetensors::tensors) tensors_;
};

NetworkParameters take_parameters(TensorReader& tensors, const InputLayout& layout) {
  constexpr std::size_t kMostPhases = 64;
  constexpr double kLargestHidden = NetworkParameters::kLargestHiddenWeight;
  const std::size_t units = tensors.width(kHiddenBias, "units", 1, NetworkParameters::kMostUnits);
  const std::size_t phases = tensors.width(kOutputBias, "phases", 2, kMostPhases);
  const auto heads = static_cast<std::size_t>(layout.seats());
  return {layout.inputs(),
          units,
          heads,
          phases,
          tensors.take(kHiddenWeights, {layout.inputs(), units}, kLargestHidden),
          tensors.take(kHiddenBias, {units}, kLargestHidden),
          tensors.take(kOutputWeights, {heads, phases, units}, WeightsFormat::kLargestWeight),
          tensors.take(kOutputBias, {heads, phases}, WeightsFormat::kLargestWeight)};
}

std::vector<std::size_t> linear_shape(const WeightLayout& layout, bool is_plain) {
  return is_plain ? std::vector<std::size_t>{layout.named.size(), 1}
                  : std::vector{layout.rows(), static_cast<std::size_t>(layout.phases)};
}

}  // namespace

Weights parse_network_header(std::string_view bytes) {
  return header_of(Safetensors::parse_metadata(bytes));
}

Weights parse_network(std::string_view bytes, const std::string& game,
                      const AnyFeatures& features) {
  Safetensors file = Safetensors::parse(bytes);
  Weights weights = header_of(file);
  check_same_game(weights.game, game);
  const InputLayout& inputs = features.input_layout();
  if (const std::string& board = metadata_of(file, "board"); board != board_of(inputs)) {
    throw InputError(fmt::format("it is for another board: its {} has {}, and {} has {}",
                                 printable(weights.game), printable(board), game,
                                 board_of(inputs)));
  }
  const WeightLayout layout = features.weight_layout();
  if (const auto named = file.metadata.find("features");
      named != file.metadata.end() && named->second != features_of(layout)) {
    throw InputError(fmt::format("it is for other features: it has {}, and {} has {}",
                                 printable(named->second), game, features_of(layout)));
  }
  TensorReader tensors(std::move(file));
  if (!tensors.has_only(kLinearWeights)) {
    weights.network = std::make_shared<const Network>(take_parameters(tensors, inputs));
  }
  if (tensors.has(kLinearWeights)) {
    const bool is_plain = tensors.width(kLinearWeights, "linear phases", 1, layout.phases) == 1;
    const std::vector<float> values =
        tensors.take(kLinearWeights, linear_shape(layout, is_plain), WeightsFormat::kLargestWeight);
    weights.values.assign(values.begin(), values.end());
  }
  return weights;
}

std::string network_bytes(const Weights& weights, const AnyFeatures& features) {
  Safetensors file{.metadata = {{"format", std::string(kNetworkFormatName)},
                                {"version", std::to_string(kNetworkFileVersion)},
                                {"game", weights.game},
                                {"board", board_of(features.input_layout())},
                                {"origin", weights.origin}}};
  if (weights.network) {
    const NetworkParameters& network = weights.network->parameters();
    file.tensors = {
        {kHiddenWeights, {{network.inputs, network.units}, network.hidden_weights}},
        {kHiddenBias, {{network.units}, network.hidden_bias}},
        {kOutputWeights, {{network.heads, network.phases, network.units}, network.output_weights}},
        {kOutputBias, {{network.heads, network.phases}, network.output_bias}}};
  }
  if (!weights.calibration.is_identity()) {
    file.metadata["calibration"] = calibration_text(weights.calibration);
  }
  if (!weights.values.empty()) {
    const WeightLayout layout = features.weight_layout();
    file.metadata["features"] = features_of(layout);
    file.tensors[kLinearWeights] = {linear_shape(layout, layout.is_plain(weights.values)),
                                    {weights.values.begin(), weights.values.end()}};
  }
  return file.bytes();
}

}  // namespace ludolab
