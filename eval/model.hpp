#pragma once

#include <memory>
#include <string>

#include "ludolab/eval/model_format.hpp"

namespace ludolab {

/// An immutable evaluation of either kind, which makes an evaluator for each thread. Its hash names
/// it, and its bytes carry it to logs and other machines.
///
/// It keeps only its bytes, which all equal models share. Parsed weights can take ten times the
/// memory, so only the recently used ones are cached.
class Model {
 public:
  Model(ModelFormat format, Weights weights);

  [[nodiscard]] const std::string& hash() const { return hash_; }
  [[nodiscard]] const std::shared_ptr<const std::string>& bytes() const { return bytes_; }
  /// It is thread-safe. The game must outlive the evaluator.
  [[nodiscard]] std::unique_ptr<AnyEvaluator> evaluator() const;

 private:
  ModelFormat format_;
  std::string hash_;
  std::shared_ptr<const std::string> bytes_;
};

}  // namespace ludolab
