#include "ludolab/core/rules/language/throw_reader.hpp"

#include <climits>
#include <map>
#include <numeric>
#include <utility>

#include <fmt/core.h>

namespace ludolab::composed {
namespace {

constexpr int kMaxDice = 20;
constexpr int kHighestFace = 99;
constexpr int kHeaviestFace = 1'000'000;
constexpr std::size_t kMaxSums = 24;

}  // namespace

std::vector<Throw> read_throws(const TomlSection& section, Scope& scope) {
  const int dice = section.has("dice") ? scope.read_number(section, "dice", {1, kMaxDice}) : 1;
  const std::vector<int> faces = scope.read_numbers(section, "faces", {0, kHighestFace});
  if (!section.node("faces").is_array()) {
    section.refuse("faces", "'faces' lists the numbers on a die, as in [1, 2, 3, 4, 5, 6]");
  }
  const std::vector<int> weights = section.has("weights")
                                       ? scope.read_numbers(section, "weights", {1, kHeaviestFace})
                                       : std::vector<int>(faces.size(), 1);
  if (weights.size() != faces.size()) {
    section.refuse("weights", fmt::format("'weights' needs one number for each of the {} faces",
                                          faces.size()));
  }
  const std::int64_t die_weight = std::accumulate(weights.begin(), weights.end(), std::int64_t{0});
  std::int64_t total_weight = 1;
  std::map<int, int> weight_by_sum = {{0, 1}};
  for (int die = 0; die < dice; ++die) {
    total_weight *= die_weight;
    if (total_weight > INT_MAX) {
      section.refuse("dice", fmt::format("the dice fall in more than {} ways, counting their "
                                         "weights; use fewer dice or smaller weights",
                                         INT_MAX));
    }
    for (const auto& [sum, weight] : std::exchange(weight_by_sum, {})) {
      for (std::size_t face = 0; face < faces.size(); ++face) {
        weight_by_sum[sum + faces[face]] += weight * weights[face];
      }
    }
    if (weight_by_sum.size() > kMaxSums) {
      section.refuse("faces", fmt::format("the dice have more than {} different sums", kMaxSums));
    }
  }
  std::vector<Throw> throws;
  throws.reserve(weight_by_sum.size());
  for (const auto& [sum, weight] : weight_by_sum) {
    throws.push_back({sum, weight});
  }
  return throws;
}

}  // namespace ludolab::composed
