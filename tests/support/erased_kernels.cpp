#include "support/erased_kernels.hpp"

#include "ludolab/search/compile_kernels.hpp"

namespace ludolab::test {
namespace {

struct StayErased {
  static const AnyGame& of(const AnyGame& game) { return game; }
  static AnyEvaluator& of(AnyEvaluator& evaluator) { return evaluator; }
};

}  // namespace

SearchKernels erased_kernels() {
  return KernelCompiler<AnyGame, AnyEvaluator, StayErased>::kernels();
}

}  // namespace ludolab::test
