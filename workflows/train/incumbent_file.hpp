#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"
#include "ludolab/workflows/output_file.hpp"

namespace ludolab {

/// The file of the best weights so far, which nobody else may change during the training.
class IncumbentFile {
 public:
  IncumbentFile(const LoadedGame& game, const std::string& path, const std::string& log)
      : game_(game), file_(game, path, {log}), held_(file_.read()) {}

  [[nodiscard]] const WeightsFile& file() const { return file_; }
  [[nodiscard]] const std::string& path() const { return file_.path(); }
  [[nodiscard]] const std::optional<Weights>& held() const { return held_; }
  /// Ignores the calibration, which changes no move.
  [[nodiscard]] bool plays_as(const Weights& weights) const {
    return held_ && held_->plays_as(weights);
  }

  void check_unchanged() const {
    const ModelFormat format = game_.model_format();
    if (const auto now = file_.read();
        now && (!held_ || format.hash(*now) != format.hash(*held_))) {
      throw std::runtime_error(
          fmt::format("{} has changed during the training, and is left as it is", quote(path())));
    }
  }

  void write(const Weights& weights) {
    check_unchanged();
    file_.write(weights);
    held_ = weights;
  }

 private:
  const LoadedGame& game_;
  WeightsFile file_;
  std::optional<Weights> held_;
};

}  // namespace ludolab
