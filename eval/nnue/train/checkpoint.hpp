#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ludolab/eval/nnue/train/trainable_model.hpp"

namespace ludolab {

/// A file with the state of a fit that is under way: its step, its parameters and the optimiser's
/// moments. It serves only the fit whose key it has.
class Checkpoint {
 public:
  /// With an empty path, nothing is stored.
  Checkpoint(std::string path, std::uint64_t key);

  /// Restores the model, and returns the steps that it has made. Returns 0 if the file is missing
  /// or from another fit. Throws an InputError for a file of another kind.
  std::int64_t restore(TrainableModel& model) const;
  void save(TrainableModel& model, std::int64_t steps) const;

 private:
  std::string path_;
  std::string key_;
};

}  // namespace ludolab
