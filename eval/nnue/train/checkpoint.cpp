#include "ludolab/eval/nnue/train/checkpoint.hpp"

#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/safetensors.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab {
namespace {

constexpr const char* kCheckpointFormatName = "ludolab-checkpoint";
constexpr const char* kCheckpointVersion = "1";

/// Calls `visit(name, numbers)` for each array that a checkpoint has.
template <class Visit>
void for_each_array(TrainableModel& model, Visit visit) {
  for (int index = 0; Term* const term : model.terms()) {
    visit(fmt::format("{}.values", index), term->parameters().values);
    visit(fmt::format("{}.first_moment", index), term->parameters().first_moment);
    visit(fmt::format("{}.second_moment", index++), term->parameters().second_moment);
  }
}

}  // namespace

Checkpoint::Checkpoint(std::string path, std::uint64_t key)
    : path_(std::move(path)), key_(fmt::format("{:016x}", key)) {}

std::int64_t Checkpoint::restore(TrainableModel& model) const {
  if (std::error_code ignored; !std::filesystem::exists(path_, ignored)) {
    return 0;
  }
  return with_context(fmt::format("{} is in the way of the checkpoint", quote(path_)), [&] {
    Safetensors file = Safetensors::parse(read_binary_file(path_, UINT32_MAX));
    if (file.metadata["format"] != kCheckpointFormatName) {
      throw InputError("ludolab did not write it");
    }
    if (file.metadata["version"] != kCheckpointVersion || file.metadata["key"] != key_) {
      return std::int64_t{0};
    }
    for_each_array(model, [&](const std::string& name, AlignedVector<float>& numbers) {
      const std::vector<float>& stored = file.tensors[name].values;
      if (stored.size() != numbers.size()) {
        throw InputError("it is damaged");
      }
      numbers.assign(stored.begin(), stored.end());
    });
    return std::max<std::int64_t>(parse_integer(file.metadata["steps"]).value_or(0), 0);
  });
}

void Checkpoint::save(TrainableModel& model, std::int64_t steps) const {
  if (path_.empty()) {
    return;
  }
  Safetensors file{.metadata = {{"format", kCheckpointFormatName},
                                {"version", kCheckpointVersion},
                                {"key", key_},
                                {"steps", std::to_string(steps)}}};
  for_each_array(model, [&](const std::string& name, const AlignedVector<float>& numbers) {
    file.tensors[name] = {{numbers.size()}, {numbers.begin(), numbers.end()}};
  });
  write_text_file(path_, file.bytes());
}

}  // namespace ludolab
